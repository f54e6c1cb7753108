#include "candidates/machine.h"
#include "automaton/transform.h"
#include "base/numeric.h"

SmMachine *sm_machine_new(size_t states, size_t events)
{
    SmState *target = g_new(SmState, (states * events + 1));
    memset(target, 0xff, states * events * sizeof *target);
    return g_memdup2(&(SmMachine){states, events, target}, sizeof(SmMachine));
}

void sm_machine_free(SmMachine *machine)
{
    g_free(machine->target);
    g_free(machine);
}

void sm_machine_complete(SmMachine *machine, const SmCoding *coding)
{
    const size_t states = machine->states, events = machine->events;
    const SmState stay = (SmState)states; /* a vote for staying where one is */
    g_autofree size_t *votes = g_new(size_t, states + 1);
    for (size_t e = 0; e < events; e++) {
        memset(votes, 0, (states + 1) * sizeof *votes);
        SmState usual = stay;
        /* Under noise, an event that a state does not allow is stray, and changes nothing. */
        for (SmState s = 0; s < states && coding->noise.in_tree == 0 && !coding->silent[e]; s++) {
            const SmState target = machine->target[s * events + e];
            if (target == SM_NO_STATE)
                continue;
            votes[stay] += target == s;
            if (++votes[target] > votes[usual])
                usual = target;
        }
        if (votes[stay] >= votes[usual])
            usual = stay;
        for (SmState s = 0; s < states; s++)
            if (machine->target[s * events + e] == SM_NO_STATE)
                machine->target[s * events + e] = usual == stay ? s : usual;
    }
}

SmMachine *sm_machine_by_vote(const SmCoding *coding, const SmTree *tree, const uint32_t *cluster,
                              size_t clusters)
{
    const size_t events = coding->symbols - 1, edges = (clusters + 1) * events;
    SmMachine *machine = sm_machine_new(clusters + 1, events);
    /* Each edge's nodes as a linked list, which ends at the root. */
    g_autofree SmNode *head = g_new0(SmNode, edges + 1);
    g_autofree SmNode *next = g_new(SmNode, tree->size);
    for (SmNode node = 1; node < tree->size; node++) {
        const SmNode parent = tree->parent[node];
        const size_t edge = (parent ? cluster[parent] + 1 : 0) * events + tree->label[node];
        next[node] = head[edge];
        head[edge] = node;
    }
    g_autofree uint32_t *votes = g_new0(uint32_t, clusters);
    for (size_t edge = 0; edge < edges; edge++) {
        if (!head[edge] || (edge >= events && coding->silent[edge % events]))
            continue;
        uint32_t best = cluster[head[edge]];
        for (SmNode node = head[edge]; node; node = next[node])
            if (++votes[cluster[node]] > votes[best])
                best = cluster[node];
        for (SmNode node = head[edge]; node; node = next[node])
            votes[cluster[node]] = 0;
        machine->target[edge] = best + 1;
    }
    sm_machine_complete(machine, coding);
    return machine;
}

SmMachine *sm_machine_of(const SmAutomaton *automaton, const SmCoding *coding, bool **allowed)
{
    const size_t symbols = coding->symbols, states = MAX(sm_automaton_size(automaton), 1);
    SmMachine *machine = sm_machine_new(states, symbols - 1);
    g_autofree bool *has = g_new0(bool, (states * symbols));
    const SmEdges edges = sm_automaton_edges(automaton);
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
        machine->target[edge->source * machine->events + edge->event] = edge->target;
        has[edge->source * symbols + edge->event] = true;
    }
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        has[s * symbols + symbols - 1] = sm_automaton_is_accepting(automaton, s);
    sm_machine_complete(machine, coding);
    if (allowed)
        *allowed = g_steal_pointer(&has);
    return machine;
}

SmState *sm_machine_replay(const SmMachine *machine, const SmTree *tree)
{
    SmState *state = g_new(SmState, tree->size);
    const SmState *target = machine->target;
    const size_t events = machine->events, size = tree->size;
    state[0] = 0;
    for (size_t node = 1; node < size; node++)
        state[node] = target[state[tree->parent[node]] * events + tree->label[node]];
    return state;
}

/* For traces of which the tree holds only a sample. */
static void allow_all_traces(const SmMachine *machine, const SmTraces *traces, bool *allowed)
{
    const size_t events = machine->events;
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmWord word = sm_traces_group_word(traces, g);
        SmState state = 0;
        for (size_t i = 0; i < word.length; i++) {
            allowed[state * (events + 1) + word.events[i]] = true;
            state = machine->target[state * events + word.events[i]];
        }
        allowed[state * (events + 1) + events] = true;
    }
}

SmAutomaton *sm_machine_automaton(const SmMachine *machine, const SmCoding *coding,
                                  const SmTally *tally)
{
    const size_t symbols = coding->symbols, end = symbols - 1;
    g_autofree SmState *state = tally ? NULL : sm_machine_replay(machine, coding->tree);
    g_autoptr(SmTally) own = tally ? NULL : sm_tally_new(coding, state, machine->states);
    g_autofree bool *allowed = g_new(bool, (machine->states * symbols));
    bool can_end = false;
    for (SmState s = 0; s < machine->states; s++) {
        sm_tally_allowed(tally ? tally : own, s, allowed + s * symbols);
        can_end |= allowed[s * symbols + end] |= (coding->partial & SM_PARTIAL_END) != 0;
    }
    if (!coding->tree->is_whole && (coding->noise.in_traces == 0 || !can_end))
        allow_all_traces(machine, coding->traces, allowed);

    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(coding->tree->events);
    for (SmState s = 0; s < machine->states; s++) {
        sm_automaton_builder_add_state(builder, s == 0, allowed[s * symbols + end]);
        for (SmEvent e = 0; e < end; e++)
            if (allowed[s * symbols + e])
                sm_automaton_builder_add_edge(builder,
                                              (SmEdge){s, machine->target[s * end + e], e, 0});
    }
    g_autoptr(SmAutomaton) used = sm_automaton_builder_finish(builder);
    return sm_automaton_minimise(used, 0);
}
