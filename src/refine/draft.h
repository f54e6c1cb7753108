#ifndef SM_DRAFT_H
#define SM_DRAFT_H
#include "candidates/machine.h"

/* A machine under revision, with the traces replayed on it. A change replays only the nodes whose
 * state it alters, so thousands can be tried. An edge is numbered state x events + event. */
typedef struct {
    const SmCoding *coding;
    SmMachine *machine; /* with spare states, which no node is in */
    SmState *state;     /* for each node */
    SmTally *tally;
    double length;        /* of the description, as of the last commit */
    uint32_t *first_node; /* for each edge, and one past the last: where its nodes begin */
    SmNode *nodes;        /* those that an edge leads to, as of the last commit */
    size_t work;          /* a count of operations, to bound a search by */
    GArray *old_targets, *old_states, *pending;
} SmDraft;

SmDraft *sm_draft_new(const SmMachine *machine, const SmCoding *coding);
void sm_draft_free(SmDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmDraft, sm_draft_free)

static inline size_t sm_draft_uses(const SmDraft *draft, size_t edge)
{
    return draft->first_node[edge + 1] - draft->first_node[edge];
}

/* Whether some node was in the state at the last commit. */
bool sm_draft_is_used(const SmDraft *draft, SmState state);

/* A change is some calls of set_target, then evaluate, which gives the new length, and last
 * commit or revert. */
void sm_draft_set_target(SmDraft *draft, size_t edge, SmState target);
double sm_draft_evaluate(SmDraft *draft);
void sm_draft_commit(SmDraft *draft, double length);
void sm_draft_revert(SmDraft *draft);
#endif
