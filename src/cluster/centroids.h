#ifndef SM_CENTROIDS_H
#define SM_CENTROIDS_H
#include "cluster/optics.h"

/* The two clusterings of DSM (Le and Lo, 2018), as baselines. Both need weights. */

/* Lloyd's algorithm from a k-means++ start. Writes each row's cluster, below k. */
void sm_k_means(SmMatrix points, size_t k, size_t seed, uint32_t *cluster);

/* The merges of Ward's method, for sm_agglomerate_cut(). Takes quadratic memory. */
GArray *sm_ward(SmMatrix points);

/* For each of some rows of floats, writes the nearest of the targets, which are rows too. */
void sm_nearest_rows(const float *rows, size_t count, const float *targets, size_t target_count,
                     size_t dimensions, size_t threads, uint32_t *nearest);
#endif
