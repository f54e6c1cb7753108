#include "automaton/transform.h"

/* Marks all that the marked states lead to, along the edges or against them. */
static void spread(const SmAutomaton *automaton, bool backwards, bool *marked)
{
    const size_t size = sm_automaton_size(automaton);
    const SmEdges edges = sm_automaton_edges(automaton);
    /* Each state's edges as a linked list, by index + 1. */
    g_autofree size_t *head = g_new0(size_t, size + 1);
    g_autofree size_t *next = g_new(size_t, edges.count + 1);
    for (size_t i = 0; i < edges.count; i++) {
        const SmState from = backwards ? edges.items[i].target : edges.items[i].source;
        next[i + 1] = head[from];
        head[from] = i + 1;
    }
    g_autofree SmState *pending = g_new(SmState, size + 1);
    size_t count = 0;
    for (SmState s = 0; s < size; s++)
        if (marked[s])
            pending[count++] = s;
    while (count > 0) {
        for (size_t i = head[pending[--count]]; i; i = next[i]) {
            const SmState to = backwards ? edges.items[i - 1].source : edges.items[i - 1].target;
            if (!marked[to])
                pending[count++] = to;
            marked[to] = true;
        }
    }
}

SmAutomaton *sm_automaton_trim(const SmAutomaton *automaton)
{
    const size_t size = sm_automaton_size(automaton);
    g_autofree bool *reached = g_new(bool, size + 1);
    g_autofree bool *live = g_new(bool, size + 1);
    for (SmState s = 0; s < size; s++) {
        reached[s] = sm_automaton_is_start(automaton, s);
        live[s] = sm_automaton_is_accepting(automaton, s);
    }
    spread(automaton, false, reached);
    spread(automaton, true, live);
    if (!memchr(reached, false, size) && !memchr(live, false, size))
        return sm_automaton_ref(automaton);

    g_autoptr(SmAutomatonBuilder) builder =
        sm_automaton_builder_new(sm_automaton_events(automaton));
    g_autofree SmState *kept = g_new(SmState, size);
    for (SmState s = 0; s < size; s++)
        kept[s] = reached[s] && live[s] ? sm_automaton_builder_copy_state(builder, automaton, s)
                                        : SM_NO_STATE;
    const SmEdges edges = sm_automaton_edges(automaton);
    for (size_t i = 0; i < edges.count; i++) {
        const SmEdge old = edges.items[i];
        const SmEdge edge = {kept[old.source], kept[old.target], old.event, old.count};
        if (edge.source != SM_NO_STATE && edge.target != SM_NO_STATE)
            sm_automaton_builder_add_edge(builder, edge);
    }
    return sm_automaton_builder_finish(builder);
}

SmAutomaton *sm_automaton_over(const SmAutomaton *automaton, const SmEvents *events)
{
    if (sm_automaton_events(automaton) == events)
        return sm_automaton_ref(automaton);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        sm_automaton_builder_copy_state(builder, automaton, s);
    g_autofree SmEvent *map = sm_events_map(sm_automaton_events(automaton), events);
    const SmEdges edges = sm_automaton_edges(automaton);
    for (size_t i = 0; i < edges.count; i++) {
        SmEdge edge = edges.items[i];
        edge.event = map[edge.event];
        if (edge.event != SM_NO_EVENT)
            sm_automaton_builder_add_edge(builder, edge);
    }
    return sm_automaton_builder_finish(builder);
}

SmAutomatonBuilder *sm_automaton_edit(const SmAutomaton *automaton)
{
    SmAutomatonBuilder *builder = sm_automaton_builder_with_states(automaton);
    const SmEdges edges = sm_automaton_edges(automaton);
    for (size_t i = 0; i < edges.count; i++)
        sm_automaton_builder_add_edge(builder, edges.items[i]);
    return builder;
}

SmAutomaton *sm_automaton_open_ends(const SmAutomaton *automaton, SmPartial partial)
{
    if (partial == SM_PARTIAL_NONE)
        return sm_automaton_ref(automaton);
    g_autoptr(SmAutomaton) trimmed = sm_automaton_trim(automaton);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_edit(trimmed);
    for (SmState s = 0; s < sm_automaton_size(trimmed); s++) {
        if (partial & SM_PARTIAL_START)
            sm_automaton_builder_set_start(builder, s, true);
        if (partial & SM_PARTIAL_END)
            sm_automaton_builder_set_accepting(builder, s, true);
    }
    return sm_automaton_builder_finish(builder);
}

bool sm_automaton_same(const SmAutomaton *a, const SmAutomaton *b)
{
    const SmEdges left = sm_automaton_edges(a), right = sm_automaton_edges(b);
    if (sm_automaton_size(a) != sm_automaton_size(b) || left.count != right.count)
        return false;
    for (SmState s = 0; s < sm_automaton_size(a); s++)
        if (sm_automaton_is_start(a, s) != sm_automaton_is_start(b, s) ||
            sm_automaton_is_accepting(a, s) != sm_automaton_is_accepting(b, s))
            return false;
    for (size_t i = 0; i < left.count; i++) {
        const SmEdge x = left.items[i], y = right.items[i];
        if (x.source != y.source || x.event != y.event || x.target != y.target)
            return false;
    }
    return true;
}
