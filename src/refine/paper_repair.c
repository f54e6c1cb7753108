#include "refine/paper_repair.h"
#include "automaton/transform.h"

typedef struct {
    const SmAutomaton *automaton;
    SmAutomatonBuilder *builder;
    SmEvent a, b;
    SmEvent entry; /* edges on this event lead to a state's copy, if it has one */
    SmState *copy; /* for each state, or SM_NO_STATE */
} Repair;

typedef enum { ALL_EVENTS, ONLY, ALL_BUT } Filter;

static void add_edge(const Repair *repair, SmState source, SmEvent event, SmState target)
{
    const bool to_copy = event == repair->entry && repair->copy[target] != SM_NO_STATE;
    sm_automaton_builder_add_edge(
        repair->builder, (SmEdge){source, to_copy ? repair->copy[target] : target, event, 0});
}

static void copy_edges(const Repair *repair, SmState from, SmState to, Filter filter, SmEvent event)
{
    const SmEdges edges = sm_automaton_edges_from(repair->automaton, from);
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
        if (filter == ALL_EVENTS || (edge->event == event) == (filter == ONLY))
            add_edge(repair, to, edge->event, edge->target);
}

/* After a, a copy without b (NIF), or with nothing but b (AIF). */
static void repair_followers(const Repair *repair, bool must_follow)
{
    const SmAutomaton *automaton = repair->automaton;
    const size_t size = sm_automaton_size(automaton);
    for (SmState s = 0; s < size; s++) {
        const size_t on_b = sm_automaton_edges_on(automaton, s, repair->b).count;
        const bool accepts = sm_automaton_is_accepting(automaton, s);
        if (must_follow ? accepts || sm_automaton_edges_from(automaton, s).count > on_b : on_b > 0)
            repair->copy[s] =
                sm_automaton_builder_add_state(repair->builder, false, accepts && !must_follow);
    }
    for (SmState s = 0; s < size; s++) {
        copy_edges(repair, s, s, ALL_EVENTS, 0);
        if (repair->copy[s] == SM_NO_STATE)
            continue;
        copy_edges(repair, s, repair->copy[s], must_follow ? ONLY : ALL_BUT, repair->b);
        if (must_follow && !sm_automaton_edges_on(automaton, s, repair->b).count)
            add_edge(repair, repair->copy[s], repair->b, s);
    }
}

/* A state that is entered by other events than b leaves its a to a copy that only b enters. */
static void repair_predecessors(const Repair *repair)
{
    const SmAutomaton *automaton = repair->automaton;
    const size_t size = sm_automaton_size(automaton);
    g_autofree bool *by_b = g_new0(bool, size);
    g_autofree bool *by_others = g_new0(bool, size);
    const SmEdges edges = sm_automaton_edges(automaton);
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
        (edge->event == repair->b ? by_b : by_others)[edge->target] = true;
    for (SmState s = 0; s < size; s++)
        if ((by_others[s] || sm_automaton_is_start(automaton, s)) &&
            sm_automaton_edges_on(automaton, s, repair->a).count)
            repair->copy[s] = sm_automaton_builder_add_state(
                repair->builder, false, by_b[s] && sm_automaton_is_accepting(automaton, s));
    for (SmState s = 0; s < size; s++) {
        const SmState copy = repair->copy[s];
        copy_edges(repair, s, s, copy == SM_NO_STATE ? ALL_EVENTS : ALL_BUT, repair->a);
        if (copy == SM_NO_STATE)
            continue;
        copy_edges(repair, s, copy, by_b[s] ? ALL_EVENTS : ONLY, repair->a);
        if (!by_b[s])
            add_edge(repair, s, repair->b, s);
    }
}

SmAutomaton *sm_paper_repair(const SmRule *rule, const SmAutomaton *automaton)
{
    const SmEvents *events = sm_automaton_events(automaton);
    const SmEvent a = sm_events_find(events, sm_rule_first(rule));
    const SmEvent b = sm_events_find(events, sm_rule_second(rule));
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_with_states(automaton);
    g_autofree SmState *copy = g_new(SmState, sm_automaton_size(automaton) + 1);
    memset(copy, 0xff, sm_automaton_size(automaton) * sizeof *copy);
    const Repair repair = {automaton, builder, a, b, rule->form == SM_RULE_AIP ? b : a, copy};
    if (rule->form == SM_RULE_AIP)
        repair_predecessors(&repair);
    else
        repair_followers(&repair, rule->form == SM_RULE_AIF);
    g_autoptr(SmAutomaton) repaired = sm_automaton_builder_finish(builder);
    return sm_automaton_trim(repaired);
}
