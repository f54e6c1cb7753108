#include "alike/likeness.h"
#include <float.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
    GArray *holders; /* of uint32_t: the sets that have it, ascending */
    uint32_t latest; /* the last of them */
    float square;    /* of its weight */
} Trait;

struct SmLikeness {
    GHashTable *traits;
    GPtrArray *sets; /* each an array of Trait */
    float *lengths;
};

static void free_trait(void *trait)
{
    g_array_unref(((Trait *)trait)->holders);
    g_free(trait);
}

void sm_likeness_add(SmLikeness *likeness, const GArray *hashes)
{
    const uint32_t index = likeness->sets->len;
    GPtrArray *set = g_ptr_array_new();
    for (size_t i = 0; i < hashes->len; i++) {
        void *key = GUINT_TO_POINTER(g_array_index(hashes, uint32_t, i));
        Trait *trait = g_hash_table_lookup(likeness->traits, key);
        if (!trait) {
            trait = g_new(Trait, 1);
            trait->holders = g_array_new(false, false, sizeof(uint32_t));
            g_hash_table_insert(likeness->traits, key, trait);
        } else if (trait->latest == index) {
            continue;
        }
        trait->latest = index;
        g_array_append_val(trait->holders, index);
        g_ptr_array_add(set, trait);
    }
    g_ptr_array_add(likeness->sets, set);
}

SmLikeness *sm_likeness_new(void)
{
    SmLikeness *likeness = g_new0(SmLikeness, 1);
    likeness->traits = g_hash_table_new_full(NULL, NULL, NULL, free_trait);
    likeness->sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    return likeness;
}

void sm_likeness_weigh(SmLikeness *likeness)
{
    const size_t count = likeness->sets->len;
    GHashTableIter traits;
    g_hash_table_iter_init(&traits, likeness->traits);
    for (Trait *trait; g_hash_table_iter_next(&traits, NULL, (void **)&trait);) {
        const float weight = log1pf((float)count / (float)trait->holders->len);
        trait->square = weight * weight;
    }
    likeness->lengths = g_new(float, count);
    for (size_t i = 0; i < count; i++) {
        const GPtrArray *set = likeness->sets->pdata[i];
        float squares = FLT_MIN; /* an empty set is like nothing */
        for (size_t k = 0; k < set->len; k++)
            squares += ((const Trait *)set->pdata[k])->square;
        likeness->lengths[i] = sqrtf(squares);
    }
}

void sm_likeness_free(SmLikeness *likeness)
{
    if (!likeness)
        return;
    g_hash_table_unref(likeness->traits);
    g_ptr_array_unref(likeness->sets);
    g_free(likeness->lengths);
    g_free(likeness);
}

static const uint32_t *first_holder_from(const Trait *trait, size_t set)
{
    const uint32_t *holders = &g_array_index(trait->holders, uint32_t, 0);
    size_t low = 0, high = trait->holders->len;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (holders[middle] < set)
            low = middle + 1;
        else
            high = middle;
    }
    return holders + low;
}

float *sm_likeness_row(const SmLikeness *likeness, size_t set, size_t first, size_t end)
{
    float *row = g_new0(float, end - first);
    const GPtrArray *traits = likeness->sets->pdata[set];
    for (size_t i = 0; i < traits->len; i++) {
        const Trait *trait = traits->pdata[i];
        const float square = trait->square;
        const uint32_t *stop = first_holder_from(trait, end);
        for (const uint32_t *holder = first_holder_from(trait, first); holder < stop; holder++)
            row[*holder - first] += square;
    }
    for (size_t other = first; other < end; other++)
        row[other - first] =
            MIN(1, row[other - first] / (likeness->lengths[set] * likeness->lengths[other]));
    return row;
}
