#include "refine/widening.h"
#include "candidates/machine.h"

enum { TRACES_AN_EDGE = 3 };

/* Marks the groups of traces that the tree holds. False if it holds only a part of some. */
static bool mark_sample(const SmCoding *coding, bool *keep)
{
    const SmTree *tree = coding->tree;
    size_t ended = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        ended += tree->ending[node];
        if (tree->ending[node])
            keep[sm_traces_group_of(coding->traces, tree->example[node])] = true;
    }
    return ended == tree->passing[0];
}

/* Marks traces that take edges which the sample does not, until they would double it. */
static bool mark_newcomers(const SmCoding *coding, const SmMachine *machine, bool *keep)
{
    g_autofree SmState *states = sm_machine_replay(machine, coding->tree);
    g_autoptr(SmTally) tally = sm_tally_new(coding, states, machine->states);
    g_autofree uint8_t *taken = g_new0(uint8_t, (machine->states * coding->symbols));
    size_t added = 0;
    for (size_t g = 0; g < sm_traces_group_count(coding->traces); g++) {
        const SmWord word = sm_traces_group_word(coding->traces, g);
        SmState state = 0;
        for (size_t i = 0; i < word.length && !keep[g] && added + word.length < coding->tree->size;
             i++) {
            const size_t cell = state * coding->symbols + word.events[i];
            if (tally->counts[cell] == 0 && taken[cell] < TRACES_AN_EDGE) {
                taken[cell]++;
                keep[g] = true;
                added += word.length;
            }
            state = machine->target[state * machine->events + word.events[i]];
        }
    }
    return added > 0;
}

SmCoding *sm_coding_widened(const SmCoding *coding, const SmAutomaton *automaton)
{
    g_autofree bool *keep = g_new0(bool, sm_traces_group_count(coding->traces));
    g_autoptr(SmMachine) machine = sm_machine_of(automaton, coding, NULL);
    if (!mark_sample(coding, keep) || !mark_newcomers(coding, machine, keep))
        return NULL;
    g_autoptr(SmTree) tree = sm_tree_new(coding->traces, keep);
    g_autofree SmObserver *observers = g_new0(SmObserver, coding->calls);
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        observers[coding->call[symbol]].observes = coding->observes[symbol];
    return sm_coding_new(coding->traces, tree, observers, coding->noise, coding->partial);
}
