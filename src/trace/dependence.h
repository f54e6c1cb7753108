#ifndef SM_DEPENDENCE_H
#define SM_DEPENDENCE_H
#include "trace/tree.h"

/* How far to doubt that the traces are independent runs, from 0 to 1.
 *
 * Independent runs that share a prefix agree on the next call no more often than runs that merely
 * share their last few events. Copies, and tests that were grown out of one another, agree more.
 * Doubt begins when that excess is 15% of the most it could be, which a long memory can cause
 * as well, and is full at 40%. */
double sm_doubt(const SmTree *tree);

/* Whether, under so much doubt, frequencies show a generator's habits more than the system. */
static inline bool sm_doubt_shows_habits(double doubt)
{
    return doubt > 0.5;
}

/* The evidence in traces that take the same step. Each counts if they are independent; under
 * full doubt, only the root of the number of different ones does. It is a multiple of 1/16, so
 * that adding and taking away weights leaves no residue. */
float sm_evidence_weight(uint32_t traces, uint32_t variants, double doubt);
#endif
