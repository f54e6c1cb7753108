#ifndef SM_WALK_H
#define SM_WALK_H
#include "automaton/automaton.h"
#include "trace/traces.h"

/* The states that an automaton can be in after some events. It must not outlive the automaton. */
typedef struct SmWalk SmWalk;

SmWalk *sm_walk_new(const SmAutomaton *automaton);
void sm_walk_free(SmWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmWalk, sm_walk_free)

void sm_walk_restart(SmWalk *walk);
/* Returns false and stays where it is if the event, which may be SM_NO_EVENT, is not allowed. */
bool sm_walk_step(SmWalk *walk, SmEvent event);
/* Restarts, follows word as far as it is allowed, and returns how many events that was. */
size_t sm_walk_follow(SmWalk *walk, SmWord word);
bool sm_walk_accepts(SmWalk *walk, SmWord word);
bool sm_walk_can_stop(const SmWalk *walk);
const SmState *sm_walk_states(const SmWalk *walk, size_t *count); /* valid until the next step */
GArray *sm_walk_allowed(const SmWalk *walk);                      /* of SmEvent, ascending */

/* The positive traces that automaton rejects, as SmBreach in trace order. Events match by name. */
GArray *sm_automaton_breaches(const SmAutomaton *automaton, const SmTraces *traces);

/* The different traces, of either sign, that automaton accepts, over its own alphabet. The array
 * owns its words, each a GArray of SmEvent. */
GPtrArray *sm_automaton_accepted(const SmAutomaton *automaton, const SmTraces *traces);

/* A copy whose edges count how often the positive traces take them. Events match by name. */
SmAutomaton *sm_automaton_counted(const SmAutomaton *automaton, const SmTraces *traces);
#endif
