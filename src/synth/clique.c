#include "synth/clique.h"

enum { STARTS = 64 };
#define NONE SIZE_MAX

/* The candidate with most neighbours among the others. */
static size_t best_connected(const SmVertices *neighbours, size_t count,
                             const SmVertices *candidates)
{
    size_t best = NONE;
    int most = -1;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!sm_vertices_have(candidates, vertex))
            continue;
        int degree = 0;
        for (size_t word = 0; word * 64 < count; word++)
            degree +=
                __builtin_popcountll(candidates->words[word] & neighbours[vertex].words[word]);
        if (degree > most) {
            most = degree;
            best = vertex;
        }
    }
    return best;
}

static GArray *grow_from(const SmVertices *neighbours, size_t count, size_t start)
{
    GArray *clique = g_array_new(false, false, sizeof(uint32_t));
    SmVertices candidates = neighbours[start];
    for (size_t next = start; next != NONE; next = best_connected(neighbours, count, &candidates)) {
        g_array_append_vals(clique, &(uint32_t){(uint32_t)next}, 1);
        for (size_t word = 0; word * 64 < count; word++)
            candidates.words[word] &= neighbours[next].words[word];
    }
    return clique;
}

GArray *sm_clique_find(const SmVertices *neighbours, size_t count)
{
    GArray *best = grow_from(neighbours, count, 0);
    /* A large clique is slow to grow, and gets fewer tries. */
    for (size_t start = 1; start < MIN(count, STARTS) && start * best->len < 64 * STARTS; start++) {
        g_autoptr(GArray) clique = grow_from(neighbours, count, start);
        if (clique->len > best->len) {
            g_array_unref(best);
            best = g_steal_pointer(&clique);
        }
    }
    return best;
}
