#ifndef SM_OUTLIERS_H
#define SM_OUTLIERS_H
#include "cluster/optics.h"

/* Knows, for every eps, the core point nearest to each outlier. Immutable. */
typedef struct SmOutliers SmOutliers;

/* Keeps a reference to optics, which must be the ordering of points. */
SmOutliers *sm_outliers_new(SmMatrix points, const SmOptics *optics, size_t threads);
SmOutliers *sm_outliers_ref(const SmOutliers *outliers);
void sm_outliers_unref(SmOutliers *outliers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmOutliers, sm_outliers_unref)

typedef struct {
    size_t clusters; /* may be 0 */
    size_t outliers; /* counted with their weights */
} SmClusterCounts;

/* Writes each row's cluster at eps, an outlier taking that of the nearest core point.
 * With no cluster at all, every row gets 0. */
SmClusterCounts sm_outliers_assign(const SmOutliers *outliers, double eps, uint32_t *cluster);
#endif
