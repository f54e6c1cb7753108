#ifndef SM_PROBLEM_H
#define SM_PROBLEM_H
#include "automaton/automaton.h"
#include "trace/tree.h"

/* The one question behind guarded machines and DFAs: fold a prefix tree into the fewest states,
 * so that an event leads from a state to one state only and no state has two events that clash.
 *
 * An optional node, and all below it, need not be reached; but while the machine follows the way
 * there, the events on it must not clash with those of the states passed. Immutable. */
typedef struct {
    SmTree *tree;
    size_t event_count;
    bool *clashes;    /* a symmetric matrix over the events */
    uint32_t *weight; /* for each node: the nodes from it downwards that are not optional */
} SmProblem;

/* Takes over clashes. optional has an entry for each node, or is NULL if none is. */
SmProblem *sm_problem_new(const SmTree *tree, bool *clashes, const bool *optional);
void sm_problem_free(SmProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmProblem, sm_problem_free)

static inline bool sm_problem_clash(const SmProblem *problem, SmEvent a, SmEvent b)
{
    return problem->clashes[a * problem->event_count + b];
}

/* Finds a child of a and a child of b whose events clash. */
bool sm_problem_clashing_children(const SmProblem *problem, SmNode a, SmNode b, SmNode children[2]);

/* Finds the first two siblings that clash. The problem has an answer unless there are any. */
bool sm_problem_contradiction(const SmProblem *problem, SmNode siblings[2]);

/* An answer: the state of each node, SM_NO_STATE for the optional ones. */
typedef struct {
    size_t size;
    SmState *state_of;
} SmColouring;

/* Takes over state_of, whose states are below limit, and numbers those in use breadth first. */
SmColouring *sm_colouring_new(const SmProblem *problem, SmState *state_of, size_t limit);
void sm_colouring_free(SmColouring *colouring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmColouring, sm_colouring_free)

/* A larger answer, in which the first nodes have states of their own. It has exactly size states,
 * unless the tree has fewer nodes. */
SmColouring *sm_colouring_unfold(const SmProblem *problem, const SmColouring *colouring,
                                 size_t size);

/* The states and their counted edges, for the caller to finish. All accept, or none yet. */
SmAutomatonBuilder *sm_colouring_merge(const SmProblem *problem, const SmColouring *colouring,
                                       bool accepting);
#endif
