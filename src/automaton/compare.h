#ifndef SM_COMPARE_H
#define SM_COMPARE_H
#include "automaton/automaton.h"
#include "trace/traces.h"

/* Shares from 0 to 1. */
typedef struct {
    double precision, recall, f;
} SmScore;

SmScore sm_score(double precision, double recall);

/* Lo and Khoo's measure, summed exactly: precision is the share of the model's random sentences
 * of at most 50 events that the reference accepts, and recall the reverse. Events match by name. */
SmScore sm_reference_score(const SmAutomaton *model, const SmAutomaton *reference);

/* The searches below return arrays that own their words, each a GArray of SmEvent over the
 * alphabet of the first argument, shortest first. */

/* Up to limit sequences that automaton accepts and other rejects, each for another reason.
 * Events match by name. The search is bounded: *complete, if given, says whether an empty result
 * proves that there are none. */
GPtrArray *sm_automaton_surplus(const SmAutomaton *automaton, const SmAutomaton *other,
                                size_t limit, bool *complete);

/* Up to limit accepted sequences that are neither one of the traces, positive or negative, nor
 * a prefix of a positive one. */
GPtrArray *sm_automaton_unseen(const SmAutomaton *automaton, const SmTraces *traces, size_t limit);

/* For each state a shortest sequence that reaches it, or NULL if none does. */
GPtrArray *sm_automaton_access_words(const SmAutomaton *automaton);
#endif
