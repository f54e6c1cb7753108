#ifndef SM_MACHINE_H
#define SM_MACHINE_H
#include "candidates/tally.h"

/* A deterministic automaton in the making: a table with a target for every state and event, from
 * the start, 0. Which of its edges exist is left to the traces that are replayed on it. */
typedef struct {
    size_t states, events;
    SmState *target; /* states x events */
} SmMachine;

/* Every target is SM_NO_STATE until it is set, or filled in by sm_machine_complete(). */
SmMachine *sm_machine_new(size_t states, size_t events);
void sm_machine_free(SmMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmMachine, sm_machine_free)

/* Gives each edge without a target the one that most edges on its event have. */
void sm_machine_complete(SmMachine *machine, const SmCoding *coding);

/* The start is a state of its own, and each cluster another. Each edge goes where most of its
 * nodes go. cluster holds one for each node of tree, below clusters. */
SmMachine *sm_machine_by_vote(const SmCoding *coding, const SmTree *tree, const uint32_t *cluster,
                              size_t clusters);

/* From a deterministic automaton whose start is 0. If allowed is given, it receives a new table
 * of states x symbols that says which edges and ends the automaton has. */
SmMachine *sm_machine_of(const SmAutomaton *automaton, const SmCoding *coding, bool **allowed);

/* The state of each node. Free with g_free(). */
SmState *sm_machine_replay(const SmMachine *machine, const SmTree *tree);

/* The minimal automaton of the edges that the traces take; without noise it accepts them all.
 * tally is that of the machine's replay, or NULL to have it made. */
SmAutomaton *sm_machine_automaton(const SmMachine *machine, const SmCoding *coding,
                                  const SmTally *tally);
#endif
