#include "trace/copies.h"
#include "base/numeric.h"
#include <gsl/gsl_cdf.h>
#include <math.h>

/* Words are hashed as polynomials, so that each with one event left out is a step away. */
static const size_t radix = 2654435761U;

static size_t hash_of(SmWord word)
{
    size_t hash = 0;
    for (size_t i = word.length; i-- > 0;)
        hash = hash * radix + word.events[i] + 1;
    return hash;
}

/* How often stray events would make this word out of traces that lack one of its events. */
static double expected_accidents(const SmTraces *traces, GHashTable *counts, SmWord word,
                                 double noise)
{
    const double even = sm_share(1, sm_events_count(sm_traces_events(traces)));
    double expected = 0;
    size_t without = hash_of((SmWord){word.events + 1, word.length - 1}), power = 1;
    for (size_t i = 0; i < word.length; i++, power *= radix) {
        const SmEvent event = word.events[i];
        const size_t sources =
            GPOINTER_TO_SIZE(g_hash_table_lookup(counts, GSIZE_TO_POINTER(without)));
        const double share =
            sm_share(sm_traces_occurrences(traces, event), sm_traces_total_length(traces));
        expected += (double)sources * noise * MAX(share, even);
        if (i + 1 < word.length)
            without += ((size_t)event - word.events[i + 1]) * power;
    }
    return expected;
}

bool *sm_confirmed_by_copies(const SmTraces *traces, double noise)
{
    const size_t groups = sm_traces_group_count(traces);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (size_t g = 0; g < groups; g++)
        g_hash_table_insert(counts, GSIZE_TO_POINTER(hash_of(sm_traces_group_word(traces, g))),
                            GSIZE_TO_POINTER(sm_traces_group(traces, g).count));

    /* One accident taken for sound spoils the model, and there are many places for one. */
    const double rarely = 1e-6;
    g_autofree bool *confirmed = g_new(bool, groups + 1);
    double alone = 0, sound = 0, damaged = 0;
    for (size_t g = 0; g < groups; g++) {
        const SmWord word = sm_traces_group_word(traces, g);
        const uint32_t count = sm_traces_group(traces, g).count;
        const double expected =
            count > 1 && word.length > 0 ? expected_accidents(traces, counts, word, noise) : 0;
        confirmed[g] =
            count > 1 && (expected == 0 || gsl_cdf_poisson_Q(count - 1, expected) < rarely);
        alone += count == 1;
        sound += confirmed[g] * count;
        damaged += count * (1 - pow(1 - noise, (double)word.length));
    }
    /* A damaged trace can leave its only copy alone too. */
    const double all = (double)sm_traces_count(traces);
    const bool fits = alone >= damaged / 8 && alone <= MIN(2 * damaged, all / 2) && sound > 0;
    return fits ? g_steal_pointer(&confirmed) : NULL;
}
