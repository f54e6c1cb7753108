#ifndef SM_POINTS_H
#define SM_POINTS_H
#include "cluster/optics.h"
#include "features/train.h"
#include "trace/tree.h"

typedef enum {
    SM_FEATURE_PAPER, /* which events have occurred (0 or -3), and log10 of the probabilities */
    SM_FEATURE_ROOTS  /* square roots of the probabilities */
} SmFeatureKind;

/* The nodes of a tree as points to cluster. At most a few thousand nodes are drawn, so that rare
 * pairs of events are kept; every other node stands with the nearest of them. Immutable. */
typedef struct {
    SmTree *tree;
    SmMatrix matrix;  /* nodes with equal features share a row, and add to its weight */
    SmNode *node;     /* for each row, one of its nodes */
    float *forecasts; /* for each row, the probability of each event and of the end */
    uint32_t *row_of; /* for each node */
} SmPoints;

SmPoints *sm_points_new(const SmNetwork *network, const SmTree *tree, const bool *silent,
                        SmFeatureKind kind, size_t seed, size_t threads);
SmPoints *sm_points_ref(const SmPoints *points);
void sm_points_unref(SmPoints *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmPoints, sm_points_unref)
#endif
