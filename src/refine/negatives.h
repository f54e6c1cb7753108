#ifndef SM_NEGATIVES_H
#define SM_NEGATIVES_H
#include "rules/monitor.h"

/* The different negative examples that the automaton accepts and that break none of side_rules,
 * over its alphabet. The array owns its words, each a GArray of SmEvent, shortest first. */
GPtrArray *sm_negatives_accepted(const SmAutomaton *automaton, const GPtrArray *side_rules,
                                 const SmTraces *negatives);

/* The automaton without exactly those words; minimal, if it is deterministic. */
SmAutomaton *sm_negatives_exclude(const SmAutomaton *automaton, const GPtrArray *words);

/* A run on a word that the automaton accepts, blaming its last event. */
SmCounterexample *sm_negative_run(const SmAutomaton *automaton, const GArray *word);
#endif
