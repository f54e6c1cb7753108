#include "diagram.h"
#include "base/numeric.h"

typedef struct {
    size_t states, arrows;
} Bound;

static const Bound readable = {30, 60}, feasible = {80, 200};
enum { MOST_NEIGHBOURS = 12, MOST_ON_PATH = 12 };

static bool exceeds(const SmAutomaton *automaton, Bound bound)
{
    const size_t size = sm_automaton_size(automaton);
    if (size > bound.states)
        return true;
    g_autofree bool *joined = g_new0(bool, size *size);
    const SmEdges edges = sm_automaton_edges(automaton);
    size_t arrows = 0;
    for (size_t i = 0; i < edges.count; i++) {
        const SmEdge *edge = &edges.items[i];
        arrows += edge->source != edge->target && !joined[edge->source * size + edge->target];
        joined[edge->source * size + edge->target] = true;
    }
    return arrows > bound.arrows;
}

bool diagram_is_large(const SmAutomaton *automaton)
{
    return exceeds(automaton, readable);
}

bool diagram_overflows(const SmAutomaton *automaton, Area area)
{
    enum { CELLS_A_STATE = 600, FEW = 7 };
    const size_t states = (size_t)MAX(area.width * area.height / CELLS_A_STATE, FEW);
    return exceeds(automaton, (Bound){states, 3 * states}) || diagram_is_large(automaton);
}

Showing diagram_showing(const SmAutomaton *automaton)
{
    SmState start = 0;
    while (start < sm_automaton_size(automaton) && !sm_automaton_is_start(automaton, start))
        start++;
    start = start < sm_automaton_size(automaton) ? start : 0;
    return (Showing){
        automaton, {.selected = {.source = SM_NO_STATE}}, .follow = {start, start, SM_NO_EVENT, 0}};
}

Showing diagram_showing_run(const SmAutomaton *automaton, SmEdges run)
{
    Showing showing = diagram_showing(automaton);
    if (run.count > 0)
        showing.follow.source = showing.follow.target = run.items[run.count - 1].target;
    showing.emphasis.selected = showing.follow;
    showing.emphasis.path = run;
    return showing;
}

typedef struct {
    Diagram *diagram; /* for the drawing thread alone */
    SketchPlan plan;  /* owns its automaton, its states shown and its stressed transitions */
    Sketch *sketch;
} Layout;

static void layout_free(void *data)
{
    Layout *layout = data;
    sm_automaton_unref((SmAutomaton *)layout->plan.automaton);
    g_free((void *)layout->plan.shown);
    g_free((void *)layout->plan.stressed.items);
    g_clear_pointer(&layout->sketch, sketch_free);
    g_free(layout);
}

static bool lay_out(void *data, const SmProgress *progress, GError **error)
{
    Layout *layout = data;
    layout->sketch = sketch_new(&layout->plan, progress, error);
    return layout->sketch != NULL;
}

static void take_sketch(G_GNUC_UNUSED Workbench *workbench, void *data, const GError *error)
{
    Layout *layout = data;
    Diagram *diagram = layout->diagram;
    g_clear_pointer(&diagram->sketch, sketch_free);
    diagram->sketch = g_steal_pointer(&layout->sketch);
    const bool cancelled = g_error_matches(error, SM_ERROR, SM_ERROR_CANCELLED);
    diagram->failure =
        error ? g_strdup(cancelled ? "cancelled; J tries again" : error->message) : NULL;
    diagram->must_follow = true;
}

static void show_neighbours(const SmAutomaton *automaton, SmState centre, bool *shown)
{
    const SmEdges edges = sm_automaton_edges(automaton);
    shown[centre] = true;
    for (int count = 0; count < MOST_NEIGHBOURS; count++) {
        const SmEdge *best = NULL;
        for (size_t i = 0; i < edges.count; i++) {
            const SmEdge *edge = &edges.items[i];
            if ((edge->source == centre || edge->target == centre) &&
                shown[edge->source] != shown[edge->target] && (!best || edge->count > best->count))
                best = edge;
        }
        if (best)
            shown[best->source] = shown[best->target] = true;
    }
}

/* The end of a long path, as that is where it goes wrong. */
static void show_path(const Showing *showing, bool *shown)
{
    const SmEdges path = showing->emphasis.path;
    const size_t last = showing->emphasis.culprit
                            ? (size_t)(showing->emphasis.culprit - path.items) + 1
                            : path.count;
    for (size_t i = last - MIN(last, MOST_ON_PATH - 1); i < last; i++)
        shown[path.items[i].source] = shown[path.items[i].target] = true;
}

static void start_layout(Diagram *diagram, Workbench *workbench, const Showing *showing,
                         SketchPlan plan, bool in_part)
{
    const size_t size = sm_automaton_size(showing->automaton);
    bool *shown = in_part ? g_new0(bool, size) : NULL;
    if (plan.centre != SM_NO_STATE)
        show_neighbours(showing->automaton, plan.centre, shown);
    else if (in_part)
        show_path(showing, shown);
    plan.automaton = sm_automaton_ref(showing->automaton);
    plan.shown = shown;
    plan.stressed.count = showing->emphasis.path.count;
    plan.stressed.items =
        g_memdup2(showing->emphasis.path.items, plan.stressed.count * sizeof(SmEdge));
    diagram->job = (Job){"laying out", lay_out, take_sketch, layout_free, false};
    g_clear_pointer(&diagram->failure, g_free);
    job_start(workbench, &diagram->job, g_memdup2(&(Layout){diagram, plan, NULL}, sizeof(Layout)));
}

static void keep_up(Diagram *diagram, Workbench *workbench, const Showing *showing, Area area)
{
    const SmEdges path = showing->emphasis.path;
    const bool in_part = sm_automaton_size(showing->automaton) > showing->follow.source &&
                         (showing->neighbours_only ||
                          (path.count > 0 && diagram_overflows(showing->automaton, area)) ||
                          exceeds(showing->automaton, showing->whole ? feasible : readable));
    const bool by_path = path.count > 0 && !showing->neighbours_only;
    const SketchPlan plan = {.centre = in_part && !by_path ? showing->follow.source : SM_NO_STATE,
                             .width = area.width,
                             .height = area.height};
    g_autoptr(GString) request = g_string_new(NULL);
    g_string_printf(request, "%d %u %d %d %d", in_part, plan.centre, area.width / 8,
                    area.height / 4, glyphs_are_ascii());
    for (size_t i = 0; i < path.count; i++)
        g_string_append_printf(request, " %u-%u", path.items[i].source, path.items[i].event);
    if (diagram->automaton == showing->automaton && strcmp(diagram->request, request->str) == 0)
        return;
    g_clear_pointer(&diagram->automaton, sm_automaton_unref);
    g_free(diagram->request);
    diagram->automaton = sm_automaton_ref(showing->automaton);
    diagram->request = g_strdup(request->str);
    start_layout(diagram, workbench, showing, plan, in_part);
}

/* Where the window starts along one axis: centred on a small drawing, and within a large one. */
static int settle(int start, int window, int first, int length)
{
    if (length <= window)
        return first - (window - length) / 2;
    return CLAMP(start, first, first + length - window);
}

static void follow(Diagram *diagram, SmEdge wanted)
{
    const bool moved =
        wanted.source != diagram->followed.source || wanted.target != diagram->followed.target;
    const Shape *shape = sketch_find(diagram->sketch, wanted.source, wanted.target);
    if (shape && (moved || diagram->must_follow)) {
        const Rect rect = shape->rect;
        const Area area = diagram->area;
        if (diagram->must_follow || rect.x < diagram->left + 2 ||
            rect.x + rect.width > diagram->left + area.width - 2)
            diagram->left = rect.x + (rect.width - area.width) / 2;
        if (diagram->must_follow || rect.y < diagram->top + 1 ||
            rect.y + rect.height > diagram->top + area.height - 1)
            diagram->top = rect.y + (rect.height - area.height) / 2;
    }
    diagram->followed = wanted;
    diagram->must_follow = false;
}

static void draw_hints(const Diagram *diagram, Area area)
{
    const Rect bounds = diagram->sketch->bounds;
    g_autoptr(GString) hint = g_string_new(NULL);
    const size_t size = sm_automaton_size(diagram->sketch->automaton);
    if (diagram->sketch->boxes < size)
        g_string_printf(hint, " %zu of %zu states", diagram->sketch->boxes, size);
    const bool beyond[] = {diagram->left > bounds.x, diagram->top > bounds.y,
                           diagram->top + area.height < bounds.y + bounds.height,
                           diagram->left + area.width < bounds.x + bounds.width};
    if (beyond[0] || beyond[1] || beyond[2] || beyond[3])
        g_string_append_printf(hint, "%s %s%s%s%s", hint->len ? "; HJKL" : " HJKL scroll",
                               beyond[0] ? "◀" : "", beyond[1] ? "▲" : "", beyond[2] ? "▼" : "",
                               beyond[3] ? "▶" : "");
    area_put(area, area.width - text_width(hint->str), area.height - 1, STYLE_ACCENT, hint->str);
}

void diagram_draw(Diagram *diagram, Workbench *workbench, const Showing *showing, Area area)
{
    diagram->area = area;
    if (area.width == 0 || area.height == 0)
        return;
    keep_up(diagram, workbench, showing, area);
    const Sketch *sketch = diagram->sketch;
    if (!sketch || sketch->boxes == 0) {
        area_say(&area, STYLE_FAINT, "%s%s", diagram->failure ? "No drawing: " : "",
                 diagram->failure ? diagram->failure
                 : sketch         ? "This automaton has no states: it accepts nothing."
                                  : "laying out…");
        return;
    }
    /* An earlier drawing stays until the new one is ready, which saves a flicker. */
    const bool current = sketch->automaton == showing->automaton;
    if (current)
        follow(diagram, showing->follow);
    diagram->left = settle(diagram->left, area.width, sketch->bounds.x, sketch->bounds.width);
    diagram->top = settle(diagram->top, area.height, sketch->bounds.y, sketch->bounds.height);
    const Emphasis none = {.selected = {.source = SM_NO_STATE}};
    sketch_paint(sketch, current ? &showing->emphasis : &none, area, diagram->left, diagram->top);
    draw_hints(diagram, area);
}

void diagram_scroll(Diagram *diagram, Motion motion)
{
    enum { FAR = 100000 };
    if (diagram->failure)
        g_clear_pointer(&diagram->automaton, sm_automaton_unref);
    const int page = MAX(diagram->area.height - 2, 1);
    const int down[] = {[MOVE_UP] = -2,          [MOVE_DOWN] = 2,     [MOVE_PAGE_UP] = -page,
                        [MOVE_PAGE_DOWN] = page, [MOVE_FIRST] = -FAR, [MOVE_LAST] = FAR};
    const int right = motion == MOVE_LEFT ? -8 : motion == MOVE_RIGHT ? 8 : 0;
    diagram->top = CLAMP(diagram->top + down[motion], -FAR, FAR);
    diagram->left = CLAMP(diagram->left + right, -FAR, FAR);
}

const Shape *diagram_shape_at(const Diagram *diagram, int x, int y)
{
    const Sketch *sketch = diagram->sketch;
    if (!sketch || sketch->automaton != diagram->automaton || !area_contains(diagram->area, x, y))
        return NULL;
    for (size_t i = 0; i < sketch->shapes->len; i++) {
        const Rect rect = sketch_shape(sketch, i)->rect;
        if (area_contains((Area){NULL, rect.x, rect.y, rect.width, rect.height},
                          x - diagram->area.x + diagram->left, y - diagram->area.y + diagram->top))
            return sketch_shape(sketch, i);
    }
    return NULL;
}

void diagram_clear(Diagram *diagram)
{
    g_clear_pointer(&diagram->automaton, sm_automaton_unref);
    g_clear_pointer(&diagram->sketch, sketch_free);
    g_free(diagram->request);
    g_free(diagram->failure);
}
