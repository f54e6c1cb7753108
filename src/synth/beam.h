#ifndef SM_BEAM_H
#define SM_BEAM_H
#include "base/progress.h"
#include "synth/problem.h"

typedef struct {
    size_t width;    /* partial answers kept at each merge; 1 is plain greedy merging */
    size_t at_least; /* states that every answer is known to need */
    size_t below;    /* only an answer with fewer states is of use */
} SmBeam;

/* A small answer by state merging, which proves nothing but is quick; NULL if it finds none of
 * use. If progress cancels it, what is not yet merged stays a tree. *work grows by about
 * the number of edges that it handled. */
SmColouring *sm_beam_search(const SmProblem *problem, SmBeam beam, const SmProgress *progress,
                            size_t *work);
#endif
