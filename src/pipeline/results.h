#ifndef SM_RESULTS_H
#define SM_RESULTS_H
#include "candidates/sweep.h"
#include "pipeline/pipeline.h"
#include "pipeline/rule_list.h"

/* The inside of a snapshot, shared by the files of this folder only. */

/* A stage is one or more tasks, so that a small change recomputes little. */
typedef enum {
    SM_TASK_DATASET,
    SM_TASK_TRAINING,
    SM_TASK_POINTS,
    SM_TASK_ORDERING,
    SM_TASK_RANGE,
    SM_TASK_BASELINES,
    SM_TASK_SWEEP,
    SM_TASK_CHOICE,
    SM_TASK_POLISH,
    SM_TASK_MINING,
    SM_TASK_LISTING,
    SM_TASK_PLAN,
    SM_TASK_MODEL,
    SM_TASK_COUNT
} SmTask;

/* Each task extends a copy of the results before it, which it keeps alive. */
typedef struct {
    SmSnapshot shown; /* first, so that a snapshot is its results */
    bool stepwise;
    const SmNetwork *network;
    const SmPoints *points;
    const SmOutliers *outliers;
    const GPtrArray *baselines;
    const GPtrArray *polish; /* of SmStep */
    const GArray *mined;     /* of SmListedRule, before the user's decisions */
    bool polish_cut_short;
    SmCutShort rules_cut_short;
    GArray *owned;
} SmResults;

/* Results that are the same as before, which may be NULL, but answer request. */
SmResults *sm_results_extend(const SmResults *before, const SmRequest *request);

/* Hands a value to the results, to be released with them, and returns it. NULL stays NULL. */
void *sm_results_own(SmResults *results, void *value, GDestroyNotify release);
#define SM_OWN(results, value, release) sm_results_own(results, value, (GDestroyNotify)(release))

SmJudge sm_results_judge(const SmResults *results);
SmSweep sm_results_sweep(const SmResults *results);
const SmCandidate *sm_results_chosen(const SmResults *results);
/* The automaton after the first few of some steps. */
const SmAutomaton *sm_results_after(const SmResults *results, const GPtrArray *steps, size_t count);

typedef bool (*SmTaskRunner)(SmResults *results, const SmProgress *progress, GError **error);

/* In clustering.c, refining.c and final.c. */
bool sm_run_dataset(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_training(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_points(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_ordering(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_range(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_baselines(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_sweep(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_choice(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_polish(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_mining(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_listing(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_plan(SmResults *results, const SmProgress *progress, GError **error);
bool sm_run_model(SmResults *results, const SmProgress *progress, GError **error);

/* Sets a plan of just the polish steps, with no rule unrepaired, and returns it to be extended. */
GPtrArray *sm_results_begin_plan(SmResults *results);
/* Rates the steps that are new, if anyone is to step through them. */
void sm_results_rate_steps(const SmResults *results, GPtrArray *steps);

/* In saving.c. Sets *done if saved holds this task's result, which is then taken from there. */
bool sm_restore_task(SmResults *results, SmTask task, const json_t *saved, bool *done,
                     GError **error);

/* In notes.c: what the user should know about the model. Returns sentences. */
GPtrArray *sm_model_notes(const SmResults *results);
#endif
