#include "candidates/rating.h"
#include "automaton/subsets.h"
#include "automaton/walk.h"
#include "base/numeric.h"
#include "candidates/machine.h"
#include <math.h>

/* The paper's: the share of the automaton's adjacent pairs of events that the traces show. */
static double precision_of(const SmAutomaton *automaton, const SmPairs *shown)
{
    const size_t words = shown->row_words;
    g_autofree SmPairs *pairs = sm_pairs_new(shown->symbols - 1);
    g_autofree uint64_t *leaving = g_new0(uint64_t, (sm_automaton_size(automaton) * words + 1));
    const SmEdges edges = sm_automaton_edges(automaton);
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
        leaving[edge->source * words + edge->event / 64] |= UINT64_C(1) << edge->event % 64;
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
        for (size_t i = 0; i < words; i++)
            pairs->bits[edge->event * words + i] |= leaving[edge->target * words + i];
    size_t all = 0, seen = 0;
    for (size_t i = 0; i < shown->symbols * words; i++) {
        all += (size_t)__builtin_popcountll(pairs->bits[i]);
        seen += (size_t)__builtin_popcountll(pairs->bits[i] & shown->bits[i]);
    }
    return all ? sm_share(seen, all) : 1;
}

/* The paper's: the share of traces accepted. */
static double recall_of(const SmAutomaton *automaton, const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    g_autoptr(SmSubsets) subsets = sm_subsets_new(automaton, tree->events);
    g_autofree SmState *state = g_new(SmState, tree->size);
    size_t lost = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        const SmState before = node ? state[tree->parent[node]] : 0;
        state[node] = node ? sm_subsets_step(subsets, before, tree->label[node]) : 0;
        if (state[node] == SM_NO_STATE)
            lost += before == SM_NO_STATE ? 0 : tree->passing[node];
        else if (tree->ending[node] && !sm_subsets_accepting(subsets, state[node]))
            lost += tree->ending[node];
    }
    return 1 - sm_share(lost, tree->passing[0]);
}

/* Sets *accepts_all if the tally shows that no trace is lost. */
static double length_of(const SmAutomaton *automaton, const SmCoding *coding, bool *accepts_all)
{
    g_autofree bool *allowed = NULL;
    g_autoptr(SmMachine) machine = sm_machine_of(automaton, coding, &allowed);
    g_autofree SmState *state = sm_machine_replay(machine, coding->tree);
    g_autoptr(SmTally) tally = sm_tally_new(coding, state, machine->states);
    *accepts_all = true;
    for (size_t cell = 0; cell < tally->states * coding->symbols; cell++)
        *accepts_all &= allowed[cell] || tally->counts[cell] == 0;
    return sm_tally_length(tally, allowed, NULL);
}

/* A negative example that the automaton accepts has to be spelled out as an exception. */
static double exclusions_length(const SmAutomaton *automaton, const SmJudge *judge)
{
    g_autoptr(GPtrArray) words = sm_automaton_accepted(automaton, judge->negatives);
    size_t symbols = 0;
    for (size_t i = 0; i < words->len; i++)
        symbols += ((const GArray *)words->pdata[i])->len + 1;
    return (double)symbols * log((double)judge->coding->symbols);
}

SmRated sm_unrated(const SmAutomaton *automaton)
{
    return (SmRated){sm_automaton_ref(automaton), {NAN, NAN, NAN}, NAN, {NAN, NAN, NAN}};
}

SmRated sm_rate(const SmJudge *judge, const SmAutomaton *automaton)
{
    enum { MAX_CELLS = 1 << 23 };
    SmRated rated = sm_unrated(automaton);
    const size_t size = sm_automaton_size(automaton);
    bool accepts_all = false;
    if (size > 0 && size * judge->coding->symbols <= MAX_CELLS &&
        sm_automaton_is_start(automaton, 0) && sm_automaton_is_deterministic(automaton))
        rated.length =
            length_of(automaton, judge->coding, &accepts_all) + exclusions_length(automaton, judge);
    rated.estimated = sm_score(precision_of(automaton, judge->pairs),
                               accepts_all ? 1 : recall_of(automaton, judge->coding));
    if (judge->reference)
        rated.reference = sm_reference_score(automaton, judge->reference);
    return rated;
}
