#include "synth/replay.h"
#include "synth/steps.h"

static SmState only_start(const SmAutomaton *machine, GError **error)
{
    SmState start = SM_NO_STATE;
    size_t starts = 0;
    for (SmState state = 0; state < sm_automaton_size(machine); state++)
        if (sm_automaton_is_start(machine, state) && starts++ == 0)
            start = state;
    if (starts == 1)
        return start;
    sm_fail(error, SM_ERROR_INPUT, "the machine needs one start state, but has %zu", starts);
    return SM_NO_STATE;
}

static bool check_determinism(const SmAutomaton *machine, SmSteps *steps, const GPtrArray *labels,
                              GError **error)
{
    g_autofree bool *clashes = sm_steps_clashes(steps, labels, error);
    if (!clashes)
        return false;
    const SmEvents *events = sm_automaton_events(machine);
    const SmEdges edges = sm_automaton_edges(machine);
    const SmEdge *end = edges.items + edges.count;
    for (const SmEdge *a = edges.items; a < end; a++)
        for (const SmEdge *b = a + 1; b < end && b->source == a->source; b++)
            if (clashes[(size_t)a->event * labels->len + b->event] ||
                (labels->pdata[a->event] == labels->pdata[b->event] && a->target != b->target))
                return sm_fail(error, SM_ERROR_INPUT,
                               "in state %s, the transitions \"%s\" and \"%s\" can both fire",
                               sm_automaton_state_name(machine, a->source),
                               sm_events_name(events, a->event), sm_events_name(events, b->event));
    return true;
}

static SmState successor(const SmAutomaton *machine, const GPtrArray *labels, SmState state,
                         const SmStep *step)
{
    const SmEdges edges = sm_automaton_edges_from(machine, state);
    for (size_t i = 0; i < edges.count; i++)
        if (labels->pdata[edges.items[i].event] == step)
            return edges.items[i].target;
    return SM_NO_STATE;
}

GArray *sm_replay(const SmAutomaton *machine, const SmTraces *scenarios, GError **error)
{
    g_autoptr(SmSteps) steps = sm_steps_new();
    g_autoptr(GPtrArray) labels = sm_steps_of_events(steps, sm_automaton_events(machine), error);
    g_autoptr(GPtrArray) asked =
        labels ? sm_steps_of_events(steps, sm_traces_events(scenarios), error) : NULL;
    const SmState start = asked ? only_start(machine, error) : SM_NO_STATE;
    if (start == SM_NO_STATE || !check_determinism(machine, steps, labels, error))
        return NULL;
    GArray *missteps = g_array_new(false, false, sizeof(SmMisstep));
    for (size_t trace = 0; trace < sm_traces_count(scenarios); trace++) {
        const SmWord word = sm_traces_word(scenarios, trace);
        SmState state = start;
        for (size_t i = 0; i < word.length && state != SM_NO_STATE; i++) {
            const SmMisstep here = {{trace, i}, state};
            state = successor(machine, labels, state, asked->pdata[word.events[i]]);
            if (state == SM_NO_STATE)
                g_array_append_val(missteps, here);
        }
    }
    return missteps;
}
