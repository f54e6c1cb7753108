#ifndef SM_RATING_H
#define SM_RATING_H
#include "candidates/candidate.h"
#include "candidates/coding.h"
#include "trace/pairs.h"

/* What an automaton is rated against. All is borrowed. */
typedef struct {
    const SmCoding *coding;
    const SmPairs *pairs;         /* of the coding's traces */
    const SmTraces *negatives;    /* each that is accepted adds to the description */
    const SmAutomaton *reference; /* or NULL */
} SmJudge;

/* The result holds a new reference to automaton, which must be over the traces' alphabet. */
SmRated sm_rate(const SmJudge *judge, const SmAutomaton *automaton);

/* The same without the work: every figure is NAN. */
SmRated sm_unrated(const SmAutomaton *automaton);
#endif
