#ifndef DIAGRAM_H
#define DIAGRAM_H
#include "draw/sketch.h"
#include "workbench/workbench.h"

/* A window on a drawn automaton. It lays the automaton out in the background whenever what it is
 * asked to show changes. All zeros is a new one; it must stay where it is, as in a view's state. */
typedef struct {
    Job job;
    SmAutomaton *automaton; /* asked for */
    char *request;          /* the rest of what was asked for */
    Sketch *sketch;         /* the latest, which may be of an earlier request */
    char *failure;
    Area area;
    int left, top;
    SmEdge followed; /* the window was last moved to show this */
    bool must_follow;
} Diagram;

void diagram_clear(Diagram *diagram);

typedef struct {
    const SmAutomaton *automaton;
    Emphasis emphasis;
    /* A state (as source and target) or an arrow to keep in sight. If the whole overflows the
     * window, only the path is drawn; of a large automaton without one, the source's neighbours. */
    SmEdge follow;
    bool neighbours_only; /* do that whatever the size */
    bool whole;           /* draw as much as can be laid out at all */
} Showing;

/* A Showing of the start, with nothing emphasised. */
Showing diagram_showing(const SmAutomaton *automaton);
/* The same with a run traced, and the state that it ends in selected. It borrows the run. */
Showing diagram_showing_run(const SmAutomaton *automaton, SmEdges run);

void diagram_draw(Diagram *diagram, Workbench *workbench, const Showing *showing, Area area);
void diagram_scroll(Diagram *diagram, Motion motion);

/* The shape at these canvas coordinates, or NULL. */
const Shape *diagram_shape_at(const Diagram *diagram, int x, int y);

/* Whether it is too large for a drawing of the whole to be read. */
bool diagram_is_large(const SmAutomaton *automaton);
/* Whether much of a drawing of the whole would fall outside this area. */
bool diagram_overflows(const SmAutomaton *automaton, Area area);
#endif
