#include "synth/dfa.h"
#include "automaton/transform.h"
#include "synth/sizing.h"
#include "trace/builder.h"
#include <math.h>

enum { MAX_LENGTH = 50000, MAX_EVENTS = 500, MAX_WORK = 5000000 };

/* Each trace gets one of two further events at its end, and these two alone clash. */
enum { REJECT, ACCEPT, ENDINGS };

static size_t distinct_length(const SmTraces *traces)
{
    size_t length = 0;
    for (size_t group = 0; group < sm_traces_group_count(traces); group++)
        length += sm_traces_group_word(traces, group).length + 1;
    return length;
}

static char *unused_name(const SmEvents *events, const char *stem)
{
    GString *name = g_string_new(stem);
    while (sm_events_find(events, name->str) != SM_NO_EVENT)
        g_string_append_c(name, '\'');
    return g_string_free(name, false);
}

/* Cannot fail, as the input is far within the builder's limits. */
static void add_with_ending(SmTraceBuilder *builder, const SmTraces *traces, const char *ending)
{
    for (size_t group = 0; group < sm_traces_group_count(traces); group++) {
        const SmWord word = sm_traces_group_word(traces, group);
        const size_t trace = sm_trace_builder_open(builder, 0, false, NULL);
        for (size_t i = 0; i <= word.length; i++) {
            const char *name =
                i < word.length ? sm_events_name(sm_traces_events(traces), word.events[i]) : ending;
            sm_trace_builder_add(builder, trace, name, strlen(name), 0, SM_NO_TIME, NULL);
        }
    }
}

static SmTree *tree_of(const SmTraces *positive, const SmTraces *negative, const SmEvents *events,
                       SmEvent endings[ENDINGS])
{
    g_autofree char *accept = unused_name(events, "accept");
    g_autofree char *reject = unused_name(events, "reject");
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    add_with_ending(builder, positive, accept);
    add_with_ending(builder, negative, reject);
    g_autoptr(SmTraces) traces = sm_trace_builder_finish(builder, 0, NULL);
    endings[ACCEPT] = sm_events_find(sm_traces_events(traces), accept);
    endings[REJECT] = sm_events_find(sm_traces_events(traces), reject);
    return sm_tree_new(traces, NULL);
}

/* Only the prefixes of positive traces must be reached: a negative one may run off the edge. */
static SmProblem *problem_of(const SmTree *tree, const SmEvent endings[ENDINGS])
{
    const size_t events = sm_events_count(tree->events);
    bool *clashes = g_new0(bool, events *events + 1);
    if (endings[ACCEPT] != SM_NO_EVENT && endings[REJECT] != SM_NO_EVENT)
        for (size_t ending = 0; ending < ENDINGS; ending++)
            clashes[endings[ending] * events + endings[!ending]] = true;
    g_autofree bool *optional = g_new(bool, tree->size);
    memset(optional, true, tree->size);
    for (size_t node = tree->size - 1; node > 0; node--)
        if (!optional[node] || tree->label[node] == endings[ACCEPT])
            optional[tree->parent[node]] = false;
    return sm_problem_new(tree, clashes, optional);
}

static SmAutomaton *automaton_of(const SmProblem *problem, const SmColouring *answer,
                                 SmEvent accept)
{
    const SmTree *tree = problem->tree;
    g_autoptr(SmAutomatonBuilder) builder = sm_colouring_merge(problem, answer, false);
    for (size_t node = 1; node < tree->size; node++)
        if (tree->label[node] == accept)
            sm_automaton_builder_set_accepting(builder, answer->state_of[tree->parent[node]], true);
    return sm_automaton_builder_finish(builder);
}

SmAutomaton *sm_smallest_dfa(const SmTraces *positive, const SmTraces *negative, bool *is_smallest,
                             const SmProgress *progress, GError **error)
{
    g_autoptr(SmEvents) events =
        sm_events_union(sm_traces_events(positive), sm_traces_events(negative));
    if (distinct_length(positive) + distinct_length(negative) > MAX_LENGTH ||
        sm_events_count(events) > MAX_EVENTS)
        return NULL;
    SmEvent endings[ENDINGS];
    g_autoptr(SmTree) tree = tree_of(positive, negative, events, endings);
    g_autoptr(SmProblem) problem = problem_of(tree, endings);
    SmNode siblings[2];
    if (sm_problem_contradiction(problem, siblings))
        return NULL;
    g_autoptr(SmConflicts) conflicts = sm_conflicts_new(problem);
    g_autoptr(SmSizing) search = sm_sizing_new(problem, conflicts, 0);
    while (sm_sizing_step(search, progress) && search->work < MAX_WORK)
        continue;
    if (!sm_progress(progress, "solving", NAN, error))
        return NULL;
    *is_smallest = sm_sizing_is_settled(search);
    g_autoptr(SmAutomaton) dfa = automaton_of(problem, search->best, endings[ACCEPT]);
    return sm_automaton_over(dfa, sm_traces_events(positive));
}
