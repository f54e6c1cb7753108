#ifndef SM_DFA_H
#define SM_DFA_H
#include "automaton/automaton.h"
#include "base/progress.h"
#include "trace/traces.h"

/* A deterministic automaton with the fewest states that accepts every trace of positive and none
 * of negative, over the alphabet of positive. It has no dead state, and none is counted.
 *
 * Effort is bounded by count, not by the clock. If the proof takes too long, the result is the
 * smallest found, and *is_smallest is false. NULL without an error means that the traces are too
 * many, or that a trace is in both. This is an SmLearner. */
SmAutomaton *sm_smallest_dfa(const SmTraces *positive, const SmTraces *negative, bool *is_smallest,
                             const SmProgress *progress, GError **error);
#endif
