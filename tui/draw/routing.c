/* Finds each line from a label to a box by A* over cells and headings. Lines that leave one state,
 * or that enter one, form a net and may run together; other lines only cross. */
#include "sketch.h"

enum { STEP = 3, SHARED_STEP = 2, TURN = 7, CROSSING = 8, HUGGING = 4, FAULT = 90, MOST_TURNS = 2 };

/* In the order of the Link bits. */
typedef enum { UP, RIGHT, DOWN, LEFT, HEADINGS } Heading;
static const int step_x[] = {0, 1, 0, -1}, step_y[] = {-1, 0, 1, 0};

typedef struct {
    int nets[2]; /* that run through it vertically and horizontally; 0 for none */
    bool solid, near_solid;
} Tile;

/* A cell, and the heading that it was entered with. */
typedef struct {
    int cost, from;
    unsigned search; /* that cost belongs to */
} Pose;

typedef struct {
    int pose, next;
} Entry;

typedef struct {
    Sketch *sketch;
    Tile *tiles;
    Pose *poses;
    unsigned search;
    GArray *buckets, *entries; /* a queue by estimated cost: lists of Entry, linked from 1 */
    int net;
    Rect goal;
} Router;

static bool holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static bool is_foreign(const Router *router, int cell, Heading heading)
{
    const int net = router->tiles[cell].nets[heading % 2];
    return net && net != router->net;
}

static void offer(Router *router, int x, int y, Heading heading, int cost, int from)
{
    const Rect goal = router->goal;
    const int index = (y * router->sketch->width + x) * HEADINGS + (int)heading;
    Pose *pose = &router->poses[index];
    if (pose->search == router->search && pose->cost <= cost)
        return;
    *pose = (Pose){cost, from, router->search};
    const int away = abs(x - CLAMP(x, goal.x, goal.x + goal.width - 1)) +
                     abs(y - CLAMP(y, goal.y, goal.y + goal.height - 1));
    const unsigned estimate = (unsigned)(cost + away * SHARED_STEP);
    if (estimate >= router->buckets->len)
        g_array_set_size(router->buckets, estimate + 1);
    const Entry entry = {index, g_array_index(router->buckets, int, estimate)};
    g_array_append_val(router->entries, entry);
    g_array_index(router->buckets, int, estimate) = (int)router->entries->len;
}

static bool is_corner(Rect rect, int x, int y)
{
    return (x == rect.x || x == rect.x + rect.width - 1) &&
           (y == rect.y || y == rect.y + rect.height - 1);
}

static void enter(Router *router, int x, int y, Heading heading, int cost, int from)
{
    const Sketch *sketch = router->sketch;
    if (!holds((Rect){0, 0, sketch->width, sketch->height}, x, y))
        return;
    const int cell = y * sketch->width + x;
    const Tile *tile = &router->tiles[cell];
    if (tile->solid && (!holds(router->goal, x, y) || is_corner(router->goal, x, y) || from < 0))
        return;
    cost +=
        tile->nets[heading % 2] == router->net ? SHARED_STEP : STEP + HUGGING * tile->near_solid;
    cost += FAULT * is_foreign(router, cell, heading);
    cost += CROSSING * is_foreign(router, cell, heading + 1);
    offer(router, x, y, heading, cost, from);
}

static bool ends_in_arrow(const Router *router)
{
    return router->net % 2 == 0;
}

/* A turn takes the whole cell, and so does an arrowhead, which moreover cannot turn. */
static bool is_fault(const Router *router, int cell, Heading in, Heading out, bool is_last)
{
    const bool is_arrowhead = is_last && ends_in_arrow(router);
    return (is_arrowhead && in != out) ||
           ((is_arrowhead || in != out) && is_foreign(router, cell, in + 1));
}

static void expand(Router *router, int index)
{
    const int cell = index / HEADINGS, width = router->sketch->width;
    const Heading in = (Heading)(index % HEADINGS);
    for (Heading out = 0; out < HEADINGS; out++) {
        const int x = cell % width + step_x[out], y = cell / width + step_y[out];
        const int cost = router->poses[index].cost + TURN * (out != in) +
                         FAULT * is_fault(router, cell, in, out, holds(router->goal, x, y));
        if (out != (in + 2) % HEADINGS)
            enter(router, x, y, out, cost, index);
    }
}

/* From the side of the label that faces the box, best from its middle. */
static void start(Router *router, const Shape *label, bool forwards)
{
    const Rect rect = label->rect;
    if (router->sketch->sideways) {
        for (int row = 0; row < rect.height; row++)
            enter(router, forwards ? rect.x + rect.width : rect.x - 1, rect.y + row,
                  forwards ? RIGHT : LEFT, row, -1);
        return;
    }
    const Caption *nearest =
        &g_array_index(label->captions, Caption, forwards ? rect.height - 1 : 0);
    const int width = text_width(nearest->text), left = rect.x + (rect.width - width) / 2;
    for (int column = width / 5; column < width - width / 5; column++)
        enter(router, left + column, forwards ? rect.y + rect.height : rect.y - 1,
              forwards ? DOWN : UP, abs(column - width / 2) * SHARED_STEP, -1);
}

/* The pose in the goal's border, or -1. */
static int search(Router *router)
{
    for (size_t estimate = 0; estimate < router->buckets->len; estimate++) {
        for (int head; (head = g_array_index(router->buckets, int, estimate));) {
            const Entry entry = g_array_index(router->entries, Entry, head - 1);
            g_array_index(router->buckets, int, estimate) = entry.next;
            if (router->tiles[entry.pose / HEADINGS].solid)
                return entry.pose;
            expand(router, entry.pose);
        }
    }
    return -1;
}

static void occupy(Router *router, int cell, unsigned links, bool wholly)
{
    Tile *tile = &router->tiles[cell];
    guint8 *drawn = &router->sketch->links[cell];
    const bool vertical = links & (LINK_UP | LINK_DOWN);
    const bool horizontal = links & (LINK_LEFT | LINK_RIGHT);
    if (!is_foreign(router, cell, vertical ? RIGHT : UP) || (vertical && horizontal))
        *drawn |= (guint8)links;
    else if (vertical)
        *drawn = (guint8)links;
    if (vertical || wholly)
        tile->nets[UP] = router->net;
    if (horizontal || wholly)
        tile->nets[RIGHT] = router->net;
}

static GArray *lay(Router *router, int end, GArray *faults)
{
    GArray *line = g_array_new(false, false, sizeof(Stitch));
    const int width = router->sketch->width;
    Heading out = UP;
    int turns = 0;
    for (int index = end; index >= 0; index = router->poses[index].from) {
        const int cell = index / HEADINGS;
        const Heading in = (Heading)(index % HEADINGS);
        const Stitch stitch = {cell % width, cell / width,
                               1U << (in + 2) % HEADINGS | (index == end ? 0 : 1U << out)};
        const bool is_last = line->len == 1;
        if (index != end &&
            (is_foreign(router, cell, in) || is_fault(router, cell, in, out, is_last)))
            g_array_append_val(faults, stitch);
        if (index != end)
            occupy(router, cell, stitch.links, is_last && ends_in_arrow(router));
        if (index != end && in != out && ++turns == MOST_TURNS + 1)
            g_array_append_val(faults, stitch);
        g_array_prepend_val(line, stitch);
        out = in;
    }
    return line;
}

static void route(Router *router, Shape *label, size_t end, GArray *faults)
{
    const Shape *box = sketch_shape(router->sketch, label->ends[end]);
    router->net = (int)(2 * label->ends[end] + end + 1);
    router->goal = box->rect;
    router->search++;
    g_array_set_size(router->buckets, 0);
    g_array_set_size(router->entries, 0);
    start(router, label, box->rank > label->rank);
    g_clear_pointer(&label->lines[end], g_array_unref);
    label->lines[end] = lay(router, search(router), faults);
}

static void mark_solid(Router *router, Rect rect)
{
    for (int y = rect.y - 1; y <= rect.y + rect.height; y++) {
        for (int x = rect.x - 1; x <= rect.x + rect.width; x++) {
            Tile *tile = &router->tiles[y * router->sketch->width + x];
            tile->solid |= holds(rect, x, y);
            tile->near_solid = true;
        }
    }
}

/* Short lines go first, as they have the least choice. */
static bool route_all(Router *router, GArray *faults, const SmProgress *progress, GError **error)
{
    const Sketch *sketch = router->sketch;
    for (int span = 0; span <= (int)sketch->shapes->len; span++) {
        for (size_t half = 2 * sketch->boxes; half < 2 * sketch->shapes->len; half++) {
            Shape *label = sketch_shape(sketch, half / 2);
            if (abs(sketch_shape(sketch, label->ends[half % 2])->rank - label->rank) != span)
                continue;
            if (!sm_progress(progress, "laying out", 0, error))
                return false;
            route(router, label, half % 2, faults);
        }
    }
    return true;
}

bool sketch_route(Sketch *sketch, GArray *faults, const SmProgress *progress, GError **error)
{
    const size_t cells = (size_t)sketch->width * (size_t)sketch->height;
    g_autofree Tile *tiles = g_new0(Tile, cells);
    g_autofree Pose *poses = g_new0(Pose, cells * HEADINGS);
    g_autoptr(GArray) buckets = g_array_new(false, true, sizeof(int));
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    Router router = {sketch, tiles, poses, .buckets = buckets, .entries = entries};
    g_free(sketch->links);
    sketch->links = g_new0(guint8, cells);
    for (size_t i = 0; i < sketch->shapes->len; i++)
        mark_solid(&router, sketch_shape(sketch, i)->rect);
    return route_all(&router, faults, progress, error);
}
