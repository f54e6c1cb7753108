#include "pipeline/results.h"
#include "base/shared.h"

typedef struct {
    void *value;
    GDestroyNotify release;
} Owned;

static void release_owned(void *data)
{
    const Owned *owned = data;
    owned->release(owned->value);
}

static void clear_results(void *data)
{
    g_array_unref(((SmResults *)data)->owned);
}

SM_DEFINE_SHARED(SmSnapshot, sm_snapshot, clear_results)

void *sm_results_own(SmResults *results, void *value, GDestroyNotify release)
{
    if (value)
        g_array_append_vals(results->owned, &(Owned){value, release}, 1);
    return value;
}

SmResults *sm_results_extend(const SmResults *before, const SmRequest *request)
{
    SmResults *results = g_atomic_rc_box_new0(SmResults);
    if (before)
        *results = *before;
    results->owned = g_array_new(false, false, sizeof(Owned));
    g_array_set_clear_func(results->owned, release_owned);
    SM_OWN(results, before ? sm_snapshot_ref(&before->shown) : NULL, sm_snapshot_unref);
    results->shown.request = SM_OWN(results, sm_request_copy(request), sm_request_free);
    return results;
}

SmJudge sm_results_judge(const SmResults *results)
{
    const SmSnapshot *shown = &results->shown;
    return (SmJudge){shown->dataset->coding, shown->dataset->pairs, shown->dataset->negatives,
                     results->stepwise ? shown->request->reference : NULL};
}

SmSweep sm_results_sweep(const SmResults *results)
{
    const SmMineOptions *options = &results->shown.request->options;
    return (SmSweep){sm_results_judge(results), results->points, results->outliers,
                     options->method == SM_METHOD_PAPER, options->threads};
}

const SmCandidate *sm_results_chosen(const SmResults *results)
{
    return results->shown.candidates->pdata[results->shown.chosen];
}

const SmAutomaton *sm_results_after(const SmResults *results, const GPtrArray *steps, size_t count)
{
    return count ? ((const SmStep *)steps->pdata[count - 1])->after.automaton
                 : sm_results_chosen(results)->rated.automaton;
}

SmCandidate *sm_snapshot_candidate_at(const SmSnapshot *snapshot, double eps)
{
    const SmSweep sweep = sm_results_sweep((const SmResults *)snapshot);
    return sm_sweep_at(&sweep, eps);
}

SmNode sm_snapshot_point_node(const SmSnapshot *snapshot, size_t rank)
{
    const SmPoints *points = ((const SmResults *)snapshot)->points;
    g_autoptr(GArray) prefix =
        sm_tree_prefix(points->tree, points->node[snapshot->optics->point[rank]]);
    SmNode node = 0;
    for (size_t i = 0; i < prefix->len; i++) {
        const SmNode child =
            sm_tree_child(snapshot->dataset->tree, node, g_array_index(prefix, SmEvent, i));
        if (child == SM_NO_NODE)
            break; /* only if both trees are samples of a very large input */
        node = child;
    }
    return node;
}

const float *sm_snapshot_point_forecast(const SmSnapshot *snapshot, size_t rank)
{
    const SmResults *results = (const SmResults *)snapshot;
    return results->points->forecasts +
           snapshot->optics->point[rank] * results->network->shape.symbols;
}
