#ifndef SM_FOLDING_H
#define SM_FOLDING_H
#include "candidates/machine.h"

#define SM_MAX_FOLDED_STATES 200

/* The prefix tree while its nodes are being merged, by the blue-fringe method (Lang, Pearlmutter
 * and Price, 1998). Some nodes are kept as states, from the root on; an edge from one of those to
 * any other node is open. An edge has the number of the node that it first led to, so 0 is none. */
typedef struct {
    const SmCoding *coding; /* borrowed */
    uint32_t states;
    SmNode kept[SM_MAX_FOLDED_STATES];
    SmState *state;   /* for each node, once it is kept */
    uint32_t *first;  /* for each node, its list of edges */
    uint32_t *next;   /* for each edge */
    SmNode *target;   /* for each edge */
    uint32_t *weight; /* for each edge, the traces that take it */
    float *surprise;  /* for each event, the nats in its outcome given its call */
    size_t work;      /* a count of operations, to bound a search by */
    GArray *undo, *pending;
} SmFolding;

SmFolding *sm_folding_new(const SmCoding *coding);
void sm_folding_free(SmFolding *folding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmFolding, sm_folding_free)

/* The busiest open edge and its source, or 0. */
uint32_t sm_folding_open_edge(SmFolding *folding, SmState *source);

/* The busiest of a node's edges on the call of event, or 0. */
uint32_t sm_folding_usual_edge(SmFolding *folding, SmNode node, SmEvent event);

/* These close an open edge: by keeping its target, for which there must be room, or by leading it
 * to a state and folding its subtree in. */
void sm_folding_keep(SmFolding *folding, uint32_t edge);
void sm_folding_fold(SmFolding *folding, uint32_t edge, SmState state);

/* The nats by which outcomes, or without sure ones the frequencies of events, speak for such a
 * fold; -INFINITY if they rule it out. */
double sm_folding_evidence(SmFolding *folding, uint32_t edge, SmState state);

/* Reverting takes back all changes since the last commit. */
void sm_folding_commit(SmFolding *folding);
void sm_folding_revert(SmFolding *folding);

/* For when no edge is open. */
SmMachine *sm_folding_machine(const SmFolding *folding);
#endif
