/* Paints a sketch. */
#include "sketch.h"

/* From the least to the most prominent, which is painted last. */
typedef enum { FADED, ORDINARY, ON_PATH, SELECTED, WRONG, WEIGHTS } Weight;

static const Style styles[WEIGHTS] = {STYLE_FAINT, STYLE_PLAIN, STYLE_WARNING | STYLE_BOLD,
                                      STYLE_TITLE, STYLE_BAD | STYLE_BOLD};

typedef struct {
    const Sketch *sketch;
    const Emphasis *emphasis;
    Area area;
    int left, top;
} Brush;

static int put(const Brush *brush, int x, int y, Style style, const char *text)
{
    return area_put(brush->area, x - brush->left, y - brush->top, style, text) + brush->left;
}

static bool is_named(const Shape *shape, SmEvent event)
{
    for (size_t i = 0; i < shape->captions->len; i++)
        if (g_array_index(shape->captions, Caption, i).event == event)
            return true;
    return false;
}

/* A NULL caption stands for any of the shape's transitions. */
static bool shows(const Shape *shape, const Caption *caption, const SmEdge *edge)
{
    return edge && edge->source == shape->source && edge->target == shape->target &&
           (!caption || caption->event == edge->event ||
            (caption->event == SM_NO_EVENT && !is_named(shape, edge->event)));
}

static Weight weight_of(const Emphasis *emphasis, const Shape *shape, const Caption *caption)
{
    if (shows(shape, caption, emphasis->culprit))
        return WRONG;
    if (emphasis->selected.event != SM_NO_EVENT && shows(shape, caption, &emphasis->selected))
        return SELECTED;
    for (size_t i = 0; i < emphasis->path.count; i++)
        if (shows(shape, caption, &emphasis->path.items[i]))
            return ON_PATH;
    const Caption *commonest = caption ? caption : &g_array_index(shape->captions, Caption, 0);
    return commonest->count < emphasis->faint_below ? FADED : ORDINARY;
}

static const char *line_glyph(const Brush *brush, Stitch stitch, Weight weight)
{
    static const char *const heavy[16] = {
        [LINK_UP | LINK_DOWN] = "┃", [LINK_LEFT | LINK_RIGHT] = "━", [LINK_UP | LINK_RIGHT] = "┗",
        [LINK_UP | LINK_LEFT] = "┛", [LINK_DOWN | LINK_RIGHT] = "┏", [LINK_DOWN | LINK_LEFT] = "┓"};
    if (weight >= ON_PATH)
        return heavy[stitch.links];
    if (weight == FADED)
        return "·";
    return glyph_of_links(brush->sketch->links[stitch.y * brush->sketch->width + stitch.x]);
}

/* The line's last stitch lies in the box's border, and links to the side that it came from. */
static void paint_end(const Brush *brush, const Shape *label, size_t end, Weight weight)
{
    static const char *const marks[][3] = {[LINK_UP] = {"┴", "╧", "▼"},
                                           [LINK_RIGHT] = {"├", "╟", "◀"},
                                           [LINK_DOWN] = {"┬", "╤", "▲"},
                                           [LINK_LEFT] = {"┤", "╢", "▶"}};
    const GArray *line = label->lines[end];
    const Stitch border = g_array_index(line, Stitch, line->len - 1);
    const Stitch last = g_array_index(line, Stitch, line->len - 2);
    const bool doubled = sm_automaton_is_accepting(brush->sketch->automaton, label->source);
    if (end == 0)
        put(brush, border.x, border.y, styles[weight], marks[border.links][doubled]);
    else
        put(brush, last.x, last.y, styles[weight], marks[border.links][2]);
}

static void paint_caption(const Brush *brush, const Shape *shape, size_t index, int x, int y)
{
    const Caption *caption = &g_array_index(shape->captions, Caption, index);
    const Weight weight = weight_of(brush->emphasis, shape, caption);
    const Style style = styles[weight] | (weight >= SELECTED ? STYLE_REVERSE : 0) |
                        (weight == ON_PATH ? STYLE_UNDERLINE : 0);
    put(brush, x, y, style, caption->text);
    if (weight == WRONG) {
        put(brush, x - 1, y, styles[WRONG], "[");
        put(brush, x + text_width(caption->text), y, styles[WRONG], "]");
    }
    const char *count = strrchr(caption->text, ' ');
    if (weight == ORDINARY && caption->count && caption->event != SM_NO_EVENT)
        put(brush, x + text_width(caption->text) - text_width(count), y, STYLE_FAINT, count);
}

/* A line that meets a label from the side runs on to the text, which may be narrower. */
static void paint_lead(const Brush *brush, const Shape *label, Stitch first, Weight weight)
{
    const Rect rect = label->rect;
    const int from = first.x < rect.x ? rect.x : rect.x + rect.width / 2;
    const int to = first.x < rect.x ? rect.x + rect.width / 2 : rect.x + rect.width;
    const char *glyph = weight >= ON_PATH ? "━" : weight == FADED ? "·" : "─";
    for (int x = from; brush->sketch->sideways && x < to; x++)
        put(brush, x, first.y, styles[weight], glyph);
}

static void paint_arrow(const Brush *brush, const Shape *label, Weight weight)
{
    for (size_t end = 0; end < 2; end++) {
        const GArray *line = label->lines[end];
        for (size_t i = 0; i + 1 < line->len; i++) {
            const Stitch stitch = g_array_index(line, Stitch, i);
            put(brush, stitch.x, stitch.y, styles[weight], line_glyph(brush, stitch, weight));
        }
        if (line->len >= 2) {
            paint_lead(brush, label, g_array_index(line, Stitch, 0), weight);
            paint_end(brush, label, end, weight);
        }
    }
    for (size_t i = 0; i < label->captions->len; i++) {
        const int spare =
            label->rect.width - text_width(g_array_index(label->captions, Caption, i).text);
        paint_caption(brush, label, i, label->rect.x + spare / 2, label->rect.y + (int)i);
    }
}

static void paint_border(const Brush *brush, Rect rect, Style style, bool doubled)
{
    static const char *const pieces[2][9] = {{"┌", "─", "┐", "│", " ", "│", "└", "─", "┘"},
                                             {"╔", "═", "╗", "║", " ", "║", "╚", "═", "╝"}};
    for (int y = 0; y < rect.height; y++) {
        const int row = (y > 0) + (y == rect.height - 1);
        for (int x = 0; x < rect.width; x++)
            put(brush, rect.x + x, rect.y + y, style,
                pieces[doubled][3 * row + (x > 0) + (x == rect.width - 1)]);
    }
}

static void paint_box(const Brush *brush, const Shape *box)
{
    const SmAutomaton *automaton = brush->sketch->automaton;
    const Rect rect = box->rect;
    const bool chosen = shows(box, NULL, &brush->emphasis->selected);
    const bool lit = brush->emphasis->lit && brush->emphasis->lit[box->source];
    const Style style = chosen ? STYLE_TITLE : lit ? styles[ON_PATH] : STYLE_PLAIN;
    paint_border(brush, rect, style, sm_automaton_is_accepting(automaton, box->source));
    int x = rect.x + 2;
    if (sm_automaton_is_start(automaton, box->source))
        x = put(brush, x, rect.y + 1, style, "▶ ");
    g_autofree char *name =
        text_shorten(sm_automaton_state_name(automaton, box->source), rect.x + rect.width - 2 - x);
    put(brush, x, rect.y + 1, style | STYLE_BOLD | (chosen || lit ? STYLE_REVERSE : 0), name);
    if (chosen || lit)
        put(brush, rect.x + 1, rect.y + 1, style, "●");
    if (box->captions->len > 0)
        put(brush, rect.x + 2, rect.y + 2, STYLE_FAINT, "↺");
    for (size_t i = 0; i < box->captions->len; i++) {
        const Caption *caption = &g_array_index(box->captions, Caption, i);
        paint_caption(brush, box, i, rect.x + 4 + caption->column, rect.y + 2 + caption->row);
    }
}

void sketch_paint(const Sketch *sketch, const Emphasis *emphasis, Area area, int left, int top)
{
    const Brush brush = {sketch, emphasis, area, left, top};
    for (size_t i = 0; i < sketch->boxes; i++)
        paint_box(&brush, sketch_shape(sketch, i));
    for (Weight weight = 0; weight < WEIGHTS; weight++)
        for (size_t i = sketch->boxes; i < sketch->shapes->len; i++)
            if (weight_of(emphasis, sketch_shape(sketch, i), NULL) == weight)
                paint_arrow(&brush, sketch_shape(sketch, i), weight);
}
