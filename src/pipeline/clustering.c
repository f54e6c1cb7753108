/* The tasks from the traces to the chosen candidate. */
#include "automaton/transform.h"
#include "pipeline/results.h"
#include "trace/selection.h"
#include <math.h>

enum { LABELLED_EVENTS = 16000, PAPER_LABELLED_EVENTS = 50000 };

bool sm_run_dataset(SmResults *results, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    results->shown.dataset =
        SM_OWN(results, sm_dataset_new(results->shown.request, error), sm_dataset_unref);
    return results->shown.dataset != NULL;
}

/* DSM's, on which the paper builds: ten epochs, of at most half a million events. */
static SmTraining paper_training(const SmDataset *dataset)
{
    SmTraining how = {.layers = 2,
                      .hidden = 32,
                      .shards = 1,
                      .lanes = 10,
                      .window = 25,
                      .rate = 0.002,
                      .epoch_decay = 0.97};
    const size_t events =
        sm_traces_total_length(dataset->traces) + sm_traces_count(dataset->traces);
    how.steps = 10 * (MIN(events, 500000) / (how.lanes * how.window) + 1);
    return how;
}

static SmTraining default_training(const SmDataset *dataset)
{
    SmTraining how = {.layers = 1,
                      .hidden = 32,
                      .shards = 2,
                      .lanes = 32,
                      .window = 12,
                      .rate = 0.05,
                      .final_rate = 0.0005,
                      .distinct = true};
    /* Small inputs would be learned by heart, and very many names make each step dear. */
    const size_t enough = dataset->tree->size * 8 / (how.shards * how.lanes * how.window);
    const size_t affordable = 400000 / (dataset->coding->symbols + 1);
    how.steps = CLAMP(MIN(enough, affordable), 60, 400);
    return how;
}

bool sm_run_training(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmDataset *dataset = results->shown.dataset;
    const SmMineOptions *options = &results->shown.request->options;
    SmTraining how =
        options->method == SM_METHOD_PAPER ? paper_training(dataset) : default_training(dataset);
    how.layers = options->layers ? options->layers : how.layers;
    how.hidden = options->hidden ? options->hidden : how.hidden;
    how.steps = options->steps ? options->steps : how.steps;
    how.seed = options->seed;
    results->network = SM_OWN(
        results,
        sm_train(dataset->traces, dataset->coding->silent, how, options->threads, progress, error),
        sm_network_unref);
    results->shown.losses = results->network ? results->network->losses : NULL;
    return results->network != NULL;
}

bool sm_run_points(SmResults *results, const SmProgress *progress, GError **error)
{
    if (!sm_progress(progress, "describing points", NAN, error))
        return false;
    const SmDataset *dataset = results->shown.dataset;
    const SmMineOptions *options = &results->shown.request->options;
    const bool as_paper = options->method == SM_METHOD_PAPER;
    g_autoptr(SmTree) tree =
        as_paper ? sm_select_covering(dataset->traces, PAPER_LABELLED_EVENTS)
                 : sm_select_sample(dataset->traces, NULL, LABELLED_EVENTS, options->seed);
    results->points = SM_OWN(results,
                             sm_points_new(results->network, tree, dataset->coding->silent,
                                           as_paper ? SM_FEATURE_PAPER : SM_FEATURE_ROOTS,
                                           options->seed, options->threads),
                             sm_points_unref);
    return true;
}

bool sm_run_ordering(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmMineOptions *options = &results->shown.request->options;
    const SmMatrix points = results->points->matrix;
    const SmOptics *optics = SM_OWN(
        results, sm_optics_new(points, options->min_points, options->threads, progress, error),
        sm_optics_unref);
    if (!optics)
        return false;
    results->shown.optics = optics;
    results->shown.suggested = sm_eps_suggest(optics);
    results->outliers =
        SM_OWN(results, sm_outliers_new(points, optics, options->threads), sm_outliers_unref);
    return true;
}

bool sm_run_range(SmResults *results, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    const SmEpsRange given = results->shown.request->options.eps;
    results->shown.range = given.step > 0 ? given : results->shown.suggested;
    return sm_eps_range_check(results->shown.range, error);
}

static SmCandidateSource source_of(SmMineMethod method)
{
    static const SmCandidateSource sources[] = {
        [SM_METHOD_DEFAULT] = SM_FROM_OPTICS,  [SM_METHOD_PAPER] = SM_FROM_OPTICS,
        [SM_METHOD_K_TAILS] = SM_FROM_K_TAILS, [SM_METHOD_K_MEANS] = SM_FROM_K_MEANS,
        [SM_METHOD_WARD] = SM_FROM_WARD,       [SM_METHOD_FOLLOWS] = SM_FROM_FOLLOWS};
    return sources[method];
}

static bool add_exact(const SmResults *results, GPtrArray *rows, const SmProgress *progress,
                      GError **error)
{
    const SmDataset *dataset = results->shown.dataset;
    const SmLearner learner = results->shown.request->exact_learner;
    if (!learner || sm_traces_count(dataset->negatives) == 0)
        return true;
    g_autoptr(GError) cause = NULL;
    bool is_smallest = false;
    g_autoptr(SmAutomaton) learned =
        learner(dataset->traces, dataset->negatives, &is_smallest, progress, &cause);
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (learned) {
        g_autoptr(SmAutomaton) own = sm_automaton_over(learned, sm_traces_events(dataset->traces));
        g_autoptr(SmAutomaton) tidy = sm_automaton_tidy(own);
        const SmJudge judge = sm_results_judge(results);
        g_ptr_array_add(rows, sm_candidate_new(is_smallest ? SM_FROM_SAT : SM_FROM_MERGING, NAN,
                                               sm_rate(&judge, tidy)));
    }
    return true;
}

bool sm_run_baselines(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmMineOptions *options = &results->shown.request->options;
    const SmSweep sweep = sm_results_sweep(results);
    GPtrArray *rows = SM_OWN(results, sm_candidate_list_new(), g_ptr_array_unref);
    results->baselines = rows;
    for (SmCandidateSource source = SM_FROM_K_TAILS; source <= SM_FROM_FOLLOWS; source++) {
        const bool is_method = source == source_of(options->method);
        if (!sm_progress(progress, "building baselines", sm_share(source - SM_FROM_K_TAILS, 4),
                         error))
            return false;
        if (options->baselines || is_method)
            sm_sweep_baseline(&sweep, source, is_method ? options->k : 0, options->seed, rows);
    }
    return add_exact(results, rows, progress, error);
}

bool sm_run_sweep(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmSweep sweep = sm_results_sweep(results);
    GPtrArray *rows =
        SM_OWN(results, sm_sweep(&sweep, results->shown.range, progress, error), g_ptr_array_unref);
    if (!rows)
        return false;
    for (size_t i = 0; i < results->baselines->len; i++)
        g_ptr_array_add(rows, sm_candidate_ref(results->baselines->pdata[i]));
    char *why;
    results->shown.candidates = rows;
    results->shown.best = sm_sweep_best(rows, source_of(results->shown.request->options.method),
                                        sweep.as_paper, &why);
    results->shown.why_best = SM_OWN(results, why, g_free);
    return true;
}

/* An eps stands for the row whose interval holds it, whatever the range is now. */
static bool answers_to(const SmCandidate *candidate, const char *key)
{
    const double eps =
        g_str_has_prefix(key, "eps ") ? g_ascii_strtod(key + strlen("eps "), NULL) : NAN;
    return strcmp(candidate->key, key) == 0 ||
           (candidate->eps <= eps && eps <= candidate->last_eps);
}

bool sm_run_choice(SmResults *results, G_GNUC_UNUSED const SmProgress *progress,
                   G_GNUC_UNUSED GError **error)
{
    SmSnapshot *shown = &results->shown;
    const SmDecision *latest = shown->request->decisions;
    while (latest && latest->kind != SM_DECIDE_CANDIDATE)
        latest = latest->previous;
    shown->chosen = shown->best;
    for (size_t i = 0; latest && latest->on && i < shown->candidates->len; i++)
        if (answers_to(shown->candidates->pdata[i], latest->subject))
            shown->chosen = i;
    return true;
}
