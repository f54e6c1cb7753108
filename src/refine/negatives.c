#include "refine/negatives.h"
#include "automaton/search.h"
#include "automaton/transform.h"
#include "automaton/walk.h"
#include "base/numeric.h"

static int by_length(const void *a, const void *b)
{
    return SM_COMPARE((*(GArray *const *)a)->len, (*(GArray *const *)b)->len);
}

GPtrArray *sm_negatives_accepted(const SmAutomaton *automaton, const GPtrArray *side_rules,
                                 const SmTraces *negatives)
{
    GPtrArray *words = sm_automaton_accepted(automaton, negatives);
    for (size_t r = 0; r < side_rules->len; r++) {
        g_autofree SmMonitor *monitor =
            sm_monitor_new(side_rules->pdata[r], sm_automaton_events(automaton), SM_PARTIAL_NONE);
        for (guint i = words->len; i-- > 0;)
            if (sm_monitor_run(monitor, sm_word_of(words->pdata[i])) != SIZE_MAX)
                g_ptr_array_remove_index_fast(words, i);
    }
    g_ptr_array_sort(words, by_length);
    return words;
}

static int by_events(const void *a, const void *b)
{
    return sm_word_compare(sm_word_of(*(GArray *const *)a), sm_word_of(*(GArray *const *)b));
}

/* A tree-shaped automaton that accepts just the words. */
static SmAutomaton *automaton_of(const SmEvents *events, const GPtrArray *words)
{
    g_autofree GArray **sorted = g_memdup2(words->pdata, words->len * sizeof *sorted);
    qsort(sorted, words->len, sizeof *sorted, by_events);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(SmState)); /* of the word before */
    g_array_append_vals(path, &(SmState){sm_automaton_builder_add_state(builder, true, false)}, 1);
    for (size_t w = 0; w < words->len; w++) {
        const SmWord word = sm_word_of(sorted[w]),
                     before = w ? sm_word_of(sorted[w - 1]) : (SmWord){0};
        guint at = 0;
        while (at < word.length && at < before.length && word.events[at] == before.events[at])
            at++;
        g_array_set_size(path, (guint)word.length + 1);
        SmState *states = &g_array_index(path, SmState, 0);
        for (; at < word.length; at++) {
            states[at + 1] = sm_automaton_builder_add_state(builder, false, false);
            sm_automaton_builder_add_edge(builder,
                                          (SmEdge){states[at], states[at + 1], word.events[at], 0});
        }
        sm_automaton_builder_set_accepting(builder, states[at], true);
    }
    return sm_automaton_builder_finish(builder);
}

/* Every pair of a state and a place in the tree of words, SM_NO_STATE once off it. builder
 * receives the product that accepts none of the words. */
static SmSearch *explore(const SmAutomaton *automaton, const SmAutomaton *words,
                         SmAutomatonBuilder *builder, uint32_t *first_hit)
{
    SmSearch *search = sm_search_new();
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        if (sm_automaton_is_start(automaton, s))
            sm_search_reach(search, (SmVisit){s, 0, SM_NO_VISIT, 0});
    *first_hit = SM_NO_VISIT;
    for (uint32_t i = 0; i < sm_search_count(search); i++) {
        const SmVisit at = sm_search_visit(search, i);
        const bool on_tree = at.watcher != SM_NO_STATE;
        const bool accepts = sm_automaton_is_accepting(automaton, at.state);
        const bool listed = on_tree && sm_automaton_is_accepting(words, at.watcher);
        if (accepts && listed)
            *first_hit = MIN(*first_hit, i);
        sm_automaton_builder_add_state(builder, at.from == SM_NO_VISIT, accepts && !listed);
        const SmEdges edges = sm_automaton_edges_from(automaton, at.state);
        for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
            const SmEdges next =
                on_tree ? sm_automaton_edges_on(words, at.watcher, edge->event) : (SmEdges){0};
            const SmVisit visit = {edge->target, next.count ? next.items->target : SM_NO_STATE, i,
                                   edge->event};
            sm_automaton_builder_add_edge(
                builder, (SmEdge){i, sm_search_reach(search, visit), edge->event, 0});
        }
    }
    return search;
}

SmAutomaton *sm_negatives_exclude(const SmAutomaton *automaton, const GPtrArray *words)
{
    if (words->len == 0)
        return sm_automaton_ref(automaton);
    g_autoptr(SmAutomaton) listed = automaton_of(sm_automaton_events(automaton), words);
    g_autoptr(SmAutomatonBuilder) builder =
        sm_automaton_builder_new(sm_automaton_events(automaton));
    uint32_t hit;
    sm_search_free(explore(automaton, listed, builder, &hit));
    g_autoptr(SmAutomaton) product = sm_automaton_builder_finish(builder);
    return sm_automaton_tidy(product);
}

SmCounterexample *sm_negative_run(const SmAutomaton *automaton, const GArray *word)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, (void *)word);
    g_autoptr(SmAutomaton) listed = automaton_of(sm_automaton_events(automaton), words);
    g_autoptr(SmAutomatonBuilder) unused = sm_automaton_builder_new(sm_automaton_events(automaton));
    uint32_t hit;
    g_autoptr(SmSearch) search = explore(automaton, listed, unused, &hit);
    SmCounterexample *run = g_new(SmCounterexample, 1);
    run->states = g_array_new(false, false, sizeof(SmState));
    run->word = sm_search_path(search, hit, run->states);
    run->position = MAX(word->len, 1) - 1;
    return run;
}
