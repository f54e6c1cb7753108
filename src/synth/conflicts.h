#ifndef SM_CONFLICTS_H
#define SM_CONFLICTS_H
#include "synth/problem.h"

/* The consistency graph. Two nodes conflict if the same events lead from them to two events that
 * clash, so that they cannot share a state. It is stored for the nodes with most below them, and
 * looked for a bounded way down elsewhere: a conflict that is missed only slows the solver.
 * Immutable; it must not outlive the problem. */
typedef struct SmConflicts SmConflicts;

SmConflicts *sm_conflicts_new(const SmProblem *problem);
void sm_conflicts_free(SmConflicts *conflicts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmConflicts, sm_conflicts_free)

bool sm_conflicts_between(const SmConflicts *conflicts, SmNode a, SmNode b);

/* The reason for a conflict: the nearest nodes below a and below b whose events clash. */
bool sm_conflicts_witness(const SmProblem *problem, SmNode a, SmNode b, SmNode ends[2]);

/* Nodes that conflict pairwise, ascending. Their count is a lower bound on the states. */
const SmNode *sm_conflicts_clique(const SmConflicts *conflicts, size_t *count);
#endif
