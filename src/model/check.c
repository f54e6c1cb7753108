#include "model/check.h"
#include "automaton/transform.h"
#include "automaton/walk.h"
#include "base/text.h"
#include "rules/monitor.h"

enum { MAX_LISTED = 12 };
#define ACCEPTED SIZE_MAX
#define NOT_REPLAYED (SIZE_MAX - 1)

struct SmChecker {
    SmModel *model;
    SmTraces *traces;
    SmAutomaton *automaton; /* trimmed, so that a trace fails at its first hopeless event */
    SmWalk *walk;
    SmEvent *in_model;   /* for each event of the traces */
    GPtrArray *monitors; /* for each side rule */
    bool *armed;         /* likewise */
    size_t *positions;   /* for each group of equal traces */
    SmExplanation explanation;
};

SmChecker *sm_checker_new(const SmModel *model, const SmTraces *traces, SmPartial partial)
{
    SmChecker *checker = g_new0(SmChecker, 1);
    checker->model = sm_model_ref(model);
    checker->traces = sm_traces_ref(traces);
    g_autoptr(SmAutomaton) trimmed = sm_automaton_trim(model->automaton);
    checker->automaton = sm_automaton_open_ends(trimmed, partial);
    checker->walk = sm_walk_new(checker->automaton);
    const SmEvents *events = sm_automaton_events(checker->automaton);
    checker->in_model = sm_events_map(sm_traces_events(traces), events);
    checker->monitors = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < model->side_rules->len; i++)
        g_ptr_array_add(checker->monitors,
                        sm_monitor_new(model->side_rules->pdata[i], events, partial));
    checker->armed = g_new(bool, model->side_rules->len);
    checker->positions = g_new(size_t, sm_traces_group_count(traces));
    for (size_t group = 0; group < sm_traces_group_count(traces); group++)
        checker->positions[group] = NOT_REPLAYED;
    checker->explanation.allowed = g_ptr_array_new();
    return checker;
}

void sm_checker_free(SmChecker *checker)
{
    if (!checker)
        return;
    g_ptr_array_unref(checker->explanation.allowed);
    g_free(checker->positions);
    g_free(checker->armed);
    g_ptr_array_unref(checker->monitors);
    g_free(checker->in_model);
    sm_walk_free(checker->walk);
    sm_automaton_unref(checker->automaton);
    sm_traces_unref(checker->traces);
    sm_model_unref(checker->model);
    g_free(checker);
}

/* The first side rule that forbids the event now; SM_NO_EVENT stands for the end. */
static const SmRule *rule_against(const SmChecker *checker, SmEvent event)
{
    for (size_t i = 0; i < checker->monitors->len; i++) {
        const SmMonitor *monitor = checker->monitors->pdata[i];
        if (event == SM_NO_EVENT ? checker->armed[i] && monitor->bans_end
                                 : sm_monitor_forbids(monitor, checker->armed[i], event))
            return checker->model->side_rules->pdata[i];
    }
    return NULL;
}

static bool may_end(const SmChecker *checker)
{
    return sm_walk_can_stop(checker->walk) && !rule_against(checker, SM_NO_EVENT);
}

/* Leaves the walk and the monitors just before the position that it returns. */
static size_t replay(SmChecker *checker, SmWord word)
{
    SmMonitor **monitors = (SmMonitor **)checker->monitors->pdata;
    sm_walk_restart(checker->walk);
    for (size_t i = 0; i < checker->monitors->len; i++)
        checker->armed[i] = monitors[i]->armed_at_start;
    for (size_t position = 0; position < word.length; position++) {
        const SmEvent event = checker->in_model[word.events[position]];
        if (event == SM_NO_EVENT || rule_against(checker, event) ||
            !sm_walk_step(checker->walk, event))
            return position;
        for (size_t i = 0; i < checker->monitors->len; i++)
            checker->armed[i] = sm_monitor_next(monitors[i], checker->armed[i], event);
    }
    return may_end(checker) ? ACCEPTED : word.length;
}

size_t sm_checker_position(SmChecker *checker, size_t trace)
{
    size_t *position = &checker->positions[sm_traces_group_of(checker->traces, trace)];
    if (*position == NOT_REPLAYED)
        *position = replay(checker, sm_traces_word(checker->traces, trace));
    return *position;
}

const SmExplanation *sm_checker_explain(SmChecker *checker, size_t trace)
{
    const SmWord word = sm_traces_word(checker->traces, trace);
    SmExplanation *why = &checker->explanation;
    why->position = replay(checker, word);
    const bool at_end = why->position >= word.length;
    const SmEvent event = at_end ? SM_NO_EVENT : checker->in_model[word.events[why->position]];
    why->event =
        at_end ? NULL
               : sm_events_name(sm_traces_events(checker->traces), word.events[why->position]);
    why->is_unknown = !at_end && event == SM_NO_EVENT;
    why->rule = why->is_unknown ? NULL : rule_against(checker, event);
    why->may_end = may_end(checker);
    g_ptr_array_set_size(why->allowed, 0);
    g_autoptr(GArray) offered = sm_walk_allowed(checker->walk);
    const SmEvents *events = sm_automaton_events(checker->automaton);
    for (size_t i = 0; i < offered->len; i++) {
        const SmEvent other = g_array_index(offered, SmEvent, i);
        if (!rule_against(checker, other))
            g_ptr_array_add(why->allowed, (char *)sm_events_name(events, other));
    }
    return why;
}

static void append_allowed(GString *text, const SmExplanation *why)
{
    const size_t listed = MIN(why->allowed->len, MAX_LISTED);
    for (size_t i = 0; i < listed; i++) {
        g_string_append(text, i ? ", " : "");
        sm_text_append_word(text, why->allowed->pdata[i], false);
    }
    if (listed < why->allowed->len)
        g_string_append_printf(text, " and %zu more", why->allowed->len - listed);
    if (why->may_end)
        g_string_append(text, listed ? ", or the end" : "only the end");
    else if (!listed)
        g_string_append(text, "nothing");
}

char *sm_explanation_text(const SmExplanation *why)
{
    GString *text = g_string_new(why->event ? "" : "the trace ends too early");
    if (why->event) {
        sm_text_append_word(text, why->event, false);
        g_string_append_printf(text, " (event %zu) is %s", why->position + 1,
                               why->is_unknown ? "not in the model" : "not allowed here");
    }
    if (why->rule)
        g_string_append_printf(text, ", by the rule '%s'", why->rule->text);
    g_string_append(text, "; allowed: ");
    append_allowed(text, why);
    return g_string_free(text, false);
}

GArray *sm_model_breaches(const SmModel *model, const SmTraces *traces, SmPartial partial)
{
    g_autoptr(SmChecker) checker = sm_checker_new(model, traces, partial);
    GArray *breaches = g_array_new(false, false, sizeof(SmBreach));
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++) {
        const SmBreach breach = {trace, sm_checker_position(checker, trace)};
        if (breach.position != ACCEPTED && !sm_traces_is_negative(traces, trace))
            g_array_append_val(breaches, breach);
    }
    return breaches;
}
