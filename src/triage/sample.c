#include "triage/sample.h"
#include <gsl/gsl_randist.h>
#include <math.h>

SmSample sm_sample_new(size_t rows, size_t columns, size_t size_column)
{
    return (SmSample){rows, columns, g_new0(double, rows *columns), g_new0(bool, rows),
                      size_column};
}

void sm_sample_clear(SmSample *sample)
{
    g_free(sample->values);
    g_free(sample->faulty);
}

size_t sm_sample_count(const SmSample *sample, bool faulty)
{
    size_t count = 0;
    for (size_t row = 0; row < sample->rows; row++)
        count += sample->faulty[row] == faulty;
    return count;
}

typedef struct {
    double count, mean, squares;
} Moments;

/* Welford's method, which gives exactly no spread for a metric that does not vary. */
static void add_moment(Moments *moments, double value)
{
    if (isnan(value))
        return;
    const double step = value - moments->mean;
    moments->mean += step / ++moments->count;
    moments->squares += step * (value - moments->mean);
}

SmSample sm_sample_standardise(const SmSample *sample, const SmSample *reference)
{
    g_autofree Moments *moments = g_new0(Moments, sample->columns);
    for (size_t row = 0; row < reference->rows; row++)
        for (size_t i = 0; i < sample->columns; i++)
            add_moment(&moments[i], sm_sample_row(reference, row)[i]);
    SmSample result = sm_sample_new(sample->rows, sample->columns, sample->size_column);
    for (size_t row = 0; row < sample->rows; row++) {
        result.faulty[row] = sample->faulty[row];
        for (size_t i = 0; i < sample->columns; i++) {
            const double value = sm_sample_row(sample, row)[i];
            if (!isnan(value) && moments[i].squares > 0)
                sm_sample_row(&result, row)[i] =
                    (value - moments[i].mean) / sqrt(moments[i].squares / moments[i].count);
        }
    }
    return result;
}

double *sm_sample_deal(const SmSample *sample, gsl_rng *random)
{
    g_autofree size_t *order = g_new(size_t, sample->rows);
    for (size_t row = 0; row < sample->rows; row++)
        order[row] = row;
    gsl_ran_shuffle(random, order, sample->rows, sizeof *order);
    /* Each class has a row at place 0 and one at the very end, so no share lacks a class. */
    const double last = nextafter(1, 0);
    const size_t counts[] = {sm_sample_count(sample, false), sm_sample_count(sample, true)};
    size_t dealt[] = {0, 0};
    double *places = g_new(double, sample->rows);
    for (size_t i = 0; i < sample->rows; i++) {
        const bool faulty = sample->faulty[order[i]];
        places[order[i]] = last * sm_share(dealt[faulty]++, counts[faulty] - 1);
    }
    return places;
}

SmSample sm_sample_part(const SmSample *sample, const double *places, double low, double high,
                        bool inside)
{
    SmSample part = sm_sample_new(sample->rows, sample->columns, sample->size_column);
    part.rows = 0;
    for (size_t row = 0; row < sample->rows; row++) {
        if ((places[row] >= low && places[row] < high) != inside)
            continue;
        memcpy(sm_sample_row(&part, part.rows), sm_sample_row(sample, row),
               sample->columns * sizeof(double));
        part.faulty[part.rows++] = sample->faulty[row];
    }
    return part;
}
