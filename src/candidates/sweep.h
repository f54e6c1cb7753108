#ifndef SM_SWEEP_H
#define SM_SWEEP_H
#include "candidates/rating.h"
#include "cluster/eps.h"
#include "cluster/outliers.h"
#include "features/points.h"

/* How clusters of points become candidates. All is borrowed. */
typedef struct {
    SmJudge judge;
    const SmPoints *points;
    const SmOutliers *outliers;
    bool as_paper; /* merge the nodes as they are, and select by estimated F */
    size_t threads;
} SmSweep;

SmCandidate *sm_sweep_at(const SmSweep *sweep, double eps);

/* A candidate for each eps of the range, neighbours with equal automata folded into one.
 * Returns NULL only when cancelled. */
GPtrArray *sm_sweep(const SmSweep *sweep, SmEpsRange range, const SmProgress *progress,
                    GError **error);

/* Appends the candidates of a baseline: for k-means and Ward, the best over a series of k; for
 * k-tails, one for each k up to 2. If k is not 0, just that one. The directly-follows graph has no
 * k. */
void sm_sweep_baseline(const SmSweep *sweep, SmCandidateSource source, size_t k, size_t seed,
                       GPtrArray *candidates);

/* The row of the best candidate from source, of which there must be one. *why, if given, receives
 * a sentence; free it with g_free(). */
size_t sm_sweep_best(const GPtrArray *candidates, SmCandidateSource source, bool as_paper,
                     char **why);
#endif
