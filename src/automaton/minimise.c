#include "automaton/subsets.h"
#include "automaton/transform.h"
#include "base/numeric.h"

typedef struct {
    SmSubsets *machine;
    const SmState *block;
} Partition;

/* Orders states by their block, then by the blocks that their edges lead to. */
static int by_behaviour(const void *first, const void *second, void *data)
{
    const Partition *partition = data;
    const SmState *block = partition->block;
    const SmState a = *(const SmState *)first, b = *(const SmState *)second;
    if (block[a] != block[b])
        return SM_COMPARE(block[a], block[b]);
    const SmEdges left = sm_subsets_edges(partition->machine, a);
    const SmEdges right = sm_subsets_edges(partition->machine, b);
    if (left.count != right.count)
        return SM_COMPARE(left.count, right.count);
    for (size_t i = 0; i < left.count; i++) {
        const SmEdge x = left.items[i], y = right.items[i];
        if (x.event != y.event)
            return SM_COMPARE(x.event, y.event);
        if (block[x.target] != block[y.target])
            return SM_COMPARE(block[x.target], block[y.target]);
    }
    return 0;
}

/* Moore's algorithm: split blocks until all states of a block behave alike. */
static SmState *equivalent_states(SmSubsets *machine)
{
    const size_t size = sm_subsets_found(machine);
    SmState *block = g_new(SmState, size);
    g_autofree SmState *finer = g_new(SmState, size);
    g_autofree SmState *order = g_new(SmState, size);
    for (SmState s = 0; s < size; s++) {
        block[s] = sm_subsets_accepting(machine, s);
        order[s] = s;
    }
    Partition partition = {machine, block};
    for (size_t before = 0;;) {
        g_qsort_with_data(order, (int)size, sizeof *order, by_behaviour, &partition);
        SmState blocks = 0;
        for (size_t i = 0; i < size; i++) {
            blocks += i == 0 || by_behaviour(&order[i - 1], &order[i], &partition) != 0;
            finer[order[i]] = blocks - 1;
        }
        memcpy(block, finer, size * sizeof *block);
        if (blocks == before || blocks == size)
            return block;
        before = blocks;
    }
}

SmAutomaton *sm_automaton_minimise(const SmAutomaton *automaton, size_t max_states)
{
    const SmEvents *events = sm_automaton_events(automaton);
    g_autoptr(SmSubsets) machine = sm_subsets_new(automaton, events);
    for (SmState s = 0; s < sm_subsets_found(machine); s++) {
        if (s >= MAX(max_states, sm_automaton_size(automaton) + 1))
            return NULL;
        sm_subsets_edges(machine, s);
    }
    const size_t size = sm_subsets_found(machine);
    g_autofree SmState *block = equivalent_states(machine);

    /* The subsets were found breadth first, so their blocks first appear in that order too. */
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    g_autofree SmState *number = g_new(SmState, size);
    g_autofree SmState *member = g_new(SmState, size);
    memset(number, 0xff, size * sizeof *number);
    size_t count = 0;
    for (SmState s = 0; s < size; s++) {
        if (number[block[s]] == SM_NO_STATE) {
            number[block[s]] =
                sm_automaton_builder_add_state(builder, s == 0, sm_subsets_accepting(machine, s));
            member[count++] = s;
        }
    }
    for (SmState s = 0; s < count; s++) {
        const SmEdges edges = sm_subsets_edges(machine, member[s]);
        for (size_t i = 0; i < edges.count; i++)
            sm_automaton_builder_add_edge(builder, (SmEdge){s, number[block[edges.items[i].target]],
                                                            edges.items[i].event, 0});
    }
    return sm_automaton_builder_finish(builder);
}

SmAutomaton *sm_automaton_tidy(const SmAutomaton *automaton)
{
    return sm_automaton_is_deterministic(automaton) ? sm_automaton_minimise(automaton, 0)
                                                    : sm_automaton_trim(automaton);
}
