#include "cluster/eps.h"
#include "base/numeric.h"
#include <math.h>

static double steps_in(SmEpsRange range)
{
    return floor((range.high - range.low) / range.step + 1e-9); /* 0.3 / 0.1 is just under 3 */
}

bool sm_eps_range_check(SmEpsRange range, GError **error)
{
    if (!(range.low >= 0 && range.low <= range.high && isfinite(range.high) && range.step > 0))
        return sm_fail(error, SM_ERROR_USAGE, "eps needs 0 <= low <= high, and a step above 0");
    if (steps_in(range) >= (double)SM_MAX_EPS_VALUES)
        return sm_fail(error, SM_ERROR_USAGE, "that is over %zu values of eps; take a larger step",
                       SM_MAX_EPS_VALUES);
    return true;
}

size_t sm_eps_range_count(SmEpsRange range)
{
    return (size_t)steps_in(range) + 1;
}

double sm_eps_range_value(SmEpsRange range, size_t index)
{
    /* Rounded as it is shown, so that typing a listed eps gives the same clusters. */
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.10g", range.low + (double)index * range.step);
    return g_ascii_strtod(text, NULL);
}

static int descending(const void *a, const void *b)
{
    return SM_COMPARE(*(const double *)b, *(const double *)a);
}

/* The largest of 1, 2, 5, 10, 20, ... (and their tenths) that is at most value. */
static double round_down(double value)
{
    const double unit = pow(10, floor(log10(value))), digit = value / unit;
    return unit * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}

SmEpsRange sm_eps_suggest(const SmOptics *optics)
{
    enum { MOST_CLUSTERS = 150, WANTED_STEPS = 60 };
    /* A peak stands above its point's own core distance: below it, a new cluster starts there. */
    g_autofree double *peaks = g_new(double, optics->count + 1);
    size_t count = 0;
    for (size_t rank = 0; rank < optics->count; rank++)
        if (isfinite(optics->reachability[rank]) && optics->reachability[rank] > optics->core[rank])
            peaks[count++] = optics->reachability[rank];
    qsort(peaks, count, sizeof *peaks, descending);
    if (count == 0)
        return (SmEpsRange){0, 1, 0.1};

    /* From where the valleys break up into more states than anyone reads, to above every peak. */
    const double high = peaks[0], low = count > MOST_CLUSTERS ? peaks[MOST_CLUSTERS] : 0;
    const double step = round_down(MAX(high - low, high / 2) / WANTED_STEPS);
    const SmEpsRange multiples = {0, 0, step};
    return (SmEpsRange){sm_eps_range_value(multiples, (size_t)MAX(1, floor(low / step))),
                        sm_eps_range_value(multiples, (size_t)ceil(high / step)), step};
}
