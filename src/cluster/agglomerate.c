#include "cluster/agglomerate.h"
#include "base/numeric.h"

typedef struct {
    float *distances;
    double *sizes; /* 0 once an item has been merged into another */
    size_t count;
    SmLinkage linkage;
} Clusters;

/* Lance and Williams's update: the distance from other to the union of a and b. */
static double linked(const Clusters *all, size_t a, size_t b, size_t other)
{
    const double to_a = all->distances[a * all->count + other], size_a = all->sizes[a];
    const double to_b = all->distances[b * all->count + other], size_b = all->sizes[b];
    const double size = all->sizes[other];
    switch (all->linkage) {
    case SM_LINK_SINGLE:
        return MIN(to_a, to_b);
    case SM_LINK_COMPLETE:
        return MAX(to_a, to_b);
    case SM_LINK_AVERAGE:
        return (size_a * to_a + size_b * to_b) / (size_a + size_b);
    case SM_LINK_WARD:
        return ((size_a + size) * to_a + (size_b + size) * to_b -
                size * all->distances[a * all->count + b]) /
               (size_a + size_b + size);
    }
    g_assert_not_reached();
}

static void merge(Clusters *all, size_t kept, size_t gone)
{
    for (size_t other = 0; other < all->count; other++)
        if (all->sizes[other] > 0 && other != kept && other != gone)
            all->distances[kept * all->count + other] = all->distances[other * all->count + kept] =
                (float)linked(all, kept, gone, other);
    all->sizes[kept] += all->sizes[gone];
    all->sizes[gone] = 0;
}

/* A tie goes to preferred, which keeps the chain from running in a circle. */
static uint32_t nearest(const Clusters *all, uint32_t item, uint32_t preferred)
{
    const float *row = all->distances + item * all->count;
    uint32_t best = preferred;
    for (uint32_t other = 0; other < all->count; other++)
        if (all->sizes[other] > 0 && other != item && (best == item || row[other] < row[best]))
            best = other;
    return best;
}

static int by_distance(const void *a, const void *b)
{
    return SM_COMPARE(((const SmMerge *)a)->distance, ((const SmMerge *)b)->distance);
}

/* The nearest-neighbour chain: follow nearest neighbours until two are each other's. */
GArray *sm_agglomerate(float *distances, const uint32_t *weights, size_t count, SmLinkage linkage)
{
    g_autofree double *sizes = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = weights ? weights[i] : 1;
    Clusters all = {distances, sizes, count, linkage};
    GArray *merges = g_array_new(false, false, sizeof(SmMerge));
    g_autofree uint32_t *chain = g_new(uint32_t, count + 1);
    for (size_t length = 0; merges->len + 1 < count;) {
        if (length == 0)
            chain[length++] = 0; /* the lower item survives each merge, so 0 always does */
        const uint32_t last = chain[length - 1], before = length > 1 ? chain[length - 2] : last;
        const uint32_t next = nearest(&all, last, before);
        if (next != before) {
            chain[length++] = next;
            continue;
        }
        const SmMerge found = {MIN(last, next), MAX(last, next), distances[last * count + next]};
        g_array_append_val(merges, found);
        merge(&all, found.first, found.second);
        length -= 2;
    }
    g_array_sort(merges, by_distance);
    return merges;
}

static uint32_t root_of(uint32_t *parent, uint32_t item)
{
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

size_t sm_clusters_joined(const SmMerge *links, size_t link_count, size_t count, uint32_t *cluster)
{
    g_autofree uint32_t *parent = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parent[i] = i;
    for (size_t i = 0; i < link_count; i++) {
        const uint32_t a = root_of(parent, links[i].first), b = root_of(parent, links[i].second);
        parent[MAX(a, b)] = MIN(a, b);
    }
    uint32_t clusters = 0;
    for (uint32_t i = 0; i < count; i++)
        cluster[i] = root_of(parent, i) == i ? clusters++ : cluster[root_of(parent, i)];
    return clusters;
}

void sm_agglomerate_cut(const GArray *merges, size_t applied, uint32_t *cluster)
{
    sm_clusters_joined((const void *)merges->data, applied, merges->len + 1, cluster);
}
