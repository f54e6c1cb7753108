#include "model/plot.h"
#include "base/output.h"
#include "base/text.h"
#include <math.h>

enum { WIDTH = 1280, HEIGHT = 720, LEFT = 90, RIGHT = 1150, TOP = 70, BOTTOM = 650 };

typedef struct {
    const SmOptics *optics;
    SmEpsRange range;
    double eps;
    uint32_t *cluster; /* by rank */
    size_t cluster_count;
    double top; /* of the vertical axis */
} Plot;

static GString *plot_csv(const Plot *plot)
{
    const SmOptics *optics = plot->optics;
    GString *text = g_string_new("rank,point,weight,reachability,core_distance,cluster\n");
    for (size_t rank = 0; rank < optics->count; rank++) {
        g_string_append_printf(text, "%zu,%u,%u,%.9g,%.9g,", rank, optics->point[rank],
                               optics->weight[rank], optics->reachability[rank],
                               optics->core[rank]);
        if (plot->cluster[rank] != SM_OUTLIER)
            g_string_append_printf(text, "%u", plot->cluster[rank]);
        g_string_append_c(text, '\n');
    }
    return text;
}

static double axis_top(const Plot *plot)
{
    double top = fmax(plot->range.high, plot->eps);
    for (size_t rank = 0; rank < plot->optics->count; rank++)
        if (isfinite(plot->optics->reachability[rank]))
            top = fmax(top, plot->optics->reachability[rank]);
    return top > 1e-100 && top < 1e100 ? 1.05 * top : 1;
}

static double y_of(const Plot *plot, double reachability)
{
    return BOTTOM - (BOTTOM - TOP) * fmin(reachability / plot->top, 1);
}

static void append_label(GString *svg, double x, double y, const char *anchor, const char *label)
{
    g_string_append_printf(svg, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y,
                           anchor, label);
}

static void append_rule(GString *svg, double y, const char *style)
{
    g_string_append_printf(svg, "<path d=\"M%d %.1fH%d\" %s/>\n", LEFT, y, RIGHT, style);
}

static void append_axis(GString *svg, const Plot *plot)
{
    const double decade = pow(10, floor(log10(plot->top)));
    const double decades = plot->top / decade;
    const double step = decade * (decades < 2 ? 0.2 : decades < 5 ? 0.5 : 1);
    for (int tick = 0; tick * step <= plot->top; tick++) {
        g_autofree char *label = g_strdup_printf("%g", tick * step);
        append_rule(svg, y_of(plot, tick * step), "stroke=\"#ddd\"");
        append_label(svg, LEFT - 10, y_of(plot, tick * step) + 6, "end", label);
    }
    append_label(svg, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", "points in OPTICS order");
}

/* Okabe and Ito's colours, which colour-blind viewers can tell apart; grey for outliers. */
static const char *colour_of(uint32_t cluster)
{
    static const char *const colours[] = {"#0072b2", "#e69f00", "#009e73",
                                          "#cc79a7", "#56b4e9", "#d55e00"};
    return cluster == SM_OUTLIER ? "#888888" : colours[cluster % G_N_ELEMENTS(colours)];
}

/* One outline for each run of points in one cluster. */
static void append_bars(GString *svg, const Plot *plot)
{
    const SmOptics *optics = plot->optics;
    const double width = (double)(RIGHT - LEFT) / (double)MAX(optics->count, 1);
    for (size_t rank = 0; rank < optics->count;) {
        const uint32_t cluster = plot->cluster[rank];
        g_string_append_printf(svg, "<path fill=\"%s\" stroke=\"%s\" d=\"M%.2f %d",
                               colour_of(cluster), colour_of(cluster), LEFT + width * (double)rank,
                               BOTTOM);
        for (; rank < optics->count && plot->cluster[rank] == cluster; rank++)
            g_string_append_printf(svg, "V%.1fH%.2f", y_of(plot, optics->reachability[rank]),
                                   LEFT + width * (double)(rank + 1));
        g_string_append_printf(svg, "V%dZ\"/>\n", BOTTOM);
    }
}

static void append_level(GString *svg, const Plot *plot, const char *name, double value,
                         bool is_eps)
{
    const double y = y_of(plot, value);
    append_rule(svg, y,
                is_eps ? "stroke=\"black\" stroke-width=\"2\""
                       : "stroke=\"black\" stroke-dasharray=\"6 6\"");
    const bool is_crowded = !is_eps && !isnan(plot->eps) && fabs(y - y_of(plot, plot->eps)) < 18;
    g_autofree char *label = g_strdup_printf("%s %.3g", name, value);
    if (!is_crowded)
        append_label(svg, RIGHT + 10, y + 6, "start", label);
}

static GString *plot_svg(const Plot *plot)
{
    GString *svg = g_string_new(NULL);
    g_string_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
        "width=\"%d\" height=\"%d\" font-family=\"Helvetica, sans-serif\" font-size=\"18\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT);
    g_autofree char *points = sm_text_count(plot->optics->count, "point");
    g_autofree char *clusters = sm_text_count(plot->cluster_count, "cluster");
    g_autofree char *title =
        g_strdup_printf("Reachability: %s, min-points %zu%s%s", points, plot->optics->min_points,
                        isnan(plot->eps) ? "" : ", ", isnan(plot->eps) ? "" : clusters);
    append_label(svg, LEFT, TOP - 25, "start", title);
    append_axis(svg, plot);
    append_bars(svg, plot);
    if (plot->range.high > 0) {
        append_level(svg, plot, "low", plot->range.low, false);
        append_level(svg, plot, "high", plot->range.high, false);
    }
    if (!isnan(plot->eps))
        append_level(svg, plot, "eps", plot->eps, true);
    return g_string_append(svg, "</svg>\n");
}

bool sm_plot_save(const SmOptics *optics, SmEpsRange range, double eps, const char *path,
                  GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const bool as_svg = g_str_has_suffix(lower, ".svg");
    if (!as_svg && !g_str_has_suffix(lower, ".csv"))
        return sm_fail(error, SM_ERROR_USAGE, "%s: a plot's name must end in .svg or .csv", path);
    g_autofree uint32_t *cluster = g_new(uint32_t, optics->count);
    Plot plot = {.optics = optics, .range = range, .eps = eps, .cluster = cluster};
    for (size_t rank = 0; rank < optics->count; rank++)
        cluster[rank] = SM_OUTLIER;
    if (!isnan(eps))
        plot.cluster_count = sm_optics_clusters(optics, eps, cluster);
    plot.top = axis_top(&plot);
    g_autoptr(GString) text = as_svg ? plot_svg(&plot) : plot_csv(&plot);
    return sm_output_write(path, text->str, text->len, error);
}
