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

double sm_squared_distance(SmMatrix points, size_t a, size_t b)
{
    const double *x = points.values + a * points.dimensions;
    const double *y = points.values + b * points.dimensions;
    double sum = 0;
    for (size_t i = 0; i < points.dimensions; i++)
        sum += (x[i] - y[i]) * (x[i] - y[i]);
    return sum;
}
