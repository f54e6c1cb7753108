#ifndef SM_FOLD_H
#define SM_FOLD_H
#include "synth/problem.h"

/* A problem's tree part way through state merging (Lang, Pearlmutter and Price, 1998). Some nodes
 * are settled as states, and subtrees hang from them. At every stage it is an answer. */
typedef struct SmFold SmFold;

SmFold *sm_fold_new(const SmProblem *problem); /* with the root settled */
SmFold *sm_fold_copy(const SmFold *fold);
void sm_fold_free(SmFold *fold);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmFold, sm_fold_free)

size_t sm_fold_states(const SmFold *fold); /* settled so far */

/* The heaviest subtree that still hangs from a state, or SM_NO_NODE. */
SmNode sm_fold_next(const SmFold *fold);

/* Whether the subtree can be merged into the state. If so, *evidence is the number of its edges
 * that the state already has. The fold ends as it began. */
bool sm_fold_try(SmFold *fold, SmNode subtree, SmState state, size_t *evidence);

/* Merges the subtree into a state that it fits, or with SM_NO_STATE makes it a new state. */
void sm_fold_settle(SmFold *fold, SmNode subtree, SmState state);

SmColouring *sm_fold_colouring(const SmFold *fold);
#endif
