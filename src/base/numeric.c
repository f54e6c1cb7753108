#include "base/numeric.h"
#include <gsl/gsl_errno.h>

/* OpenBLAS's own header clashes with GSL's declarations of the same routines. */
void openblas_set_num_threads(int threads);

int blas_thread_shutdown_(void) __attribute__((weak)); /* only its threaded builds have this */

void sm_numeric_init(void)
{
    gsl_set_error_handler_off();
    openblas_set_num_threads(1);
    /* Its idle workers would otherwise spin for the first tenth of a second. */
    if (blas_thread_shutdown_)
        blas_thread_shutdown_();
}

gsl_rng *sm_random_new(size_t seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed + 1); /* GSL reads seed 0 as "the default seed" */
    return random;
}
