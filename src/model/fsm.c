/* DSM's text format: three counted lists, of start states, accepting states and edges. */
#include "base/limits.h"
#include "model/codecs.h"
#include "model/draft.h"
#include "read/input.h"

typedef bool (*ItemReader)(SmDraft *draft, SmSpan text, size_t line, GError **error);

static bool read_start(SmDraft *draft, SmSpan text, size_t line, GError **error)
{
    const SmState state = sm_draft_state(draft, sm_span_trim(text), line, error);
    if (state != SM_NO_STATE)
        sm_automaton_builder_set_start(draft->builder, state, true);
    return state != SM_NO_STATE;
}

static bool read_accepting(SmDraft *draft, SmSpan text, size_t line, GError **error)
{
    const SmState state = sm_draft_state(draft, sm_span_trim(text), line, error);
    if (state != SM_NO_STATE)
        sm_automaton_builder_set_accepting(draft->builder, state, true);
    return state != SM_NO_STATE;
}

static bool read_edge(SmDraft *draft, SmSpan text, size_t line, GError **error)
{
    /* A file that was typed by hand has spaces for the tabs. */
    const bool tabbed = sm_span_find(text, "\t");
    const SmSpan source = tabbed ? sm_span_trim(sm_span_until(&text, '\t')) : sm_span_word(&text);
    const SmSpan target = tabbed ? sm_span_trim(sm_span_until(&text, '\t')) : sm_span_word(&text);
    const SmSpan event = tabbed ? sm_span_until(&text, '\t') : sm_span_trim(text);
    if (!source.length || !target.length || !event.length)
        return sm_fail_at(error, draft->file, line,
                          "expected an edge: source, target and event, between tabs");
    SmEdge edge = {0};
    if ((edge.source = sm_draft_state(draft, source, line, error)) == SM_NO_STATE ||
        (edge.target = sm_draft_state(draft, target, line, error)) == SM_NO_STATE ||
        (edge.event = sm_draft_event(draft, event, line, error)) == SM_NO_EVENT)
        return false;
    sm_automaton_builder_add_edge(draft->builder, edge);
    return true;
}

/* Not sm_input_filled_line(): an event's name may end in a space. */
static bool next_line(SmInput *input, SmSpan *line)
{
    for (; sm_input_line(input, line); sm_input_skip_blank_lines(input))
        if (sm_span_trim(*line).length)
            return true;
    return false;
}

static bool read_list(SmInput *input, SmDraft *draft, const char *items, ItemReader read_item,
                      GError **error)
{
    SmSpan line;
    uint64_t count;
    if (!sm_input_filled_line(input, &line) || !sm_span_number(line, &count))
        return sm_input_fail(input, error, "expected the number of %s", items);
    if (count > SM_MAX_EVENTS)
        return sm_input_refuse(input, error, SM_MAX_EVENTS, items);
    for (size_t i = 0; i < count; i++) {
        if (!next_line(input, &line))
            return sm_input_fail(input, error, "the file is truncated after %zu of %zu %s", i,
                                 (size_t)count, items);
        if (!read_item(draft, line, sm_input_line_number(input), error))
            return false;
    }
    return true;
}

static bool read_end(SmInput *input, GError **error)
{
    SmSpan line;
    return sm_input_filled_line(input, &line)
               ? sm_input_fail(input, error, "there are more edges than the file announced")
               : sm_input_finish(input, error);
}

SmModel *sm_fsm_load(const char *path, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, NULL, error);
    if (!input)
        return NULL;
    g_auto(SmDraft) draft = sm_draft(sm_input_name(input));
    const bool read = read_list(input, &draft, "start states", read_start, error) &&
                      read_list(input, &draft, "accepting states", read_accepting, error) &&
                      read_list(input, &draft, "edges", read_edge, error) && read_end(input, error);
    return read ? sm_draft_finish(&draft, NULL, NULL) : NULL;
}

/* The states' own names, or their numbers if one of the names would not read back. */
static GPtrArray *state_names(const SmAutomaton *automaton)
{
    bool usable = true;
    for (SmState state = 0; usable && state < sm_automaton_size(automaton); state++) {
        const SmSpan name = sm_span(sm_automaton_state_name(automaton, state));
        usable = name.length && sm_span_equal(name, sm_span_trim(name)) &&
                 !sm_span_starts(name, SM_BYTE_ORDER_MARK);
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        g_ptr_array_add(names, usable ? g_strdup(sm_automaton_state_name(automaton, state))
                                      : g_strdup_printf("s%u", state));
    return names;
}

static void append_states(GString *text, const SmAutomaton *automaton, const GPtrArray *names,
                          bool (*is_listed)(const SmAutomaton *, SmState))
{
    size_t count = 0;
    for (SmState state = 0; state < names->len; state++)
        count += is_listed(automaton, state);
    g_string_append_printf(text, "%zu\n", count);
    for (SmState state = 0; state < names->len; state++)
        if (is_listed(automaton, state))
            g_string_append_printf(text, "%s\n", (char *)names->pdata[state]);
}

GString *sm_model_to_fsm(const SmModel *model, GError **error)
{
    g_autoptr(SmAutomaton) automaton = sm_model_flatten(model, error);
    if (!automaton)
        return NULL;
    g_autoptr(GPtrArray) names = state_names(automaton);
    GString *text = g_string_new(NULL);
    append_states(text, automaton, names, sm_automaton_is_start);
    append_states(text, automaton, names, sm_automaton_is_accepting);
    const SmEdges edges = sm_automaton_edges(automaton);
    g_string_append_printf(text, "%zu\n", edges.count);
    for (size_t i = 0; i < edges.count; i++)
        g_string_append_printf(
            text, "%s\t%s\t%s\n", (char *)names->pdata[edges.items[i].source],
            (char *)names->pdata[edges.items[i].target],
            sm_events_name(sm_automaton_events(automaton), edges.items[i].event));
    return text;
}
