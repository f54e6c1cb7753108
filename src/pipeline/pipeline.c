#include "pipeline/results.h"

#define DECISION(kind) (1U << SM_DECIDE_##kind)

static const struct {
    SmStage stage;
    SmTaskRunner run;
    unsigned decisions; /* the kinds that it reads */
} tasks[SM_TASK_COUNT] = {
    {SM_STAGE_TRACES, sm_run_dataset,
     DECISION(HIDE) | DECISION(RENAME) | DECISION(OBSERVER) | DECISION(SET_ASIDE) |
         DECISION(EXAMPLE)},
    {SM_STAGE_TRAINING, sm_run_training, 0},
    {SM_STAGE_FEATURES, sm_run_points, 0},
    {SM_STAGE_ORDERING, sm_run_ordering, 0},
    {SM_STAGE_ORDERING, sm_run_range, 0},
    {SM_STAGE_CANDIDATES, sm_run_baselines, 0},
    {SM_STAGE_CANDIDATES, sm_run_sweep, 0},
    {SM_STAGE_CANDIDATES, sm_run_choice, DECISION(CANDIDATE)},
    {SM_STAGE_POLISH, sm_run_polish, DECISION(STEP)},
    {SM_STAGE_RULES, sm_run_mining, 0},
    {SM_STAGE_RULES, sm_run_listing, DECISION(RULE)},
    {SM_STAGE_REFINEMENT, sm_run_plan, DECISION(STEP)},
    {SM_STAGE_MODEL, sm_run_model, DECISION(STEP) | DECISION(STATE_NAME)},
};

const char *sm_stage_name(SmStage stage)
{
    static const char *const names[SM_STAGE_COUNT] = {"traces",   "training",   "features",
                                                      "ordering", "candidates", "polish",
                                                      "rules",    "refinement", "model"};
    return names[stage];
}

static bool same_settings(SmTask task, const SmRequest *first, const SmRequest *second)
{
#define SAME(member) (first->member == second->member)
    switch (task) {
    case SM_TASK_DATASET:
        return SAME(traces) && SAME(known_observers) && SAME(options.method) &&
               SAME(options.seed) && SAME(options.no_observers) && SAME(options.noise) &&
               SAME(options.partial);
    case SM_TASK_TRAINING:
        return SAME(options.layers) && SAME(options.hidden) && SAME(options.steps);
    case SM_TASK_ORDERING:
        return SAME(options.min_points);
    case SM_TASK_RANGE:
        return SAME(options.eps.low) && SAME(options.eps.high) && SAME(options.eps.step);
    case SM_TASK_BASELINES:
        return SAME(options.baselines) && SAME(options.k) && SAME(reference) && SAME(exact_learner);
    case SM_TASK_POLISH:
        return SAME(options.no_polish) && SAME(options.no_refine) && SAME(options.max_states);
    case SM_TASK_MINING:
        return SAME(options.no_rules);
    case SM_TASK_LISTING:
        return SAME(documented);
    case SM_TASK_PLAN:
        return SAME(options.repair) && SAME(options.rounds);
    case SM_TASK_MODEL:
        return SAME(notes);
    default:
        return true;
    }
#undef SAME
}

/* Applying a step changes only the model; skipping one changes the plan it belongs to. */
static bool reads(SmTask task, const SmDecision *decision)
{
    if (decision->kind != SM_DECIDE_STEP || task == SM_TASK_MODEL)
        return tasks[task].decisions >> decision->kind & 1;
    return !decision->on &&
           task == (sm_step_key_is_polish(decision->subject) ? SM_TASK_POLISH : SM_TASK_PLAN);
}

static char *decisions_read(SmTask task, const SmDecision *log)
{
    GString *text = g_string_new(NULL);
    for (unsigned kind = 0; tasks[task].decisions >> kind; kind++) {
        g_autoptr(GPtrArray) entries = sm_decisions_in_force(log, (SmDecisionKind)kind);
        for (size_t i = 0; i < entries->len; i++) {
            const SmDecision *entry = entries->pdata[i];
            if (reads(task, entry))
                g_string_append_printf(text, "%u\t%d\t%s\t%s\n", kind, entry->on, entry->subject,
                                       entry->value ? entry->value : "");
        }
    }
    return g_string_free(text, false);
}

static bool same_inputs(SmTask task, const SmRequest *before, const SmRequest *after)
{
    if (!same_settings(task, before, after))
        return false;
    if (before->decisions == after->decisions)
        return true;
    g_autofree char *old = decisions_read(task, before->decisions);
    g_autofree char *new = decisions_read(task, after->decisions);
    return strcmp(old, new) == 0;
}

static SmTask first_change(const SmRequest *before, const SmRequest *after)
{
    SmTask task = 0;
    while (task < SM_TASK_COUNT && same_inputs(task, before, after))
        task++;
    return task;
}

SmStage sm_request_first_change(const SmRequest *before, const SmRequest *after)
{
    const SmTask task = first_change(before, after);
    return task < SM_TASK_COUNT ? tasks[task].stage : SM_STAGE_COUNT;
}

struct SmPipeline {
    bool stepwise;
    SmResults *after[SM_TASK_COUNT]; /* NULL from the first task that is not done */
    SmResults *baselines; /* they do not depend on eps, so they outlive a change of range */
};

SmPipeline *sm_pipeline_new(bool stepwise)
{
    return g_memdup2(&(SmPipeline){.stepwise = stepwise}, sizeof(SmPipeline));
}

static void forget(SmResults **results)
{
    if (*results)
        sm_snapshot_unref(&(*results)->shown);
    *results = NULL;
}

void sm_pipeline_free(SmPipeline *pipeline)
{
    for (SmTask task = 0; task < SM_TASK_COUNT; task++)
        forget(&pipeline->after[task]);
    forget(&pipeline->baselines);
    g_free(pipeline);
}

/* Drops the results that request changes, and returns the first task left to do. */
static SmTask keep_valid(SmPipeline *pipeline, const SmRequest *request)
{
    SmTask first = 0;
    while (first < SM_TASK_COUNT && pipeline->after[first] &&
           same_inputs(first, pipeline->after[first]->shown.request, request))
        first++;
    for (SmTask task = first; task < SM_TASK_COUNT; task++)
        forget(&pipeline->after[task]);
    if (first <= SM_TASK_POINTS ||
        (pipeline->baselines &&
         !same_inputs(SM_TASK_BASELINES, pipeline->baselines->shown.request, request)))
        forget(&pipeline->baselines);
    return first;
}

static bool run_task(SmPipeline *pipeline, SmTask task, const SmRequest *request,
                     const json_t *saved, const SmProgress *progress, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    SmResults *results = sm_results_extend(task ? pipeline->after[task - 1] : NULL, request);
    results->stepwise = pipeline->stepwise;
    bool done = task == SM_TASK_BASELINES && pipeline->baselines;
    if (done)
        results->baselines =
            SM_OWN(results, g_ptr_array_ref((GPtrArray *)pipeline->baselines->baselines),
                   g_ptr_array_unref);
    if ((saved && !sm_restore_task(results, task, saved, &done, error)) ||
        (!done && !tasks[task].run(results, progress, error))) {
        forget(&results);
        return false;
    }
    results->shown.seconds[tasks[task].stage] +=
        (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    results->shown.stage = tasks[task].stage;
    pipeline->after[task] = results;
    if (task == SM_TASK_BASELINES && !pipeline->baselines)
        pipeline->baselines = (SmResults *)sm_snapshot_ref(&results->shown);
    return true;
}

static SmSnapshot *run(SmPipeline *pipeline, const SmRequest *request, SmStage last,
                       const json_t *saved, const SmProgress *progress, GError **error)
{
    SmTask task = keep_valid(pipeline, request);
    for (; task < SM_TASK_COUNT && tasks[task].stage <= last; task++)
        if (!run_task(pipeline, task, request, saved, progress, error))
            return NULL;
    /* A stage that is only partly at hand is not shown. */
    while (task < SM_TASK_COUNT && tasks[task].stage == tasks[task - 1].stage)
        task--;
    return &sm_results_extend(pipeline->after[task - 1], request)->shown;
}

SmSnapshot *sm_pipeline_run(SmPipeline *pipeline, const SmRequest *request, SmStage last,
                            const SmProgress *progress, GError **error)
{
    return run(pipeline, request, last, NULL, progress, error);
}

bool sm_pipeline_restore(SmPipeline *pipeline, const SmRequest *request, const json_t *results,
                         GError **error)
{
    const char *reached = json_string_value(json_object_get(results, "stage"));
    SmStage last = 0;
    while (last < SM_STAGE_COUNT && g_strcmp0(reached, sm_stage_name(last)) != 0)
        last++;
    if (last == SM_STAGE_COUNT)
        return sm_fail(error, SM_ERROR_INPUT, "the saved results name no stage");
    forget(&pipeline->after[0]);
    g_autoptr(SmSnapshot) snapshot = run(pipeline, request, last, results, NULL, error);
    return snapshot != NULL;
}
