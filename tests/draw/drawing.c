#include "draw/reachability.h"
#include "draw/sketch.h"
#include "support/support.h"
#include <locale.h>
#include <math.h>

Test(screen_draw, squeezing_hides_no_peak)
{
    enum { POINTS = 5000 };
    static double heights[POINTS];
    g_autoptr(gsl_rng) random = sm_random_new(1);
    const SmOptics optics = {.count = POINTS, .reachability = heights};
    glyphs_use_ascii(true);
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < POINTS; i++)
            heights[i] = 0.01;
        heights[round < 2 ? (size_t)round * (POINTS - 1) : gsl_rng_uniform_int(random, POINTS)] = 1;
        g_autofree char *text = plot_text(&(Plot){.optics = &optics}, 20 + round, 12);
        g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
        cr_assert(strchr(lines[1], '#') && strchr(lines[1], '#') == strrchr(lines[1], '#'), "%s",
                  text);
    }
}

Test(screen_draw, wide_characters_are_never_halved)
{
    cr_assert_not_null(setlocale(LC_CTYPE, "C.UTF-8"));
    g_autofree Canvas *canvas = canvas_new(5, 3);
    const Area area = canvas_area(canvas);
    area_put(area, 0, 0, STYLE_PLAIN, "一二三");
    area_put(area, 0, 1, STYLE_PLAIN, "一二x");
    area_put(area, 1, 1, STYLE_PLAIN, "ab");
    area_print(area, 0, 2, STYLE_PLAIN, "e\u0301\n");
    g_autofree char *text = canvas_text(canvas);
    cr_assert_str_eq(text, "一二\n ab x\ne\u0301…\n");
}

Test(screen_draw, wrapping_keeps_every_word_within_the_width)
{
    const char *text = "a long averyveryverylongword and some short ones";
    for (int width = 1; width < 60; width++) {
        g_autoptr(GPtrArray) lines = text_wrap(text, width);
        g_autoptr(GString) joined = g_string_new(NULL);
        for (size_t i = 0; i < lines->len; i++) {
            cr_assert_leq(text_width(lines->pdata[i]), width);
            g_string_append(joined, lines->pdata[i]);
        }
        g_string_replace(joined, " ", "", 0);
        cr_assert_str_eq(joined->str, "alongaveryveryverylongwordandsomeshortones");
    }
}

static bool within(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* It starts beside the label, goes from cell to cell through no shape, and ends in the box. */
static void check_line(const Sketch *sketch, const Shape *label, const GArray *line, SmState state)
{
    const Stitch *stitches = &g_array_index(line, Stitch, 0);
    const Rect rect = label->rect;
    cr_assert_geq(line->len, 2);
    cr_assert(within((Rect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2}, stitches->x,
                     stitches->y));
    for (size_t i = 0; i + 1 < line->len; i++) {
        cr_assert_eq(
            abs(stitches[i].x - stitches[i + 1].x) + abs(stitches[i].y - stitches[i + 1].y), 1);
        for (size_t j = 0; j < sketch->shapes->len; j++)
            cr_assert_not(within(sketch_shape(sketch, j)->rect, stitches[i].x, stitches[i].y));
    }
    const Stitch last = stitches[line->len - 1];
    cr_assert(within(sketch_find(sketch, state, state)->rect, last.x, last.y));
}

static void check_apart(const Sketch *sketch)
{
    for (size_t i = 0; i < sketch->shapes->len; i++) {
        for (size_t j = 0; j < i; j++) {
            const Rect a = sketch_shape(sketch, i)->rect, b = sketch_shape(sketch, j)->rect;
            cr_assert(a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height ||
                      b.y >= a.y + a.height);
        }
    }
}

Test(screen_draw, every_transition_has_an_arrow_between_its_boxes)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    for (size_t round = 0; round < 24; round++) {
        g_autoptr(SmAutomaton) automaton =
            test_random_automaton(random, 1 + round % 8, 3, round % 3);
        const SketchPlan plan = {automaton, .centre = SM_NO_STATE, .width = round % 2 ? 400 : 60,
                                 .height = round % 2 ? 20 : 200};
        g_autoptr(Sketch) sketch = sketch_new(&plan, NULL, NULL);
        cr_assert_eq(sketch->boxes, sm_automaton_size(automaton));
        check_apart(sketch);
        const SmEdges edges = sm_automaton_edges(automaton);
        for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
            const Shape *shape = sketch_find(sketch, edge->source, edge->target);
            cr_assert(shape && shape->captions->len > 0);
            for (size_t end = 0; edge->source != edge->target && end < 2; end++)
                check_line(sketch, shape, shape->lines[end], end ? edge->target : edge->source);
        }
    }
}

static bool cancel(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const SmProgressNote *note)
{
    return false;
}

Test(screen_draw, a_layout_of_minutes_is_cancelled)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(SmAutomaton) automaton = test_random_automaton(random, 150, 12, true);
    const SketchPlan plan = {automaton, .centre = SM_NO_STATE, .width = 80, .height = 24};
    g_autoptr(GError) error = NULL;
    cr_assert_null(sketch_new(&plan, &(SmProgress){cancel, NULL}, &error));
    cr_assert(g_error_matches(error, SM_ERROR, SM_ERROR_CANCELLED));
}
