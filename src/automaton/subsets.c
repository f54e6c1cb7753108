#include "automaton/subsets.h"
#include "automaton/transform.h"
#include "base/numeric.h"

typedef struct {
    GBytes *members; /* ascending SmState */
    bool accepting;
    GArray *edges; /* NULL until asked for */
} Subset;

struct SmSubsets {
    SmAutomaton *automaton;
    GArray *all;
    GHashTable *numbers;
};

static Subset *subset_at(const SmSubsets *subsets, SmState state)
{
    return &g_array_index(subsets->all, Subset, state);
}

static void clear_subset(void *data)
{
    Subset *subset = data;
    g_bytes_unref(subset->members);
    g_clear_pointer(&subset->edges, g_array_unref);
}

static SmState number_of(SmSubsets *subsets, const SmState *members, size_t count)
{
    g_autoptr(GBytes) key = g_bytes_new(members, count * sizeof *members);
    void *known;
    if (g_hash_table_lookup_extended(subsets->numbers, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    Subset subset = {.members = g_bytes_ref(key)};
    for (size_t i = 0; i < count; i++)
        subset.accepting |= sm_automaton_is_accepting(subsets->automaton, members[i]);
    g_hash_table_insert(subsets->numbers, key, GUINT_TO_POINTER(subsets->all->len));
    g_array_append_val(subsets->all, subset);
    return subsets->all->len - 1;
}

SmSubsets *sm_subsets_new(const SmAutomaton *automaton, const SmEvents *events)
{
    g_autoptr(SmAutomaton) renumbered = sm_automaton_over(automaton, events);
    SmSubsets *subsets = g_new(SmSubsets, 1);
    *subsets = (SmSubsets){sm_automaton_trim(renumbered), g_array_new(false, false, sizeof(Subset)),
                           g_hash_table_new(g_bytes_hash, g_bytes_equal)};
    g_array_set_clear_func(subsets->all, clear_subset);
    const size_t size = sm_automaton_size(subsets->automaton);
    g_autofree SmState *starts = g_new(SmState, size + 1);
    size_t count = 0;
    for (SmState s = 0; s < size; s++)
        if (sm_automaton_is_start(subsets->automaton, s))
            starts[count++] = s;
    number_of(subsets, starts, count);
    return subsets;
}

void sm_subsets_free(SmSubsets *subsets)
{
    sm_automaton_unref(subsets->automaton);
    g_hash_table_unref(subsets->numbers);
    g_array_unref(subsets->all);
    g_free(subsets);
}

size_t sm_subsets_found(const SmSubsets *subsets)
{
    return subsets->all->len;
}

bool sm_subsets_accepting(const SmSubsets *subsets, SmState state)
{
    return state != SM_NO_STATE && subset_at(subsets, state)->accepting;
}

static int by_event_and_target(const void *first, const void *second)
{
    const SmEdge *a = first, *b = second;
    return a->event != b->event ? SM_COMPARE(a->event, b->event) : SM_COMPARE(a->target, b->target);
}

static GArray *expand(SmSubsets *subsets, SmState state)
{
    size_t bytes;
    const SmState *members = g_bytes_get_data(subset_at(subsets, state)->members, &bytes);
    g_autoptr(GArray) pooled = g_array_sized_new(false, false, sizeof(SmEdge), 16);
    for (size_t i = 0; i < bytes / sizeof *members; i++) {
        const SmEdges edges = sm_automaton_edges_from(subsets->automaton, members[i]);
        g_array_append_vals(pooled, edges.items, (guint)edges.count);
    }
    if (bytes > sizeof *members)
        g_array_sort(pooled, by_event_and_target);

    GArray *merged = g_array_sized_new(false, false, sizeof(SmEdge), 1);
    const SmEdge *edges = &g_array_index(pooled, SmEdge, 0);
    g_autofree SmState *targets = g_new(SmState, pooled->len + 1);
    for (size_t i = 0, count = 0; i < pooled->len; i++) {
        if (count == 0 || targets[count - 1] != edges[i].target)
            targets[count++] = edges[i].target;
        if (i + 1 == pooled->len || edges[i + 1].event != edges[i].event) {
            const SmEdge edge = {state, number_of(subsets, targets, count), edges[i].event, 0};
            g_array_append_val(merged, edge);
            count = 0;
        }
    }
    return merged;
}

SmEdges sm_subsets_edges(SmSubsets *subsets, SmState state)
{
    if (state == SM_NO_STATE)
        return (SmEdges){0};
    GArray *edges = subset_at(subsets, state)->edges;
    if (!edges) {
        edges = expand(subsets, state); /* may move the subsets */
        subset_at(subsets, state)->edges = edges;
    }
    return (SmEdges){&g_array_index(edges, SmEdge, 0), edges->len};
}

SmState sm_subsets_step(SmSubsets *subsets, SmState state, SmEvent event)
{
    const SmEdges found = sm_edges_on(sm_subsets_edges(subsets, state), event);
    return found.count ? found.items->target : SM_NO_STATE;
}
