#ifndef SM_PAIRS_H
#define SM_PAIRS_H
#include "trace/traces.h"

/* A set of pairs of adjacent symbols. The symbol after the last event is the start when it comes
 * first, and the end when it comes second. Free with g_free(). */
typedef struct {
    size_t symbols, row_words;
    uint64_t bits[];
} SmPairs;

SmPairs *sm_pairs_new(size_t events);
SmPairs *sm_pairs_of_traces(const SmTraces *traces); /* of the positive ones */

static inline bool sm_pairs_has(const SmPairs *pairs, size_t first, size_t second)
{
    return pairs->bits[first * pairs->row_words + second / 64] >> second % 64 & 1;
}

/* Returns whether the pair is new. */
static inline bool sm_pairs_add(SmPairs *pairs, size_t first, size_t second)
{
    const bool known = sm_pairs_has(pairs, first, second);
    pairs->bits[first * pairs->row_words + second / 64] |= UINT64_C(1) << second % 64;
    return !known;
}

/* Adds all pairs of a trace, and returns whether any was new. */
bool sm_pairs_add_word(SmPairs *pairs, SmWord word);
#endif
