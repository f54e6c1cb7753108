#include "trace/selection.h"
#include "base/numeric.h"
#include "trace/pairs.h"
#include <gsl/gsl_randist.h>

typedef struct {
    uint32_t group, length;
} Variant;

static int by_length(const void *a, const void *b)
{
    return SM_COMPARE(((const Variant *)a)->length, ((const Variant *)b)->length);
}

static GArray *variants_of(const SmTraces *traces, const bool *eligible)
{
    GArray *variants = g_array_new(false, false, sizeof(Variant));
    for (uint32_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmWord word = sm_traces_group_word(traces, g);
        if (!eligible || eligible[g])
            g_array_append_vals(variants, &(Variant){g, (uint32_t)word.length}, 1);
    }
    return variants;
}

/* Marks covering traces until they hold enough events, counting none beyond longest. */
static size_t cover(const SmTraces *traces, GArray *variants, size_t enough, size_t longest,
                    bool *keep)
{
    g_array_sort(variants, by_length);
    g_autofree SmPairs *pairs = sm_pairs_new(sm_events_count(sm_traces_events(traces)));
    size_t taken = 0;
    for (size_t i = 0; i < variants->len && taken < enough; i++) {
        const Variant variant = g_array_index(variants, Variant, i);
        const size_t trace = sm_traces_group(traces, variant.group).first;
        keep[variant.group] = sm_pairs_add_word(pairs, sm_traces_word(traces, trace));
        taken += keep[variant.group] ? MIN(variant.length, longest) : 0;
    }
    return taken;
}

/* The greatest length to which the kept traces (all, without keep) can run within budget. */
static size_t fitting_length(const GArray *variants, const bool *keep, size_t budget)
{
    size_t low = 1, high = budget;
    while (low < high) {
        const size_t middle = (low + high + 1) / 2;
        size_t total = 0;
        for (size_t i = 0; i < variants->len && total <= budget; i++) {
            const Variant variant = g_array_index(variants, Variant, i);
            total += !keep || keep[variant.group] ? MIN(variant.length, middle) : 0;
        }
        if (total <= budget)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

SmTree *sm_select_covering(const SmTraces *traces, size_t budget)
{
    g_autoptr(GArray) variants = variants_of(traces, NULL);
    g_autofree bool *keep = g_new0(bool, variants->len);
    cover(traces, variants, SIZE_MAX, SIZE_MAX, keep);
    return sm_tree_new_cut(traces, keep, fitting_length(variants, keep, budget));
}

SmTree *sm_select_sample(const SmTraces *traces, const bool *eligible, size_t budget, size_t seed)
{
    g_autoptr(GArray) variants = variants_of(traces, eligible);
    size_t total = 0;
    for (size_t i = 0; i < variants->len; i++)
        total += g_array_index(variants, Variant, i).length;
    if (total <= budget)
        return sm_tree_new(traces, eligible);

    /* A few long traces must not crowd out all others. */
    const size_t longest = MAX(budget / 16, fitting_length(variants, NULL, budget));
    g_autofree bool *keep = g_new0(bool, sm_traces_group_count(traces));
    size_t taken = cover(traces, variants, budget / 2, longest, keep);
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    gsl_ran_shuffle(random, variants->data, variants->len, sizeof(Variant));
    for (size_t i = 0; i < variants->len && taken < budget; i++) {
        const Variant variant = g_array_index(variants, Variant, i);
        taken += keep[variant.group] ? 0 : MIN(variant.length, longest);
        keep[variant.group] = true;
    }
    return sm_tree_new_cut(traces, keep, longest);
}
