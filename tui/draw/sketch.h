#ifndef SKETCH_H
#define SKETCH_H
#include "automaton/automaton.h"
#include "base/progress.h"
#include "canvas.h"

/* An automaton laid out in cells: a box for each state, with its loops listed inside, and one
 * labelled arrow for all the transitions from a state to another. Graphviz places the boxes and
 * the labels (placing.c); the lines between them are then routed on the grid (routing.c). */

typedef struct {
    int x, y, width, height;
} Rect;

/* A transition, or the rest that did not fit. */
typedef struct {
    char *text;
    SmEvent event; /* SM_NO_EVENT for the rest */
    uint32_t count;
    int row, column; /* within its shape's text */
} Caption;

typedef struct {
    int x, y;
    unsigned links; /* of this line alone */
} Stitch;

/* A state's box, whose source and target are the state; or an arrow's label. */
typedef struct {
    SmState source, target;
    GArray *captions; /* of Caption, the most frequent first */
    Rect rect;
    int rank;      /* its row of the layout, or its column if that runs sideways */
    double across; /* its centre within the rank */
    /* Of a label: its boxes, and the lines (of Stitch) from it to each, which end in the border. */
    size_t ends[2];
    GArray *lines[2];
} Shape;

typedef struct {
    SmAutomaton *automaton;
    GArray *shapes; /* the boxes, in the order that the arrows mostly run; then the labels */
    size_t boxes;
    bool sideways;
    int width, height;
    Rect bounds;   /* of what is drawn */
    guint8 *links; /* for each cell, of all lines; where two cross, the vertical one's */
} Sketch;

typedef struct {
    const SmAutomaton *automaton;
    const bool *shown; /* for each state; NULL for all */
    SmState centre;    /* only arrows from or to it are drawn; SM_NO_STATE for all */
    SmEdges stressed;  /* transitions that no label leaves out; in any order */
    int width, height; /* of the window, which decides the direction and the labels' length */
} SketchPlan;

/* It may take seconds. Fails if cancelled or if Graphviz's dot cannot be run. */
Sketch *sketch_new(const SketchPlan *plan, const SmProgress *progress, GError **error);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

static inline Shape *sketch_shape(const Sketch *sketch, size_t index)
{
    return &g_array_index(sketch->shapes, Shape, index);
}

/* The box of a state (source and target alike) or an arrow's label; NULL if it is not drawn. */
const Shape *sketch_find(const Sketch *sketch, SmState source, SmState target);

/* What stands out in a painting. */
typedef struct {
    SmEdge selected;       /* a transition; with SM_NO_EVENT a state; or from SM_NO_STATE */
    const bool *lit;       /* states to light up; may be NULL */
    SmEdges path;          /* transitions to draw heavy, in any order */
    const SmEdge *culprit; /* one of them to mark as wrong; may be NULL */
    uint32_t faint_below;  /* transitions with a lower count fade */
} Emphasis;

/* Paints with the sketch's cell (left, top) in the area's corner. */
void sketch_paint(const Sketch *sketch, const Emphasis *emphasis, Area area, int left, int top);

/* The stages of sketch_new(). */

/* A copy with the stressed transitions first, then the most frequent. Free with g_free(). */
SmEdge *sketch_by_importance(const SketchPlan *plan, SmEdges edges);
void sketch_add_captions(const Sketch *sketch, Shape *shape, const SketchPlan *plan, SmEdges edges);

/* Sets the direction, and the rank and the place across it of each shape. */
bool sketch_place(Sketch *sketch, const SketchPlan *plan, const SmProgress *progress,
                  GError **error);

/* Draws the lines, given each shape's rect. Appends the Stitches where a line had to overlap
 * another, wriggle, or bend in its arrowhead, which more room would cure. */
bool sketch_route(Sketch *sketch, GArray *faults, const SmProgress *progress, GError **error);
#endif
