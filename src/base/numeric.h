#ifndef SM_NUMERIC_H
#define SM_NUMERIC_H
#include <glib.h>
#include <gsl/gsl_rng.h>
#include <stdbool.h>
#include <stdint.h>

/* Compiles a function once for each vector unit; the loader picks the version. */
#if defined(HAVE_TARGET_CLONES) && !defined(__SANITIZE_THREAD__)
#define SM_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define SM_VECTORISED
#endif

/* Call once, before any thread starts: GSL must not abort, and we thread above BLAS. */
void sm_numeric_init(void);

/* A generator that gives the same numbers everywhere for one seed. */
gsl_rng *sm_random_new(size_t seed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

/* -1, 0 or 1, for comparison functions. */
#define SM_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* A key of its own for each pair. Both halves reach the low bits, which are all that
 * g_int64_hash() looks at. */
static inline uint64_t sm_pair_key(uint32_t first, uint32_t second)
{
    const uint64_t mixed = ((uint64_t)first << 32 | second) * 0x9e3779b97f4a7c15;
    return mixed ^ mixed >> 32;
}

/* part / whole, and 0 for an empty whole. */
static inline double sm_share(size_t part, size_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}
#endif
