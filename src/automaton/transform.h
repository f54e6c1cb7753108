#ifndef SM_TRANSFORM_H
#define SM_TRANSFORM_H
#include "automaton/automaton.h"
#include "trace/traces.h"

/* A builder that starts as a copy of automaton. */
SmAutomatonBuilder *sm_automaton_edit(const SmAutomaton *automaton);

/* Each further function returns a new reference. */

/* Without the states that lie on no accepted sequence. Names, counts and order are kept. */
SmAutomaton *sm_automaton_trim(const SmAutomaton *automaton);

/* The same machine over another alphabet, matched by name; edges on other events are dropped. */
SmAutomaton *sm_automaton_over(const SmAutomaton *automaton, const SmEvents *events);

/* For windows on longer runs: every state is a start, or accepting, or both. */
SmAutomaton *sm_automaton_open_ends(const SmAutomaton *automaton, SmPartial partial);

/* The smallest deterministic automaton of the language, without a dead state, numbered breadth
 * first; so equal languages over one alphabet give equal results. Counts and names are dropped.
 * NULL if determinising takes more than max_states; never for a deterministic input. */
SmAutomaton *sm_automaton_minimise(const SmAutomaton *automaton, size_t max_states);

/* Minimised if it is deterministic, and otherwise trimmed. */
SmAutomaton *sm_automaton_tidy(const SmAutomaton *automaton);

/* Whether both have the same marks and edges, state for state, over one alphabet. */
bool sm_automaton_same(const SmAutomaton *a, const SmAutomaton *b);
#endif
