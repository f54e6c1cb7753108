#include "sketch.h"
#include "model/graph.h"
#include <math.h>

enum { MARGIN = 2, WIDENINGS = 6 };

static void caption_clear(void *caption)
{
    g_free(((Caption *)caption)->text);
}

static void shape_clear(void *data)
{
    Shape *shape = data;
    g_array_unref(shape->captions);
    g_clear_pointer(&shape->lines[0], g_array_unref);
    g_clear_pointer(&shape->lines[1], g_array_unref);
}

static Shape *add_shape(Sketch *sketch, SmState source, SmState target)
{
    const Shape shape = {source, target, .captions = g_array_new(false, false, sizeof(Caption))};
    g_array_set_clear_func(shape.captions, caption_clear);
    g_array_append_val(sketch->shapes, shape);
    return sketch_shape(sketch, sketch->shapes->len - 1);
}

static void measure(const Sketch *sketch, Shape *shape)
{
    const bool is_box = shape->source == shape->target;
    int width = 0;
    if (is_box)
        width = MIN(text_width(sm_automaton_state_name(sketch->automaton, shape->source)), 30) +
                2 * sm_automaton_is_start(sketch->automaton, shape->source);
    int rows = 0;
    for (size_t i = 0; i < shape->captions->len; i++) {
        const Caption *caption = &g_array_index(shape->captions, Caption, i);
        width = MAX(width, 2 * is_box + caption->column + text_width(caption->text));
        rows = caption->row + 1;
    }
    shape->rect.width = width + (is_box ? 4 : 0);
    shape->rect.height = rows + (is_box ? 3 : 0);
}

static void visit(const SketchPlan *plan, SmState state, bool *seen, GArray *order)
{
    if (seen[state] || (plan->shown && !plan->shown[state]))
        return;
    seen[state] = true;
    const SmEdges edges = sm_automaton_edges_from(plan->automaton, state);
    g_autofree SmEdge *sorted = sketch_by_importance(plan, edges);
    for (size_t i = 0; i < edges.count; i++)
        visit(plan, sorted[i].target, seen, order);
    g_array_prepend_val(order, state);
}

/* In reverse postorder, so that only arrows which close a cycle run backwards. */
static void add_boxes(Sketch *sketch, const SketchPlan *plan)
{
    const size_t size = sm_automaton_size(plan->automaton);
    g_autofree bool *seen = g_new0(bool, size);
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(SmState));
    for (SmState state = 0; state < size; state++)
        if (sm_automaton_is_start(plan->automaton, state))
            visit(plan, state, seen, order);
    for (SmState state = 0; state < size; state++)
        visit(plan, state, seen, order);
    for (size_t i = 0; i < order->len; i++)
        add_shape(sketch, g_array_index(order, SmState, i), g_array_index(order, SmState, i));
    sketch->boxes = order->len;
}

static void add_bundle(Sketch *sketch, const SketchPlan *plan, const SmBundle *bundle)
{
    const Shape *first = sketch_shape(sketch, 0);
    const Shape *from = sketch_find(sketch, bundle->source, bundle->source);
    const Shape *to = sketch_find(sketch, bundle->target, bundle->target);
    if (!from || !to)
        return;
    const size_t ends[2] = {(size_t)(from - first), (size_t)(to - first)};
    if (from == to) {
        sketch_add_captions(sketch, sketch_shape(sketch, ends[0]), plan, bundle->edges);
    } else if (plan->centre == SM_NO_STATE || plan->centre == bundle->source ||
               plan->centre == bundle->target) {
        Shape *label = add_shape(sketch, bundle->source, bundle->target);
        memcpy(label->ends, ends, sizeof ends);
        sketch_add_captions(sketch, label, plan, bundle->edges);
    }
}

/* Sets each rect from the ranks and the gaps before them. starts gets each rank's beginning. */
static void spread(Sketch *sketch, const int *gaps, int *starts, int ranks)
{
    g_autofree int *depths = g_new0(int, (size_t)ranks);
    for (size_t i = 0; i < sketch->shapes->len; i++) {
        const Shape *shape = sketch_shape(sketch, i);
        const int depth = sketch->sideways ? shape->rect.width : shape->rect.height;
        depths[shape->rank] = MAX(depths[shape->rank], depth);
    }
    for (int rank = 0; rank < ranks; rank++)
        starts[rank] = rank ? starts[rank - 1] + depths[rank - 1] + gaps[rank] : MARGIN;
    sketch->width = sketch->height = 0;
    for (size_t i = 0; i < sketch->shapes->len; i++) {
        Shape *shape = sketch_shape(sketch, i);
        Rect *rect = &shape->rect;
        const int depth = sketch->sideways ? rect->width : rect->height;
        const int breadth = sketch->sideways ? rect->height : rect->width;
        const int along = starts[shape->rank] + (depths[shape->rank] - depth) / 2;
        const int across = MAX((int)floor(shape->across - breadth / 2.0 + 0.25), 0) + MARGIN;
        rect->x = sketch->sideways ? along : across;
        rect->y = sketch->sideways ? across : along;
        sketch->width = MAX(sketch->width, rect->x + rect->width + 2 * MARGIN);
        sketch->height = MAX(sketch->height, rect->y + rect->height + 2 * MARGIN);
    }
}

static void widen(const Sketch *sketch, const GArray *faults, const int *starts, int *gaps,
                  int ranks)
{
    for (int rank = 1; rank < ranks; rank++) {
        int count = 0;
        for (size_t i = 0; i < faults->len; i++) {
            const Stitch fault = g_array_index(faults, Stitch, i);
            const int along = sketch->sideways ? fault.x : fault.y;
            count += along >= starts[rank - 1] && along < starts[rank];
        }
        gaps[rank] += count > 20 ? 2 : count > 0;
    }
}

/* Ranks start close together, and move apart only where the lines need the room. */
static bool arrange(Sketch *sketch, int gap, const SmProgress *progress, GError **error)
{
    int ranks = 0;
    for (size_t i = 0; i < sketch->shapes->len; i++)
        ranks = MAX(ranks, sketch_shape(sketch, i)->rank + 1);
    g_autofree int *gaps = g_new(int, (size_t)ranks), *starts = g_new(int, (size_t)ranks);
    const bool dense = sketch->shapes->len > 4 * sketch->boxes;
    for (int rank = 0; rank < ranks; rank++)
        gaps[rank] = gap + 2 * dense;
    for (int round = 0; round <= WIDENINGS; round++) {
        g_autoptr(GArray) faults = g_array_new(false, false, sizeof(Stitch));
        spread(sketch, gaps, starts, ranks);
        if (!sketch_route(sketch, faults, progress, error))
            return false;
        if (faults->len == 0)
            break;
        widen(sketch, faults, starts, gaps, ranks);
    }
    return true;
}

static void include(Rect *bounds, Rect rect)
{
    const int right = MAX(bounds->x + bounds->width, rect.x + rect.width);
    const int bottom = MAX(bounds->y + bounds->height, rect.y + rect.height);
    bounds->x = MIN(bounds->x, rect.x);
    bounds->y = MIN(bounds->y, rect.y);
    bounds->width = right - bounds->x;
    bounds->height = bottom - bounds->y;
}

static Rect bounds_of(const Sketch *sketch)
{
    Rect bounds = sketch_shape(sketch, 0)->rect;
    for (size_t i = 0; i < sketch->shapes->len; i++)
        include(&bounds, sketch_shape(sketch, i)->rect);
    for (int cell = 0; cell < sketch->width * sketch->height; cell++)
        if (sketch->links[cell])
            include(&bounds, (Rect){cell % sketch->width, cell / sketch->width, 1, 1});
    return bounds;
}

/* Sideways, a drawing that is just too wide for its window is tried with narrower gaps. */
static bool fit(Sketch *sketch, const SketchPlan *plan, const SmProgress *progress, GError **error)
{
    for (int gap = sketch->sideways ? 3 : 1;; gap--) {
        if (!arrange(sketch, gap, progress, error))
            return false;
        sketch->bounds = bounds_of(sketch);
        const int excess = sketch->bounds.width - plan->width;
        if (gap < 3 || excess <= 0 || excess > plan->width / 8)
            return true;
    }
}

Sketch *sketch_new(const SketchPlan *plan, const SmProgress *progress, GError **error)
{
    g_autoptr(Sketch) sketch = g_new0(Sketch, 1);
    sketch->automaton = sm_automaton_ref(plan->automaton);
    sketch->shapes = g_array_new(false, false, sizeof(Shape));
    g_array_set_clear_func(sketch->shapes, shape_clear);
    add_boxes(sketch, plan);
    if (sketch->boxes == 0)
        return g_steal_pointer(&sketch);
    g_autoptr(GArray) bundles = sm_automaton_bundles(plan->automaton);
    for (size_t i = 0; i < bundles->len; i++)
        add_bundle(sketch, plan, &g_array_index(bundles, SmBundle, i));
    for (size_t i = 0; i < sketch->shapes->len; i++)
        measure(sketch, sketch_shape(sketch, i));
    if (!sketch_place(sketch, plan, progress, error) || !fit(sketch, plan, progress, error))
        return NULL;
    return g_steal_pointer(&sketch);
}

void sketch_free(Sketch *sketch)
{
    sm_automaton_unref(sketch->automaton);
    g_array_unref(sketch->shapes);
    g_free(sketch->links);
    g_free(sketch);
}

const Shape *sketch_find(const Sketch *sketch, SmState source, SmState target)
{
    for (size_t i = 0; i < sketch->shapes->len; i++)
        if (sketch_shape(sketch, i)->source == source && sketch_shape(sketch, i)->target == target)
            return sketch_shape(sketch, i);
    return NULL;
}
