#ifndef SM_RECENCY_H
#define SM_RECENCY_H
#include "candidates/coding.h"

/* For each node, the order in which the actors last occurred. A guard rule is armed just where
 * one of its triggers is more recent than all of its releases, so this answers for any rule.
 * The actors are the start and the most frequent events. */
#define SM_MAX_ACTORS 254
#define SM_NEVER UINT8_MAX

typedef struct {
    size_t actors, width;
    uint16_t symbol[SM_MAX_ACTORS]; /* of each actor; the last symbol stands for the start */
    uint8_t *ranks;                 /* nodes x width: 0 for the latest actor, or SM_NEVER */
    uint8_t *latest;                /* for each node, the actor of rank 0 */
} SmRecency;

SmRecency *sm_recency_new(const SmCoding *coding);
void sm_recency_free(SmRecency *recency);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmRecency, sm_recency_free)

static inline const uint8_t *sm_recency_at(const SmRecency *recency, SmNode node)
{
    return recency->ranks + node * recency->width;
}

/* A weight at a node, which counts for the actors with a rank below a bound. */
typedef struct {
    SmNode node;
    float weight;
    uint8_t bound;
} SmStake;

/* Writes for each actor (and the padding up to width) the sum of the stakes that count for it. */
void sm_recency_sum(const SmRecency *recency, const SmStake *stakes, size_t count, float *sums);
#endif
