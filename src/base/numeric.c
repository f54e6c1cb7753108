#include "base/numeric.h"
#include <gsl/gsl_errno.h>

/* OpenBLAS's own header clashes with GSL's declarations of the same routines. */
void openblas_set_num_threads(int threads);

void sm_numeric_init(void)
{
    gsl_set_error_handler_off();
    openblas_set_num_threads(1);
}

gsl_rng *sm_random_new(size_t seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed + 1); /* GSL reads seed 0 as "the default seed" */
    return random;
}
