#include "candidates.h"
#include "draw/chart.h"
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { EPS, PRECISION, RECALL, F, REFERENCE, LENGTH, SERIES };

/* Each row of the table gives a point at either end of its interval. */
static size_t gather(const Candidates *state, double *series[SERIES])
{
    size_t count = 0;
    for (size_t i = 0; i < 2 * state->snapshot->candidates->len; i++) {
        const SmCandidate *candidate = candidates_at(state, i / 2);
        const SmRated *rated = &candidate->rated;
        const double values[SERIES] = {i % 2 ? candidate->last_eps : candidate->eps,
                                       100 * rated->estimated.precision,
                                       100 * rated->estimated.recall,
                                       100 * rated->estimated.f,
                                       100 * rated->reference.f,
                                       rated->length};
        for (size_t s = 0; s < SERIES; s++)
            series[s][count] = values[s];
        count += isnan(candidate->eps) ? 0U : 1U;
    }
    return count;
}

/* Onto the span from the lowest score to 100, so that both fit one chart. */
static void rescale(double *lengths, size_t count, const double *scores)
{
    const Scale from = {gsl_stats_min(lengths, 1, count), gsl_stats_max(lengths, 1, count), false};
    const Scale to = {fmin(gsl_stats_min(scores, 1, count), 90), 100, false};
    for (size_t i = 0; i < count; i++)
        lengths[i] = scale_value(to, scale_share(from, lengths[i]));
}

void candidates_chart(const Candidates *state, Area area)
{
    const size_t room = 2 * state->snapshot->candidates->len;
    g_autofree double *values = g_new(double, SERIES *room);
    double *series[SERIES];
    for (size_t s = 0; s < SERIES; s++)
        series[s] = values + s * room;
    const size_t count = gather(state, series);
    const bool referenced = state->snapshot->request->reference;
    const Curve curves[] = {
        {NULL, "L", STYLE_ACCENT, series[EPS], series[LENGTH], count},
        {NULL, "R", style_of_series(4), series[EPS], series[RECALL], count},
        {NULL, "P", style_of_series(3), series[EPS], series[PRECISION], count},
        {NULL, "F", style_of_series(2), series[EPS], series[F], count},
        {NULL, "*", style_of_series(1), series[EPS], series[REFERENCE], count},
    };
    const double eps = candidates_at(state, state->cursor.row)->eps;
    Chart chart = {curves + 1, 4, .x_title = "eps", .has_cursor = !isnan(eps), .cursor = eps};
    const bool has_length = count > 0 && !isnan(series[LENGTH][0]);
    Area below = area_take_bottom(&area, has_length && area.height >= 14 ? area.height / 2 + 1 : 0);
    const bool shared = has_length && below.height == 0;
    if (shared) {
        rescale(series[LENGTH], count, series[F]);
        chart = (Chart){curves, 5, .x_title = "eps", .has_cursor = !isnan(eps), .cursor = eps};
    }
    chart.bare = below.height > 0;
    area_heading(&area, "Precision Recall F%s%s", shared ? " Length" : "",
                 referenced ? " *ref. F" : "");
    if (count > 0)
        chart_draw(&chart, area);
    area_heading(&below, "length: shorter is better");
    chart_draw(&(Chart){curves, 1, .x_title = "eps", .has_cursor = chart.has_cursor, .cursor = eps},
               below);
}
