#ifndef SM_SOLVER_H
#define SM_SOLVER_H
#include "base/progress.h"
#include "synth/conflicts.h"

/* Decides with CaDiCaL whether a problem has an answer of one size. It starts from the top of
 * the tree and the clique, and adds the paths on which the machine found so far fails. */
typedef struct SmSolver SmSolver;

typedef enum {
    SM_IMPOSSIBLE,
    SM_FOUND,
    SM_UNDECIDED, /* the effort is spent or progress cancelled it; another run goes on from there */
    SM_TOO_LARGE  /* the formula does not fit in memory */
} SmVerdict;

SmSolver *sm_solver_new(const SmProblem *problem, const SmConflicts *conflicts, size_t states);
void sm_solver_free(SmSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSolver, sm_solver_free)

/* effort counts the solver's conflicts, and the nodes that it sees from the start, so the verdict
 * does not depend on the clock. With SM_FOUND, *answer is set; it may leave states unused. */
SmVerdict sm_solver_run(SmSolver *solver, size_t effort, const SmProgress *progress,
                        SmColouring **answer);

/* What all its runs have cost, in clauses added or the like. */
size_t sm_solver_work(const SmSolver *solver);
#endif
