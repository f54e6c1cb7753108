#ifndef SM_OPTICS_H
#define SM_OPTICS_H
#include "base/progress.h"
#include <stdint.h>

/* Rows of coordinates that someone else owns. */
typedef struct {
    const double *values;
    const uint32_t *weights; /* how many points each row stands for; NULL for one each */
    size_t count, dimensions;
} SmMatrix;

/* Points in density order (Ankerst et al., 1999), with scikit-learn's conventions: eps is
 * unbounded, a point counts itself, and ties go to the lowest index. Immutable. */
typedef struct {
    size_t count, min_points;
    uint32_t *point;      /* by rank: the row */
    uint32_t *weight;     /* by rank */
    double *reachability; /* by rank; INFINITY if undefined */
    double *core;         /* by rank: the core distance; INFINITY with under min_points in all */
} SmOptics;

/* Takes linear memory. Returns NULL only when cancelled. */
SmOptics *sm_optics_new(SmMatrix points, size_t min_points, size_t threads,
                        const SmProgress *progress, GError **error);
SmOptics *sm_optics_ref(const SmOptics *optics);
void sm_optics_unref(SmOptics *optics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmOptics, sm_optics_unref)

#define SM_OUTLIER UINT32_MAX

/* The paper's Algorithm 1, read off the ordering in one pass. Writes by rank the cluster of each
 * core point, numbered from the left, and SM_OUTLIER for the rest. Returns the clusters' count. */
size_t sm_optics_clusters(const SmOptics *optics, double eps, uint32_t *cluster);
#endif
