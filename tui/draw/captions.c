/* Chooses which transitions a box or a label names, as there is seldom room for all. */
#include "base/numeric.h"
#include "sketch.h"

enum { SPACING = 2, REST_WIDTH = 10, CELLS_FOR_DETAIL = 200 };

static bool is_stressed(const SketchPlan *plan, const SmEdge *edge)
{
    for (size_t i = 0; i < plan->stressed.count; i++) {
        const SmEdge *other = &plan->stressed.items[i];
        if (other->source == edge->source && other->target == edge->target &&
            other->event == edge->event)
            return true;
    }
    return false;
}

static int by_importance(const void *a, const void *b, void *plan)
{
    const SmEdge *left = a, *right = b;
    const int stress = is_stressed(plan, right) - is_stressed(plan, left);
    return stress ? stress : SM_COMPARE(right->count, left->count);
}

SmEdge *sketch_by_importance(const SketchPlan *plan, SmEdges edges)
{
    SmEdge *sorted = g_memdup2(edges.items, edges.count * sizeof *sorted);
    g_qsort_with_data(sorted, (int)edges.count, sizeof *sorted, by_importance, (void *)plan);
    return sorted;
}

static char *text_of(const SketchPlan *plan, const SmEdge *edge)
{
    const SmEvents *events = sm_automaton_events(plan->automaton);
    g_autofree char *name =
        text_shorten(sm_events_name(events, edge->event), CLAMP(plan->width / 3, 20, 36));
    return edge->count ? g_strdup_printf("%s %u", name, edge->count) : g_steal_pointer(&name);
}

typedef struct {
    int rows, width; /* a width of 0 puts one transition on each row */
} Room;

/* In a crowded window the shape of the whole matters most, so loops are only counted. */
static Room room_for(const Sketch *sketch, const SketchPlan *plan, const SmEdge *sorted,
                     size_t count)
{
    const bool is_box = sorted->source == sorted->target;
    int stressed = 0;
    while ((size_t)stressed < count && is_stressed(plan, &sorted[stressed]))
        stressed++;
    const int cells = plan->width * plan->height / (int)sketch->boxes;
    if (cells < CELLS_FOR_DETAIL)
        return (Room){1 + MAX(stressed, !is_box), 0};
    const int rows = CLAMP(cells / CELLS_FOR_DETAIL, 3, CLAMP(plan->height / 6, 3, 8));
    return (Room){MAX(rows, stressed + 1),
                  is_box && count > 2 ? CLAMP(plan->width / 2, 24, 48) : 0};
}

void sketch_add_captions(const Sketch *sketch, Shape *shape, const SketchPlan *plan, SmEdges edges)
{
    g_autofree SmEdge *sorted = sketch_by_importance(plan, edges);
    const Room room = room_for(sketch, plan, sorted, edges.count);
    int row = 0, column = 0;
    for (size_t i = 0; i < edges.count; i++) {
        Caption caption = {text_of(plan, &sorted[i]), sorted[i].event, .count = sorted[i].count};
        const int length = text_width(caption.text);
        if (column > 0 && column + length > room.width && row + 1 < room.rows) {
            row++;
            column = 0;
        }
        const bool is_last = i + 1 == edges.count;
        if (row + 1 == room.rows && !(is_last && column == 0) &&
            column + length + (is_last ? 0 : REST_WIDTH) > room.width) {
            g_free(caption.text);
            caption.text = g_strdup_printf(i ? "+%zu more" : "%zu events", edges.count - i);
            caption.event = SM_NO_EVENT;
            i = edges.count;
        }
        caption.row = row;
        caption.column = column;
        g_array_append_val(shape->captions, caption);
        column += length + SPACING;
    }
}
