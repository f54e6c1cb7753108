#ifndef SM_CLIQUE_H
#define SM_CLIQUE_H
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SM_MAX_VERTICES = 1024 };

typedef struct {
    uint64_t words[SM_MAX_VERTICES / 64];
} SmVertices;

static inline bool sm_vertices_have(const SmVertices *set, size_t vertex)
{
    return set->words[vertex / 64] >> vertex % 64 & 1;
}

static inline void sm_vertices_add(SmVertices *set, size_t vertex)
{
    set->words[vertex / 64] |= (uint64_t)1 << vertex % 64;
}

/* A clique of a graph of one vertex or more, as an array of uint32_t. It is grown greedily from
 * each of the first vertices, and need not be the largest. */
GArray *sm_clique_find(const SmVertices *neighbours, size_t count);
#endif
