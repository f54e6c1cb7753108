#include "automaton/compare.h"
#include "automaton/search.h"
#include "automaton/subsets.h"

enum { MAX_SENTENCE = 50 };
static const double negligible = 1e-9;

SmScore sm_score(double precision, double recall)
{
    const double total = precision + recall;
    return (SmScore){precision, recall, total == 0 ? 0 : 2 * precision * recall / total};
}

/* The probability that a sentence of speaking is accepted by judging. */
static double share_accepted(const SmAutomaton *speaking, const SmAutomaton *judging)
{
    g_autoptr(SmSubsets) speaker = sm_subsets_new(speaking, sm_automaton_events(speaking));
    g_autoptr(SmSubsets) judge = sm_subsets_new(judging, sm_automaton_events(speaking));
    g_autoptr(SmSearch) pairs = sm_search_new();
    g_autoptr(GArray) mass = g_array_new(false, true, sizeof(double)); /* of walks, by pair */
    sm_search_reach(pairs, (SmVisit){.from = SM_NO_VISIT});
    g_array_append_vals(mass, &(double){1}, 1);
    double finished = 0, accepted = 0;
    for (size_t length = 0; length <= MAX_SENTENCE; length++) {
        g_autoptr(GArray) shorter = mass;
        mass = g_array_new(false, true, sizeof(double));
        for (uint32_t i = 0; i < shorter->len; i++) {
            if (g_array_index(shorter, double, i) == 0)
                continue;
            const SmVisit at = sm_search_visit(pairs, i);
            const SmEdges edges = sm_subsets_edges(speaker, at.state);
            const bool can_stop = sm_subsets_accepting(speaker, at.state);
            const double share =
                g_array_index(shorter, double, i) / (double)MAX(1, edges.count + can_stop);
            finished += can_stop * share;
            accepted += (can_stop && sm_subsets_accepting(judge, at.watcher)) * share;
            for (size_t j = 0; share > negligible && j < edges.count; j++) {
                const SmEdge edge = edges.items[j];
                const SmState judged = sm_subsets_step(judge, at.watcher, edge.event);
                const uint32_t next =
                    sm_search_reach(pairs, (SmVisit){edge.target, judged, i, edge.event});
                g_array_set_size(mass, MAX(mass->len, next + 1));
                g_array_index(mass, double, next) += share;
            }
        }
    }
    return finished > 0 ? accepted / finished : 0;
}

SmScore sm_reference_score(const SmAutomaton *model, const SmAutomaton *reference)
{
    return sm_score(share_accepted(model, reference), share_accepted(reference, model));
}
