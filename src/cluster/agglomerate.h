#ifndef SM_AGGLOMERATE_H
#define SM_AGGLOMERATE_H
#include <glib.h>
#include <stdint.h>

typedef enum {
    SM_LINK_SINGLE,
    SM_LINK_COMPLETE,
    SM_LINK_AVERAGE,
    SM_LINK_WARD /* the matrix holds what merging two items adds to the sum of squares */
} SmLinkage;

/* Joins the clusters that hold these two items. */
typedef struct {
    uint32_t first, second;
    float distance;
} SmMerge;

/* Bottom-up clustering in quadratic time. distances is a symmetric count x count matrix of finite
 * numbers, which is overwritten; weights may be NULL for one each. Returns the count - 1 merges as
 * an array of SmMerge, nearest first. */
GArray *sm_agglomerate(float *distances, const uint32_t *weights, size_t count, SmLinkage linkage);

/* Writes each item's cluster after the first few merges, numbered in order of appearance. */
void sm_agglomerate_cut(const GArray *merges, size_t applied, uint32_t *cluster);

/* The same for any links among count items. Returns the number of clusters. */
size_t sm_clusters_joined(const SmMerge *links, size_t link_count, size_t count, uint32_t *cluster);
#endif
