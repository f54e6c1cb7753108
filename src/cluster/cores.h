#ifndef SM_CORES_H
#define SM_CORES_H
#include "cluster/space.h"

/* Each point's distance to its min_points-th nearest, counting itself and every point as often as
 * its weight; INFINITY if there are fewer. Reports the first half of "ordering", and returns NULL
 * when cancelled, or if points times min_points is past 100 million. Free with g_free(). */
double *sm_core_distances(SmMatrix points, const SmSpace *space, size_t min_points, size_t threads,
                          const SmProgress *progress, GError **error);
#endif
