#include "base/text.h"
#include "pipeline/results.h"
#include <math.h>

enum { FEW = 5, MOST_NAMED = 8 };

static void add_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_note(GPtrArray *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* "a, b, c and 4 more". */
static char *enumerate(const GPtrArray *items)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < MIN(items->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)items->pdata[i]);
    if (items->len > MOST_NAMED)
        g_string_append_printf(text, " and %u more", items->len - MOST_NAMED);
    return g_string_free(text, false);
}

static char *place_text(const SmTraces *traces, size_t trace, size_t position)
{
    const SmPlace place = sm_traces_place(traces, trace, position);
    return place.line ? g_strdup_printf("%s:%zu", place.file, place.line) : g_strdup(place.file);
}

static void note_thin_evidence(const SmSnapshot *shown, GPtrArray *notes)
{
    const SmAutomaton *automaton = shown->model->automaton;
    const SmTraces *traces = shown->dataset->traces;
    g_autofree size_t *visits = g_new0(size_t, sm_automaton_size(automaton) + 1);
    const SmEdges edges = sm_automaton_edges(automaton);
    size_t once = 0;
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
        visits[edge->target] += edge->count;
        once += edge->count == 1;
    }
    /* Good and Turing: an unseen transition is as likely as those seen once are common. */
    const double surprise = sm_share(once, sm_traces_count(traces));
    if (surprise >= 0.1 || sm_traces_count(traces) < FEW) {
        g_autofree char *count = sm_text_count(sm_traces_count(traces), "trace");
        add_note(notes,
                 "The data is too thin to support this model: %s, and %zu of its %zu transitions "
                 "seen just once. More traces would change it.",
                 count, once, edges.count);
    }
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        if (visits[s] + (sm_automaton_is_start(automaton, s) ? sm_traces_count(traces) : 0) < FEW)
            g_ptr_array_add(states, (char *)sm_automaton_state_name(automaton, s));
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (SmEvent e = 0; e < sm_events_count(sm_traces_events(traces)); e++)
        if (sm_traces_occurrences(traces, e) < FEW)
            g_ptr_array_add(events, (char *)sm_events_name(sm_traces_events(traces), e));
    g_autofree char *state_names = enumerate(states), *event_names = enumerate(events);
    if (states->len > 0)
        add_note(notes, "Little evidence: states entered under %d times: %s.", FEW, state_names);
    if (events->len > 0)
        add_note(notes, "Little evidence: events seen under %d times: %s.", FEW, event_names);
}

static void note_blocked_rules(const SmSnapshot *shown, GPtrArray *notes)
{
    const SmTraces *traces = shown->dataset->traces;
    for (size_t i = 0; i < shown->rules->len; i++) {
        const SmListedRule listed = g_array_index(shown->rules, SmListedRule, i);
        if (!sm_rule_is_blocked(listed.rule, listed.enabled))
            continue;
        g_autoptr(GArray) breaches =
            sm_rule_breaches(listed.rule, traces, shown->request->options.partial);
        g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
        for (size_t j = 0; j < breaches->len; j++) {
            const SmBreach breach = g_array_index(breaches, SmBreach, j);
            g_ptr_array_add(places, place_text(traces, breach.trace, breach.position));
        }
        g_autofree char *count = sm_text_count(breaches->len, "trace"), *where = enumerate(places);
        add_note(notes,
                 "A strong rule is blocked by just %s (%s): %s. Set %s aside, or try --noise 0.01.",
                 count, where, listed.rule->text, breaches->len == 1 ? "it" : "them");
    }
}

static void note_conflicts(const SmTraces *conflicts, GPtrArray *notes)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (size_t t = 0; t < sm_traces_count(conflicts); t++)
        g_ptr_array_add(places, place_text(conflicts, t, 0));
    g_autofree char *where = enumerate(places);
    if (places->len > 0)
        add_note(notes, "A negative example that is also a positive trace stays accepted: %s.",
                 where);
}

static void note_bounds(const SmResults *results, GPtrArray *notes)
{
    const SmSnapshot *shown = &results->shown;
    const SmNoise noise = shown->dataset->coding->noise;
    if (noise.in_tree < noise.in_traces) {
        add_note(notes, "Most traces come more than once, so states and rules come from those.");
    } else if (!shown->dataset->tree->is_whole) {
        g_autofree char *count = sm_text_count(shown->dataset->tree->size, "point");
        add_note(notes,
                 "States and rules come from a sample of %s; all traces were replayed on them.",
                 count);
    }
    if (results->polish_cut_short)
        add_note(notes, "Polishing stopped at its bound on work; a shorter description may exist.");
    g_autoptr(GPtrArray) on_rules = g_ptr_array_new();
    sm_cut_short_notes(results->rules_cut_short, on_rules);
    for (size_t i = 0; i < on_rules->len; i++)
        g_ptr_array_add(notes, g_strdup(on_rules->pdata[i]));
    if (shown->unrepaired->len > 0) {
        g_autofree char *count = sm_text_count(shown->unrepaired->len, "rule");
        add_note(
            notes,
            "The last step leaves %s violated: skipped, or past the bound on rounds or on states.",
            count);
    }
}

GPtrArray *sm_model_notes(const SmResults *results)
{
    const SmSnapshot *shown = &results->shown;
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; shown->request->notes && i < shown->request->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(shown->request->notes->pdata[i]));
    note_conflicts(shown->dataset->conflicts, notes);
    if (shown->shuffled < 0.2)
        add_note(notes,
                 "The model forbids almost nothing: it accepts %.0f%% of the traces with their "
                 "events shuffled.",
                 100 - 100 * shown->shuffled);
    note_thin_evidence(shown, notes);
    note_blocked_rules(shown, notes);
    note_bounds(results, notes);
    return notes;
}
