#ifndef SM_QUALITY_H
#define SM_QUALITY_H
#include "pipeline/pipeline.h"

/* Cross-validation: mines again without a fifth of the traces, five times, and gives the share
 * of held-out traces that those models accept; NAN with fewer than two traces. It is slow. */
bool sm_held_out_acceptance(const SmSnapshot *snapshot, double *share, const SmProgress *progress,
                            GError **error);

/* The share of the traces that the automaton rejects once their events are shuffled. A shuffle
 * that changes nothing does not count; NAN if none changes anything. */
double sm_shuffled_rejection(const SmAutomaton *automaton, const SmTraces *traces, size_t seed);
#endif
