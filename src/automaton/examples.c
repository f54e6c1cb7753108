/* The searches of compare.h: shortest sequences with some property. */
#include "automaton/compare.h"
#include "automaton/search.h"
#include "automaton/subsets.h"
#include "trace/tree.h"

enum { MAX_VISITS = 500000 };

static void free_word(void *word)
{
    if (word)
        g_array_unref(word);
}

GPtrArray *sm_automaton_surplus(const SmAutomaton *automaton, const SmAutomaton *other,
                                size_t limit, bool *complete)
{
    g_autoptr(SmSubsets) speaker = sm_subsets_new(automaton, sm_automaton_events(automaton));
    g_autoptr(SmSubsets) judge = sm_subsets_new(other, sm_automaton_events(automaton));
    g_autoptr(SmSearch) search = sm_search_new();
    GPtrArray *words = g_ptr_array_new_with_free_func(free_word);
    /* Once the judge is lost, the watcher holds the reason: the edge at which that happened. */
    const SmState first_reason = 1U << 31;
    g_autoptr(GArray) explained = g_array_new(false, true, sizeof(bool));

    sm_search_reach(search, (SmVisit){.from = SM_NO_VISIT});
    uint32_t i = 0;
    for (; i < sm_search_count(search) && words->len < limit && i < MAX_VISITS; i++) {
        const SmVisit at = sm_search_visit(search, i);
        bool *done = at.watcher >= first_reason
                         ? &g_array_index(explained, bool, at.watcher - first_reason)
                         : NULL;
        if (done && *done)
            continue;
        if (sm_subsets_accepting(speaker, at.state) &&
            (done || !sm_subsets_accepting(judge, at.watcher))) {
            g_ptr_array_add(words, sm_search_path(search, i, NULL));
            if (done)
                *done = true;
        }
        const SmEdges edges = sm_subsets_edges(speaker, at.state);
        for (size_t j = 0; j < edges.count; j++) {
            const SmEdge edge = edges.items[j];
            SmState next = done ? at.watcher : sm_subsets_step(judge, at.watcher, edge.event);
            if (next == SM_NO_STATE && explained->len >= 4 * limit + 64)
                continue;
            if (next == SM_NO_STATE) {
                next = first_reason + explained->len;
                g_array_set_size(explained, explained->len + 1);
            }
            sm_search_reach(search, (SmVisit){edge.target, next, i, edge.event});
        }
    }
    if (complete)
        *complete = i < MAX_VISITS;
    return words;
}

GPtrArray *sm_automaton_unseen(const SmAutomaton *automaton, const SmTraces *traces, size_t limit)
{
    g_autofree bool *negative = g_new(bool, sm_traces_group_count(traces) + 1);
    for (size_t g = 0; g < sm_traces_group_count(traces); g++)
        negative[g] = sm_traces_is_negative(traces, sm_traces_group(traces, g).first);
    g_autoptr(SmTree) shown = sm_tree_new(traces, NULL);
    g_autoptr(SmTree) refused = sm_tree_new(traces, negative);
    const SmEvents *events = sm_automaton_events(automaton);
    g_autofree SmEvent *map = sm_events_map(events, sm_traces_events(traces));
    g_autoptr(SmSubsets) speaker = sm_subsets_new(automaton, events);
    g_autoptr(SmSearch) search = sm_search_new();
    /* Off the tree, the first few ways into a state are enough for the shortest sequences. */
    g_autoptr(GArray) entries = g_array_new(false, true, sizeof(size_t));
    const size_t most_entries = limit + sm_traces_negative_count(traces);
    GPtrArray *words = g_ptr_array_new_with_free_func(free_word);

    sm_search_add(search, (SmVisit){0, shown->passing[0] ? 0 : SM_NO_NODE, SM_NO_VISIT, 0});
    for (uint32_t i = 0; i < sm_search_count(search) && words->len < limit && i < MAX_VISITS; i++) {
        const SmVisit at = sm_search_visit(search, i);
        if (at.watcher == SM_NO_NODE && sm_subsets_accepting(speaker, at.state)) {
            g_autoptr(GArray) word = sm_search_path(search, i, NULL);
            SmNode node = 0;
            for (size_t j = 0; j < word->len && node != SM_NO_NODE; j++)
                node = sm_tree_child(refused, node, map[g_array_index(word, SmEvent, j)]);
            if (node == SM_NO_NODE || !refused->ending[node])
                g_ptr_array_add(words, g_steal_pointer(&word));
        }
        const SmEdges edges = sm_subsets_edges(speaker, at.state);
        g_array_set_size(entries, (guint)sm_subsets_found(speaker));
        for (size_t j = 0; j < edges.count; j++) {
            const SmEdge edge = edges.items[j];
            const SmNode child = at.watcher == SM_NO_NODE
                                     ? SM_NO_NODE
                                     : sm_tree_child(shown, at.watcher, map[edge.event]);
            if (child != SM_NO_NODE || g_array_index(entries, size_t, edge.target)++ < most_entries)
                sm_search_add(search, (SmVisit){edge.target, child, i, edge.event});
        }
    }
    return words;
}

GPtrArray *sm_automaton_access_words(const SmAutomaton *automaton)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(free_word);
    g_ptr_array_set_size(words, (int)sm_automaton_size(automaton));
    g_autoptr(SmSearch) search = sm_search_new();
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        if (sm_automaton_is_start(automaton, s))
            sm_search_reach(search, (SmVisit){.state = s, .from = SM_NO_VISIT});
    for (uint32_t i = 0; i < sm_search_count(search); i++) {
        const SmState state = sm_search_visit(search, i).state;
        words->pdata[state] = sm_search_path(search, i, NULL);
        const SmEdges edges = sm_automaton_edges_from(automaton, state);
        for (size_t j = 0; j < edges.count; j++)
            sm_search_reach(search, (SmVisit){edges.items[j].target, 0, i, edges.items[j].event});
    }
    return words;
}
