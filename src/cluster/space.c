#include "cluster/space.h"
#include "base/matrix.h"
#include "base/numeric.h"
#include <float.h>
#include <math.h>

SmSpace *sm_space_new(SmMatrix points)
{
    const size_t size = points.dimensions, total = points.count * size;
    g_autofree double *centre = g_new0(double, size);
    for (size_t i = 0; i < total; i++)
        centre[i % size] += points.values[i] / (double)points.count;
    double extent = 1e-150;
    for (size_t i = 0; i < total; i++)
        extent = MAX(extent, fabs(points.values[i] - centre[i % size]));

    SmSpace *space = g_new(SmSpace, 1);
    *space = (SmSpace){points.count, size, g_new(float, total), g_new(float, points.count),
                       1 / (extent * extent)};
    const double rounding = ((double)size + 16) * FLT_EPSILON;
    for (size_t row = 0; row < points.count; row++) {
        double norm = 0;
        for (size_t i = 0; i < size; i++) {
            const double value = (points.values[row * size + i] - centre[i]) / extent;
            space->values[row * size + i] = (float)value;
            norm += value * value;
        }
        space->norms[row] = (float)(norm * (1 - rounding) - 1e-30);
    }
    return space;
}

void sm_space_free(SmSpace *space)
{
    g_free(space->values);
    g_free(space->norms);
    g_free(space);
}

void sm_space_products(const SmSpace *space, SmTile rows, SmTile columns, float *products)
{
    const size_t size = space->dimensions;
    sm_multiply(-2, sm_rows(space->values + rows.first * size, rows.count, size),
                sm_transposed(space->values + columns.first * size, columns.count, size), 0,
                products);
}

float sm_space_rough(const SmSpace *space, double squared)
{
    return (float)(squared * space->scale) * (1 + 2 * FLT_EPSILON) + FLT_MIN;
}

float sm_space_slack(const SmSpace *space, size_t row, double squared)
{
    return squared > 0 ? space->norms[row] - sm_space_rough(space, squared) : INFINITY;
}

SM_VECTORISED static size_t scan(const float *first, const float *second, size_t at, size_t count,
                                 float limit)
{
    enum { STRIDE = 32 };
    for (; at + STRIDE <= count; at += STRIDE) {
        int found = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i++)
            found |= -(first[at + i] + second[at + i] < limit);
        if (found)
            break;
    }
    while (at < count && first[at] + second[at] >= limit)
        at++;
    return at;
}

size_t sm_first_below(const float *first, const float *second, size_t start, size_t count,
                      float limit)
{
    return scan(first, second, start, count, limit);
}

/* Summed in LANES parts, in an order that no instruction set changes. */
SM_VECTORISED static double sum_of_squares(const double *x, const double *y, size_t size)
{
    enum { LANES = 4 };
    double part[LANES] = {0};
    size_t at = 0;
    for (; at + LANES <= size; at += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            part[lane] += (x[at + lane] - y[at + lane]) * (x[at + lane] - y[at + lane]);
    double sum = (part[0] + part[1]) + (part[2] + part[3]);
    for (; at < size; at++)
        sum += (x[at] - y[at]) * (x[at] - y[at]);
    return sum;
}

double sm_squared_distance(SmMatrix points, size_t a, size_t b)
{
    const size_t size = points.dimensions;
    return sum_of_squares(points.values + a * size, points.values + b * size, size);
}

double sm_distance_of(double squared)
{
    return rint(sqrt(squared) * 1e15) / 1e15;
}
