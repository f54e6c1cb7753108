#ifndef SM_SIZING_H
#define SM_SIZING_H
#include "synth/solver.h"

typedef enum { SM_BY_CLIQUE, SM_BY_MERGING, SM_BY_SOLVER } SmMeans;

/* "6 states: found", or "5 states: impossible", which holds for fewer too. */
typedef struct {
    size_t states;
    bool found;
    SmMeans means;
} SmFinding;

/* Closes in on the fewest states from both sides: the solver raises the size from the clique's,
 * and in turns with it ever wider beams look for a smaller answer. Work is counted, not timed,
 * so the same problem takes the same steps. The members are for reading. */
typedef struct {
    size_t at_least;   /* no answer has fewer states */
    SmColouring *best; /* NULL before the first step only */
    GArray *findings;  /* of SmFinding, in order */
    size_t work;       /* counted so far; ten million take about a second */
    bool too_large;    /* it gave up, since the formula does not fit in memory */
    struct SmSizingPlan *plan;
} SmSizing;

/* The problem must be free of contradictions; both arguments must outlive the search. It asks
 * whether the wanted number of states is enough, or with 0 for the fewest. */
SmSizing *sm_sizing_new(const SmProblem *problem, const SmConflicts *conflicts, size_t wanted);
void sm_sizing_free(SmSizing *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSizing, sm_sizing_free)

/* Does a bounded piece of work. Returns false when there is none left, or if progress cancelled
 * it; a cancelled search can go on later. */
bool sm_sizing_step(SmSizing *search, const SmProgress *progress);

/* Whether the question is answered. */
bool sm_sizing_is_settled(const SmSizing *search);

/* What is known after a step: "the fewest is 14 to 15". Free with g_free(). */
char *sm_sizing_bounds(const SmSizing *search);

/* "5 states: impossible". Free with g_free(). */
char *sm_finding_text(SmFinding finding);
const char *sm_finding_reason(SmFinding finding);
#endif
