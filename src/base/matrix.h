#ifndef SM_MATRIX_H
#define SM_MATRIX_H
#include <gsl/gsl_blas.h>
#include <stdbool.h>

/* Dense rows of floats that someone else owns, seen as they are or transposed. */
typedef struct {
    const float *values;
    size_t rows, columns;
    bool transposed;
} SmOperand;

static inline SmOperand sm_rows(const float *values, size_t rows, size_t columns)
{
    return (SmOperand){values, rows, columns, false};
}

static inline SmOperand sm_transposed(const float *values, size_t rows, size_t columns)
{
    return (SmOperand){values, rows, columns, true};
}

/* result = scale * a * b + keep * result, through BLAS. */
void sm_multiply(float scale, SmOperand a, SmOperand b, float keep, float *result);
#endif
