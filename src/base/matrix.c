#include "base/matrix.h"

static gsl_matrix_float view(const float *values, size_t rows, size_t columns)
{
    return (gsl_matrix_float){
        .size1 = rows, .size2 = columns, .tda = columns, .data = (float *)values};
}

void sm_multiply(float scale, SmOperand a, SmOperand b, float keep, float *result)
{
    const gsl_matrix_float left = view(a.values, a.rows, a.columns);
    const gsl_matrix_float right = view(b.values, b.rows, b.columns);
    gsl_matrix_float product =
        view(result, a.transposed ? a.columns : a.rows, b.transposed ? b.rows : b.columns);
    gsl_blas_sgemm(a.transposed ? CblasTrans : CblasNoTrans,
                   b.transposed ? CblasTrans : CblasNoTrans, scale, &left, &right, keep, &product);
}
