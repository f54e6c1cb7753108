#include "trace/dependence.h"
#include <math.h>

/* Adds (sign 1) or takes away (sign -1) a node's traces by their next call; returns their sum. */
static double count_calls(const SmTree *tree, SmNode node, double sign, double *counts)
{
    double total = 0;
    for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++) {
        counts[sm_events_call(tree->events, tree->label[child])] += sign * tree->passing[child];
        total += tree->passing[child];
    }
    return total;
}

/* The pairs of a trace from node and one from counts that make the same call. */
static double agreements(const SmTree *tree, SmNode node, const double *counts, double *total)
{
    double pairs = 0;
    *total = 0;
    for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++) {
        pairs += tree->passing[child] * counts[sm_events_call(tree->events, tree->label[child])];
        *total += tree->passing[child];
    }
    return pairs;
}

/* The latest node before this one that shares most of its last few events, and at least two; or
 * the root. latest maps such endings, by a hash, to nodes. */
static SmNode most_alike(const SmTree *tree, SmNode node, GHashTable *latest)
{
    enum { LONGEST = 6 };
    SmNode found = 0, at = node;
    guint hash = 0;
    for (size_t length = 1; length <= LONGEST && at; length++, at = tree->parent[at]) {
        hash = (hash + tree->label[at] + 1) * 2654435761U;
        if (length < 2)
            continue;
        const SmNode other = GPOINTER_TO_UINT(g_hash_table_lookup(latest, GUINT_TO_POINTER(hash)));
        found = other ? other : found;
        g_hash_table_insert(latest, GUINT_TO_POINTER(hash), GUINT_TO_POINTER(node));
    }
    return found;
}

double sm_doubt(const SmTree *tree)
{
    const double benefit_of_doubt = 20; /* so many disagreements are presumed in advance */
    g_autofree double *counts = g_new0(double, sm_events_call_count(tree->events) + 1);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    double excess = 0, room = benefit_of_doubt;
    for (SmNode node = 1; node < tree->size; node++) {
        if (tree->passing[node] < 2 || tree->first_child[node] == tree->first_child[node + 1])
            continue;
        const SmNode other = most_alike(tree, node, latest);
        double own = count_calls(tree, node, 1, counts), others;
        if (other && own >= 2) {
            const double same = agreements(tree, node, counts, &own);
            const double within = (same - own) / (own * (own - 1));
            const double across = agreements(tree, other, counts, &others);
            excess += within - across / (own * others);
            room += 1 - across / (own * others);
        }
        count_calls(tree, node, -1, counts);
    }
    return CLAMP((excess / room - 0.15) / 0.25, 0, 1);
}

float sm_evidence_weight(uint32_t traces, uint32_t variants, double doubt)
{
    if (traces <= 1)
        return (float)traces;
    return (float)(round(16 * pow(traces, 1 - doubt) * pow(variants, doubt / 2)) / 16);
}
