#include "base/matrix.h"
#include <string.h>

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
    if (keep == 0) /* BLAS clears it several times more slowly */
        memset(result, 0, product.size1 * product.size2 * sizeof *result);
    gsl_blas_sgemm(a.transposed ? CblasTrans : CblasNoTrans,
                   b.transposed ? CblasTrans : CblasNoTrans, scale, &left, &right,
                   keep == 0 ? 1 : keep, &product);
}
