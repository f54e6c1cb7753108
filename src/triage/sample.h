#ifndef SM_TRIAGE_SAMPLE_H
#define SM_TRIAGE_SAMPLE_H
#include "base/numeric.h"

/* Modules as a classifier sees them: a row of metrics each, and whether they are faulty. */
typedef struct {
    size_t rows, columns;
    double *values; /* row by row; NAN where one is missing */
    bool *faulty;
    size_t size_column; /* or SM_NO_METRIC */
} SmSample;

SmSample sm_sample_new(size_t rows, size_t columns, size_t size_column); /* all zeros */
void sm_sample_clear(SmSample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmSample, sm_sample_clear)

static inline double *sm_sample_row(const SmSample *sample, size_t row)
{
    return &sample->values[row * sample->columns];
}

size_t sm_sample_count(const SmSample *sample, bool faulty);

/* A copy in which each metric has mean 0 and deviation 1 in the reference's rows. Missing values,
 * and metrics that do not vary there, become 0. */
SmSample sm_sample_standardise(const SmSample *sample, const SmSample *reference);

/* A random place from 0 up to 1 for each row, spread evenly within each class, so that any range
 * of places holds both classes in proportion. Free with g_free(). */
double *sm_sample_deal(const SmSample *sample, gsl_rng *random);

/* The rows whose places are from low up to high, or else all the others. */
SmSample sm_sample_part(const SmSample *sample, const double *places, double low, double high,
                        bool inside);
#endif
