#include "candidates/sweep.h"
#include "automaton/transform.h"
#include "base/parallel.h"
#include "candidates/machine.h"
#include "candidates/quotient.h"
#include "cluster/agglomerate.h"
#include "cluster/centroids.h"
#include <math.h>

static SmAutomaton *automaton_of(const SmSweep *sweep, const uint32_t *row_cluster, size_t clusters)
{
    const SmTree *tree = sweep->points->tree;
    g_autofree uint32_t *cluster = g_new(uint32_t, tree->size);
    for (SmNode node = 0; node < tree->size; node++)
        cluster[node] = row_cluster[sweep->points->row_of[node]];
    if (sweep->as_paper)
        return sm_quotient(tree, cluster, clusters);
    g_autoptr(SmMachine) machine = sm_machine_by_vote(sweep->judge.coding, tree, cluster, clusters);
    return sm_machine_automaton(machine, sweep->judge.coding, NULL);
}

static SmCandidate *unrated_at(const SmSweep *sweep, double eps)
{
    g_autofree uint32_t *cluster = g_new(uint32_t, sweep->points->matrix.count);
    const SmClusterCounts counts = sm_outliers_assign(sweep->outliers, eps, cluster);
    g_autoptr(SmAutomaton) automaton = automaton_of(sweep, cluster, MAX(counts.clusters, 1));
    SmCandidate *candidate = sm_candidate_new(SM_FROM_OPTICS, eps, sm_unrated(automaton));
    candidate->clusters = counts.clusters;
    candidate->outliers = counts.outliers;
    return candidate;
}

static void rate(const SmSweep *sweep, SmCandidate *candidate)
{
    g_autoptr(SmAutomaton) automaton = candidate->rated.automaton;
    candidate->rated = sm_rate(&sweep->judge, automaton);
}

SmCandidate *sm_sweep_at(const SmSweep *sweep, double eps)
{
    SmCandidate *candidate = unrated_at(sweep, eps);
    rate(sweep, candidate);
    return candidate;
}

enum { BATCH = 16 };

typedef struct {
    const SmSweep *sweep;
    SmEpsRange range;
    size_t first;
    SmCandidate **candidates;
} Batch;

static void build_one(void *data, size_t index)
{
    const Batch *batch = data;
    batch->candidates[index] =
        unrated_at(batch->sweep, sm_eps_range_value(batch->range, batch->first + index));
}

static void rate_one(void *data, size_t index)
{
    const Batch *batch = data;
    rate(batch->sweep, batch->candidates[index]);
}

static void append_folded(GPtrArray *rows, SmCandidate *candidate)
{
    SmCandidate *last = rows->len ? rows->pdata[rows->len - 1] : NULL;
    if (last && sm_automaton_same(last->rated.automaton, candidate->rated.automaton)) {
        last->last_eps = candidate->eps;
        sm_candidate_unref(candidate);
    } else {
        g_ptr_array_add(rows, candidate);
    }
}

GPtrArray *sm_sweep(const SmSweep *sweep, SmEpsRange range, const SmProgress *progress,
                    GError **error)
{
    g_autoptr(GPtrArray) rows = sm_candidate_list_new();
    const size_t count = sm_eps_range_count(range);
    for (size_t first = 0; first < count; first += BATCH) {
        if (!sm_progress(progress, "building candidates", sm_share(first, count), error))
            return NULL;
        SmCandidate *built[BATCH];
        const size_t size = MIN(BATCH, count - first), rated = rows->len;
        sm_parallel_for(sweep->threads, size, build_one, &(Batch){sweep, range, first, built});
        for (size_t i = 0; i < size; i++)
            append_folded(rows, built[i]);
        sm_parallel_for(
            sweep->threads, rows->len - rated, rate_one,
            &(Batch){.sweep = sweep, .candidates = (SmCandidate **)rows->pdata + rated});
    }
    return g_steal_pointer(&rows);
}

static void add_rated(const SmSweep *sweep, SmCandidateSource source, size_t k,
                      const SmAutomaton *automaton, GPtrArray *candidates)
{
    SmCandidate *candidate = sm_candidate_new(source, (double)k, sm_rate(&sweep->judge, automaton));
    candidate->clusters = source == SM_FROM_K_TAILS ? 0 : k;
    g_ptr_array_add(candidates, candidate);
}

static void add_centroid_baseline(const SmSweep *sweep, SmCandidateSource source, size_t only_k,
                                  size_t seed, GPtrArray *candidates)
{
    enum { MOST_CLUSTERS = 40 };
    const SmMatrix points = sweep->points->matrix;
    g_autoptr(GArray) merges = source == SM_FROM_WARD ? sm_ward(points) : NULL;
    g_autofree uint32_t *cluster = g_new(uint32_t, points.count);
    g_autoptr(GPtrArray) tried = sm_candidate_list_new();
    const size_t last = MIN(only_k ? only_k : MOST_CLUSTERS, points.count);
    for (size_t k = only_k ? last : 1; k <= last; k += 1 + k / 4) {
        if (merges)
            sm_agglomerate_cut(merges, points.count - k, cluster);
        else
            sm_k_means(points, k, seed, cluster);
        g_autoptr(SmAutomaton) automaton = automaton_of(sweep, cluster, k);
        add_rated(sweep, source, k, automaton, tried);
    }
    g_ptr_array_add(
        candidates,
        sm_candidate_ref(tried->pdata[sm_sweep_best(tried, source, sweep->as_paper, NULL)]));
}

void sm_sweep_baseline(const SmSweep *sweep, SmCandidateSource source, size_t k, size_t seed,
                       GPtrArray *candidates)
{
    if (source == SM_FROM_FOLLOWS) {
        g_autoptr(SmAutomaton) graph =
            sm_directly_follows(sweep->judge.coding->tree->events, sweep->judge.pairs);
        g_ptr_array_add(candidates, sm_candidate_new(source, NAN, sm_rate(&sweep->judge, graph)));
        return;
    }
    if (source != SM_FROM_K_TAILS) {
        add_centroid_baseline(sweep, source, k, seed, candidates);
        return;
    }
    for (size_t length = k ? k : 1; length <= (k ? k : 2); length++) {
        g_autoptr(SmAutomaton) automaton = sm_k_tails(sweep->judge.coding->tree, length);
        add_rated(sweep, source, length, automaton, candidates);
    }
}

static double merit(const SmCandidate *candidate, bool by_f)
{
    const double length = candidate->rated.length;
    return by_f ? candidate->rated.estimated.f : isnan(length) ? -INFINITY : -length;
}

static char *explain(const SmCandidate *best, const SmCandidate *second, bool by_f)
{
    if (!second)
        return g_strdup_printf("%s is the only candidate of its kind.", best->key);
    if (by_f)
        return g_strdup_printf("%s has the highest estimated F, %.1f; next is %s with %.1f.",
                               best->key, 100 * best->rated.estimated.f, second->key,
                               100 * second->rated.estimated.f);
    return g_strdup_printf("%s gives the shortest description of automaton and traces together: "
                           "%.0f nats, %.0f less than %s.",
                           best->key, best->rated.length, second->rated.length - best->rated.length,
                           second->key);
}

size_t sm_sweep_best(const GPtrArray *candidates, SmCandidateSource source, bool as_paper,
                     char **why)
{
    const bool by_f = as_paper || source == SM_FROM_K_TAILS;
    const SmCandidate *best = NULL, *second = NULL;
    size_t row = 0;
    for (size_t i = 0; i < candidates->len; i++) {
        const SmCandidate *next = candidates->pdata[i];
        /* The exact machine competes with the clusters, where the length is the measure. */
        if (next->source != source &&
            !(sm_candidate_is_exact(next) && source == SM_FROM_OPTICS && !by_f))
            continue;
        /* A tie goes to the smaller automaton. */
        if (!best || merit(next, by_f) > merit(best, by_f) ||
            (merit(next, by_f) == merit(best, by_f) &&
             sm_automaton_size(next->rated.automaton) < sm_automaton_size(best->rated.automaton))) {
            second = best;
            best = next;
            row = i;
        } else if (!second || merit(next, by_f) > merit(second, by_f)) {
            second = next;
        }
    }
    if (why)
        *why = explain(best, second, by_f);
    return row;
}
