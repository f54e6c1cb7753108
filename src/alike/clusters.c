/* Under any linkage, two clusters merge only if some pair between them reaches the threshold.
 * So each island of such pairs is clustered alone, on a small matrix. */
#include "alike/clusters.h"

enum { LARGEST_ISLAND = 16000 };
static const double tie_breaker = 1e-4; /* small classes often agree in all their operations */

typedef struct {
    const SmAlike *alike;
    const uint32_t *islands, *places; /* for each member: its island, and its place in that */
} Map;

static float distance_of(const SmPair *pair)
{
    return (float)(1 - sm_mechanism_score(pair->shares) - tie_breaker * pair->code);
}

static bool is_near(const SmAlike *alike, float distance)
{
    return distance <= 1 - alike->options.threshold;
}

static size_t find_islands(const SmAlike *alike, uint32_t *islands)
{
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(SmMerge));
    for (size_t i = 0; i < alike->pairs->len; i++) {
        const SmPair *pair = sm_alike_pair(alike, i);
        const SmMerge link = {(uint32_t)pair->left, (uint32_t)pair->right, distance_of(pair)};
        if (is_near(alike, link.distance))
            g_array_append_val(links, link);
    }
    return sm_clusters_joined((SmMerge *)links->data, links->len, alike->members->len, islands);
}

static float *distances_within(const Map *map, const GArray *island)
{
    const size_t count = island->len;
    float *distances = g_new(float, count *count);
    for (size_t i = 0; i < count * count; i++)
        distances[i] = 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = g_array_index(island, uint32_t, i);
        const GArray *pairs = sm_alike_member(map->alike, member)->pairs;
        for (size_t k = 0; k < pairs->len; k++) {
            const SmPair *pair = sm_alike_pair(map->alike, g_array_index(pairs, size_t, k));
            const size_t other = sm_pair_other(pair, member);
            if (map->islands[other] == map->islands[member])
                distances[i * count + map->places[other]] = distance_of(pair);
        }
    }
    return distances;
}

/* Appends the island's merges, in terms of members. */
static void cluster_island(const Map *map, const GArray *island, GArray *links)
{
    g_autofree float *distances = distances_within(map, island);
    g_autoptr(GArray) merges =
        sm_agglomerate(distances, NULL, island->len, map->alike->options.linkage);
    for (size_t i = 0; i < merges->len; i++) {
        SmMerge merge = g_array_index(merges, SmMerge, i);
        merge.first = g_array_index(island, uint32_t, merge.first);
        merge.second = g_array_index(island, uint32_t, merge.second);
        if (is_near(map->alike, merge.distance))
            g_array_append_val(links, merge);
    }
}

uint32_t *sm_alike_clusters(const SmAlike *alike, GError **error)
{
    const uint32_t count = alike->members->len;
    g_autofree uint32_t *islands = g_new(uint32_t, count);
    g_autofree uint32_t *places = g_new(uint32_t, count);
    g_autoptr(GPtrArray) dwellers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t left = find_islands(alike, islands); left > 0; left--)
        g_ptr_array_add(dwellers, g_array_new(false, false, sizeof(uint32_t)));
    for (uint32_t member = 0; member < count; member++) {
        GArray *island = dwellers->pdata[islands[member]];
        places[member] = island->len;
        g_array_append_val(island, member);
        if (island->len > LARGEST_ISLAND) {
            sm_fail(error, SM_ERROR_LIMIT,
                    "over %d classes are related, too many to cluster; name fewer jars, or raise "
                    "--cluster-cut",
                    LARGEST_ISLAND);
            return NULL;
        }
    }
    const Map map = {alike, islands, places};
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(SmMerge));
    for (size_t i = 0; i < dwellers->len; i++)
        cluster_island(&map, dwellers->pdata[i], links);
    uint32_t *clusters = g_new(uint32_t, count);
    sm_clusters_joined((SmMerge *)links->data, links->len, count, clusters);
    return clusters;
}
