#include "candidates/quotient.h"
#include "automaton/transform.h"

enum { MAX_DETERMINISED = 500 };

SmAutomaton *sm_quotient(const SmTree *tree, const uint32_t *cluster, size_t clusters)
{
    /* Numbered as they are first reached, so that equal partitions give equal automata. */
    g_autofree SmState *state = g_new(SmState, clusters);
    memset(state, 0xff, clusters * sizeof *state);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(tree->events);
    for (SmNode node = 0; node < tree->size; node++) {
        SmState *own = &state[cluster[node]];
        if (*own == SM_NO_STATE)
            *own = sm_automaton_builder_add_state(builder, node == 0, false);
        /* A leaf is an end, even where a long trace was cut. */
        if (tree->ending[node] || tree->first_child[node] == tree->first_child[node + 1])
            sm_automaton_builder_set_accepting(builder, *own, true);
        if (node)
            sm_automaton_builder_add_edge(
                builder, (SmEdge){state[cluster[tree->parent[node]]], *own, tree->label[node], 0});
    }
    return sm_automaton_builder_finish(builder);
}

/* From the classes of tails of one length, those of tails one longer. Returns their count. */
static size_t lengthen_tails(const SmTree *tree, uint32_t *tail)
{
    g_autoptr(GHashTable) classes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree uint32_t *signature = g_new(uint32_t, 2 * sm_events_count(tree->events) + 1);
    for (SmNode node = 0; node < tree->size; node++) { /* children come later, so are unchanged */
        size_t length = 0;
        signature[length++] = tree->ending[node] > 0;
        for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++) {
            signature[length++] = tree->label[child];
            signature[length++] = tail[child];
        }
        g_autoptr(GBytes) key = g_bytes_new(signature, length * sizeof *signature);
        void *number;
        if (!g_hash_table_lookup_extended(classes, key, NULL, &number)) {
            number = GUINT_TO_POINTER(g_hash_table_size(classes));
            g_hash_table_insert(classes, g_steal_pointer(&key), number);
        }
        tail[node] = GPOINTER_TO_UINT(number);
    }
    return g_hash_table_size(classes);
}

SmAutomaton *sm_k_tails(const SmTree *tree, size_t k)
{
    g_autofree uint32_t *tail = g_new0(uint32_t, tree->size);
    size_t classes = 1;
    for (size_t length = 0; length < k; length++)
        classes = lengthen_tails(tree, tail);
    g_autoptr(SmAutomaton) merged = sm_quotient(tree, tail, classes);
    SmAutomaton *minimal =
        classes <= MAX_DETERMINISED ? sm_automaton_minimise(merged, MAX_DETERMINISED) : NULL;
    return minimal ? minimal : g_steal_pointer(&merged);
}

SmAutomaton *sm_directly_follows(const SmEvents *events, const SmPairs *pairs)
{
    const size_t edge = pairs->symbols - 1;
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    for (SmState state = 0; state <= edge; state++) {
        const size_t last = state ? state - 1 : edge;
        sm_automaton_builder_add_state(builder, state == 0, sm_pairs_has(pairs, last, edge));
        for (SmEvent next = 0; next < edge; next++)
            if (sm_pairs_has(pairs, last, next))
                sm_automaton_builder_add_edge(builder, (SmEdge){state, next + 1U, next, 0});
    }
    return sm_automaton_builder_finish(builder);
}
