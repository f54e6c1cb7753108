#ifndef SM_PIPELINE_H
#define SM_PIPELINE_H
#include "model/model.h"
#include "pipeline/dataset.h"
#include "refine/step.h"
#include "rules/list.h"

/* In the order that the data flows. */
typedef enum {
    SM_STAGE_TRACES,
    SM_STAGE_TRAINING,
    SM_STAGE_FEATURES,
    SM_STAGE_ORDERING,
    SM_STAGE_CANDIDATES,
    SM_STAGE_POLISH,
    SM_STAGE_RULES,
    SM_STAGE_REFINEMENT,
    SM_STAGE_MODEL,
    SM_STAGE_COUNT
} SmStage;

const char *sm_stage_name(SmStage stage);

/* The first stage whose result may differ between two requests, or SM_STAGE_COUNT. */
SmStage sm_request_first_change(const SmRequest *before, const SmRequest *after);

/* The results for one request, up to some stage; members of later stages are NULL or 0.
 * Immutable, and safe to read from any thread. */
typedef struct {
    SmRequest *request;
    SmStage stage; /* the last one that is done */
    double seconds[SM_STAGE_COUNT];

    const SmDataset *dataset; /* TRACES */
    const GArray *losses;     /* TRAINING: of double, nats an event as training went on */

    const SmOptics *optics; /* ORDERING */
    SmEpsRange suggested, range;

    const GPtrArray *candidates; /* CANDIDATES: of SmCandidate, by eps, then the baselines */
    size_t best, chosen;         /* rows; chosen is best unless the user decided otherwise */
    const char *why_best;        /* a sentence */

    /* RULES: of SmListedRule, strongest first. A mined rule with exceptions is one that just a
     * few traces block; setting those aside (sm_rule_breaches) lets it hold. */
    const GArray *rules;

    const GPtrArray *steps;      /* REFINEMENT: of SmStep, the whole plan, without skipped ones */
    const GPtrArray *unrepaired; /* of SmRule: enabled, but still violated after the last step */

    size_t applied;         /* MODEL: how many of the steps it includes */
    const SmModel *model;   /* with counts on its edges, and the states' names */
    SmRated rated;          /* of the model */
    const GArray *lost;     /* of SmBreach: the dataset's traces that the model rejects */
    double shuffled;        /* the share of shuffled traces that it rejects; NAN if none differ */
    const GPtrArray *notes; /* of sentences: thin evidence, a bound that was hit, ... */
} SmSnapshot;

SmSnapshot *sm_snapshot_ref(const SmSnapshot *snapshot);
void sm_snapshot_unref(SmSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSnapshot, sm_snapshot_unref)

/* These three need SM_STAGE_ORDERING. */

/* The candidate of any eps, in a few milliseconds. */
SmCandidate *sm_snapshot_candidate_at(const SmSnapshot *snapshot, double eps);
/* The node of the dataset's tree behind a point of the plot. */
SmNode sm_snapshot_point_node(const SmSnapshot *snapshot, size_t rank);
/* The LSTM's probability of each event there, and last of the trace's end. */
const float *sm_snapshot_point_forecast(const SmSnapshot *snapshot, size_t rank);

/* Holds the latest results, and recomputes only the stages that a request changes.
 * One thread uses it at a time. */
typedef struct SmPipeline SmPipeline;

/* With stepwise, a model includes the steps up to the first that no decision applies;
 * otherwise all of them, and to save time no step is rated, nor any candidate by the reference. */
SmPipeline *sm_pipeline_new(bool stepwise);
void sm_pipeline_free(SmPipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmPipeline, sm_pipeline_free)

/* The results up to the stage last, or further if they are at hand. Call it stage by stage to show
 * each as it comes. */
SmSnapshot *sm_pipeline_run(SmPipeline *pipeline, const SmRequest *request, SmStage last,
                            const SmProgress *progress, GError **error);

/* The results that a workspace keeps, so that no later default, version or processor changes
 * them: the network, the chosen candidate, the rules and the steps. */
json_t *sm_snapshot_to_json(const SmSnapshot *snapshot);

/* Makes those the results of request, which must be the one they were saved with. */
bool sm_pipeline_restore(SmPipeline *pipeline, const SmRequest *request, const json_t *results,
                         GError **error);
#endif
