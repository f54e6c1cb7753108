#include "chart.h"
#include <math.h>

enum { LABEL_WIDTH = 6 };

double scale_share(Scale scale, double value)
{
    if (scale.high <= scale.low)
        return 0.5;
    if (scale.logarithmic)
        return value > 0 ? log(value / scale.low) / log(scale.high / scale.low) : -1;
    return (value - scale.low) / (scale.high - scale.low);
}

double scale_value(Scale scale, double share)
{
    if (scale.logarithmic)
        return scale.low * pow(scale.high / scale.low, share);
    return scale.low + share * (scale.high - scale.low);
}

int chart_row(Area plot, Scale y, double value)
{
    const double share = scale_share(y, value);
    if (!(share >= 0))
        return plot.height;
    if (share > 1)
        return -1;
    return MAX(plot.height - 1 - (int)(share * plot.height), 0);
}

static void label_row(Area labels, int row, double value)
{
    char text[32];
    g_snprintf(text, sizeof text, fabs(value) >= 1000 && fabs(value) < 1e6 ? "%.0f" : "%.3g",
               value);
    if (strlen(text) > LABEL_WIDTH)
        g_snprintf(text, sizeof text, "%.0e", value);
    area_put(labels, LABEL_WIDTH - text_width(text), row, STYLE_FAINT, text);
    area_put(labels, LABEL_WIDTH, row, STYLE_FAINT, "┤");
}

/* The least of 1, 2 or 5 times a power of ten that is no less than value. */
static double round_up(double value)
{
    const double power = pow(10, floor(log10(value)));
    const double digit = value / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void label_rows(Area labels, Scale y)
{
    if (!(y.high > y.low) || !isfinite(y.high - y.low)) {
        label_row(labels, chart_row(labels, y, y.low), y.low);
        return;
    }
    const double step = round_up((y.high - y.low) / MAX(labels.height / 2, 2));
    double value = y.logarithmic ? round_up(y.low) : ceil(y.low / step) * step + 0.0;
    for (int tick = 0, last = INT_MAX; tick < 200 && value <= y.high + step * 1e-9; tick++) {
        const int row = chart_row(labels, y, MIN(value, y.high));
        if (row < last - y.logarithmic)
            label_row(labels, last = row, fabs(value) < step * 1e-9 ? 0 : value);
        value = y.logarithmic ? round_up(value * 1.5) : value + step;
    }
}

Area chart_axes(Area area, Scale y)
{
    Area axis = area_take_bottom(&area, 1);
    area_take_left(&axis, LABEL_WIDTH);
    area_fill(axis, STYLE_FAINT, "─");
    area_put(axis, 0, 0, STYLE_FAINT, "└");
    const Area labels = area_take_left(&area, LABEL_WIDTH + 1);
    for (int row = 0; row < labels.height; row++)
        area_put(labels, LABEL_WIDTH, row, STYLE_FAINT, "│");
    label_rows(labels, y);
    return area;
}

static double x_of(const Curve *curve, size_t index)
{
    return curve->x ? curve->x[index] : (double)index;
}

static Scale fit(const Chart *chart, bool vertical)
{
    Scale scale = {INFINITY, -INFINITY, false};
    for (const Curve *curve = chart->curves; curve < chart->curves + chart->count; curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            const double value = vertical ? curve->y[i] : x_of(curve, i);
            if (isfinite(value))
                scale = (Scale){MIN(scale.low, value), MAX(scale.high, value), false};
        }
    }
    return scale.low <= scale.high ? scale : (Scale){0, 1, false};
}

static int column_of(Area plot, Scale x, double value)
{
    const double share = scale_share(x, value);
    return (int)lround(CLAMP(share, 0, 1) * (plot.width - 1));
}

static void draw_curve(const Curve *curve, Area plot, Scale x, Scale y)
{
    for (size_t i = 0; i + 1 < curve->count; i++) {
        const int from = column_of(plot, x, x_of(curve, i));
        const int to = column_of(plot, x, x_of(curve, i + 1));
        const double rise = curve->y[i + 1] - curve->y[i];
        for (int column = from + 1; column < to && isfinite(rise); column++) {
            const double value = curve->y[i] + rise * (column - from) / (to - from);
            area_put(plot, column, chart_row(plot, y, value), curve->style, "·");
        }
    }
    for (size_t i = 0; i < curve->count; i++)
        area_put(plot, column_of(plot, x, x_of(curve, i)), chart_row(plot, y, curve->y[i]),
                 curve->style, curve->mark);
}

static void draw_legend(const Chart *chart, Area row, Scale x)
{
    area_take_left(&row, LABEL_WIDTH + 1);
    g_autofree char *last = g_strdup_printf(" %.6g", x.high);
    area_put(area_take_right(&row, text_width(last)), 0, 0, STYLE_FAINT, last);
    int column = area_print(row, 0, 0, STYLE_FAINT, "%.6g %s  ", x.low,
                            chart->x_title ? chart->x_title : "");
    for (const Curve *curve = chart->curves; curve < chart->curves + chart->count; curve++)
        if (curve->name)
            column = area_print(row, column, 0, curve->style, "%s %s  ", curve->mark, curve->name);
}

void chart_draw(const Chart *chart, Area area)
{
    const Scale x = fit(chart, false);
    const Scale y = chart->y.high > chart->y.low ? chart->y : fit(chart, true);
    draw_legend(chart, area_take_bottom(&area, !chart->bare), x);
    const Area plot = chart_axes(area, y);
    for (int row = 0; chart->has_cursor && row < plot.height; row++)
        area_put(plot, column_of(plot, x, chart->cursor), row, STYLE_ACCENT, "│");
    for (size_t i = 0; i < chart->count; i++)
        draw_curve(&chart->curves[i], plot, x, y);
}

void chart_bar(Area area, Style style, double share)
{
    area = area_take_top(&area, 1);
    const int filled = share > 0 ? (int)lround(MIN(share, 1) * area.width) : 0;
    area_fill(area_take_left(&area, filled), style, "█");
    area_fill(area, STYLE_FAINT, "░");
}
