#ifndef SM_DESCENT_H
#define SM_DESCENT_H
#include "candidates/machine.h"
#include "refine/polish.h"

/* One way to polish an automaton. */
typedef struct {
    const SmMachine *start; /* borrowed, as is key */
    const char *key;        /* of the step from the automaton to start; NULL if they are one */
    size_t budget;          /* operations; with 0, going to start is the only step */
    /* The result. */
    GPtrArray *steps; /* of unrated SmStep; the caller frees it, even after a cancel */
    double length;
    bool cut_short;
} SmRoute;

/* Makes one small change after another to the route's start, while the description gets shorter
 * and the budget lasts. False only when cancelled. */
bool sm_descend(const SmAutomaton *automaton, const SmPolishing *how, SmRoute *route,
                GError **error);
#endif
