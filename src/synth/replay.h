#ifndef SM_REPLAY_H
#define SM_REPLAY_H
#include "automaton/automaton.h"
#include "trace/traces.h"

/* A step of a scenario that a machine does not reproduce. */
typedef struct {
    SmBreach breach;
    SmState state; /* where the machine was */
} SmMisstep;

/* Runs scenarios on a guarded machine: each step needs a transition with its event, an equal
 * guard, however spelled, and the same actions. Returns the first SmMisstep of each scenario that
 * fails. NULL if the automaton is no such machine: it has not just one start, a label that is no
 * step, or a state with two transitions that can both fire. */
GArray *sm_replay(const SmAutomaton *machine, const SmTraces *scenarios, GError **error);
#endif
