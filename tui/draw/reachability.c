#include "reachability.h"
#include <math.h>

enum { MARGIN = 14 };

static size_t shown_count(const Plot *plot)
{
    return plot->count ? plot->count : plot->optics->count;
}

static size_t column_start(const Plot *plot, int width, int column)
{
    return plot->first + (size_t)column * shown_count(plot) / (size_t)MAX(width, 1);
}

static size_t column_end(const Plot *plot, int width, int column)
{
    return MAX(column_start(plot, width, column + 1), column_start(plot, width, column) + 1);
}

size_t plot_peak(const Plot *plot, int width, int column)
{
    size_t peak = column_start(plot, width, column);
    for (size_t rank = peak, end = column_end(plot, width, column); rank < end; rank++)
        if (plot->optics->reachability[rank] > plot->optics->reachability[peak])
            peak = rank;
    return peak;
}

int plot_column(const Plot *plot, int width, size_t rank)
{
    int column = 0;
    while (column < width - 1 && column_end(plot, width, column) <= rank)
        column++;
    return column;
}

void plot_put_cursor(Plot *plot, size_t rank)
{
    plot->cursor = MIN(rank, plot->optics->count - 1);
    plot->first = MIN(plot->first, plot->cursor);
    if (plot->cursor >= plot->first + shown_count(plot))
        plot->first = plot->cursor + 1 - shown_count(plot);
}

double plot_line_value(const Plot *plot, PlotLine line)
{
    const SmEpsRange range = plot->range;
    return (const double[]){plot->eps, range.low, range.high, range.low + range.step}[line];
}

char plot_cluster_letter(uint32_t cluster)
{
    return (char)((cluster % 52 < 26 ? 'A' : 'a') + cluster % 26);
}

static Scale scale_of(const Plot *plot)
{
    double highest = MAX(plot->range.high, plot->eps), lowest = INFINITY;
    for (size_t i = 0; i < shown_count(plot); i++) {
        const double value = plot->optics->reachability[plot->first + i];
        if (isfinite(value) && value > 0) {
            highest = MAX(highest, value);
            lowest = MIN(lowest, value);
        }
    }
    highest = highest > 0 ? highest * 1.04 : 1;
    if (!plot->logarithmic)
        return (Scale){0, highest, false};
    return (Scale){CLAMP(lowest, highest / 1000, highest / 10), highest, true};
}

bool plot_needs_log(const Plot *plot)
{
    const double floor = scale_of(plot).high / 12;
    size_t flat = 0;
    for (size_t rank = 0; rank < plot->optics->count; rank++)
        flat += plot->optics->reachability[rank] < floor;
    return flat > plot->optics->count * 9 / 10;
}

/* The cluster with most of the column's points. But one that ends here comes first if it began
 * here too, as no other column could name it. An outlier only if they all are. */
static uint32_t column_cluster(const Plot *plot, int width, int column, bool *has_outlier)
{
    const size_t start = column_start(plot, width, column), end = column_end(plot, width, column);
    const uint32_t *clusters = plot->clusters;
    uint32_t best = SM_OUTLIER;
    size_t best_claim = 0;
    for (size_t rank = start, next; rank < end; rank = next) {
        const uint32_t cluster = clusters[rank];
        for (next = rank; next < end && clusters[next] == cluster;)
            next++;
        *has_outlier |= cluster == SM_OUTLIER;
        const bool is_whole = (rank == 0 || clusters[rank - 1] != cluster) &&
                              (next == plot->optics->count || clusters[next] != cluster);
        const size_t claim = next - rank + (is_whole ? end - start : 0);
        if (cluster != SM_OUTLIER && claim > best_claim) {
            best_claim = claim;
            best = cluster;
        }
    }
    return best;
}

static void draw_bar(PlotFrame frame, int column, double value, Style style)
{
    const double share = isfinite(value) ? MAX(scale_share(frame.scale, value), 0) : 1;
    const int eighths = MAX((int)lround(share * frame.bars.height * 8), 1);
    for (int row = 0; row * 8 < eighths; row++)
        area_put(frame.bars, column, frame.bars.height - 1 - row, style,
                 glyph_of_eighths(eighths - row * 8));
    if (!isfinite(value))
        area_put(frame.bars, column, 0, style, "▲");
}

/* Below the bars come the axis, which marks columns with outliers, and the clusters' letters. */
static void draw_column(const Plot *plot, PlotFrame frame, Area below, int column)
{
    Style style = STYLE_PLAIN;
    if (plot->clusters) {
        bool has_outlier = false;
        const uint32_t cluster = column_cluster(plot, frame.bars.width, column, &has_outlier);
        const char letter[2] = {cluster == SM_OUTLIER ? '.' : plot_cluster_letter(cluster)};
        style = cluster == SM_OUTLIER ? STYLE_FAINT : style_of_series(cluster);
        area_put(below, column, 1, style, letter);
        if (has_outlier)
            area_put(below, column, 0, STYLE_FAINT, "×");
    }
    const size_t peak = plot_peak(plot, frame.bars.width, column);
    draw_bar(frame, column, plot->optics->reachability[peak], style);
}

int plot_line_row(PlotFrame frame, double value)
{
    const int row = chart_row(frame.bars, frame.scale, value);
    return MAX(MIN(row, frame.bars.height - 1), 0);
}

static void draw_line(PlotFrame frame, double value, Style style, const char *character)
{
    Area rows = frame.bars;
    area_take_top(&rows, plot_line_row(frame, value));
    area_fill(area_take_top(&rows, 1), style, character);
}

static Style line_style(const Plot *plot, PlotLine line)
{
    if (plot->interactive && plot->held == line)
        return STYLE_TITLE;
    return line == LINE_EPS ? STYLE_BOLD : STYLE_PLAIN;
}

/* Each value of the range gets a dotted line; if they would crowd the rows, only the first does. */
static void draw_lines(const Plot *plot, PlotFrame frame)
{
    const size_t values = plot->range.step > 0 ? sm_eps_range_count(plot->range) : 0;
    const int rows = plot_line_row(frame, plot->range.low) - plot_line_row(frame, plot->range.high);
    for (size_t i = 1; i < (values > (size_t)rows * 2 / 3 + 1 ? 2 : values); i++) {
        const int row = plot_line_row(frame, sm_eps_range_value(plot->range, i));
        for (int column = 1; column < frame.bars.width; column += 2)
            area_put(frame.bars, column, row, STYLE_FAINT, "·");
    }
    for (PlotLine line = LINE_LOW; values > 0 && line <= LINE_HIGH; line++)
        draw_line(frame, plot_line_value(plot, line), line_style(plot, line), "╌");
    if (plot->clusters)
        draw_line(frame, plot->eps, line_style(plot, LINE_EPS), "═");
}

/* A single value has no low, high or step to speak of, until the user picks up one of them. */
static bool has_range_to_label(const Plot *plot)
{
    return plot->range.step > 0 &&
           (plot->range.high > plot->range.low || (plot->interactive && plot->held != LINE_EPS));
}

/* Labels go beside their lines, from the highest down, and make way for each other. */
static void label_lines(const Plot *plot, PlotFrame frame, Area margin)
{
    static const char *const names[] = {"eps", "low", "high", "step"};
    PlotLine order[LINE_COUNT];
    int count = 0, row = -1;
    for (PlotLine line = 0; line < LINE_COUNT; line++) {
        if (line == LINE_EPS ? !plot->clusters : !has_range_to_label(plot))
            continue;
        int at = count++;
        for (; at > 0 && plot_line_value(plot, order[at - 1]) < plot_line_value(plot, line); at--)
            order[at] = order[at - 1];
        order[at] = line;
    }
    for (int i = 0; i < count; i++) {
        const PlotLine line = order[i];
        const double value = plot_line_value(plot, line);
        const int wanted = MAX(plot_line_row(frame, value), row + 1);
        row = MIN(wanted, margin.height - count + i);
        area_print(margin, 0, row, line_style(plot, line), "%s%s %.4g",
                   plot->interactive && plot->held == line ? "◀ " : "  ", names[line],
                   line == LINE_STEP ? plot->range.step : value);
    }
}

PlotFrame plot_draw(const Plot *plot, Area area)
{
    const Area margin = area_take_right(&area, plot->clusters || plot->range.step > 0 ? MARGIN : 0);
    const Area letters = area_take_bottom(&area, plot->clusters != NULL);
    PlotFrame frame = {.scale = scale_of(plot)};
    const Area bars = frame.bars = chart_axes(area, frame.scale);
    const Area below = {bars.canvas, bars.x, bars.y + bars.height, bars.width,
                        area.height - bars.height + letters.height};
    draw_lines(plot, frame);
    const int cursor = plot->interactive ? plot_column(plot, bars.width, plot->cursor) : -1;
    for (int row = 0; row < bars.height; row++)
        area_put(bars, cursor, row, STYLE_ACCENT, "│");
    for (int column = 0; column < bars.width && plot->optics->count > 0; column++)
        draw_column(plot, frame, below, column);
    area_put(below, cursor, 0, STYLE_TITLE, "▲");
    label_lines(plot, frame, margin);
    return frame;
}

char *plot_text(const Plot *plot, int width, int height)
{
    g_autofree Canvas *canvas = canvas_new(width, height);
    plot_draw(plot, canvas_area(canvas));
    return canvas_text(canvas);
}
