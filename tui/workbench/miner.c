#include "core.h"

/* A pipeline that a dropped job may still be using. */
typedef struct {
    SmPipeline *pipeline;
} Engine;

struct Miner {
    Engine *engine;
    SmRequest *request;
    SmSnapshot *shown[SM_STAGE_COUNT];
    SmStage next; /* the first stage whose results are not those of the request */
    GError *failure;
};

typedef struct {
    Engine *engine;
    SmRequest *request;
    SmStage stage;
    SmSnapshot *result;
} Leg;

static void engine_clear(void *data)
{
    sm_pipeline_free(((Engine *)data)->pipeline);
}

static void engine_unref(Engine *engine)
{
    g_rc_box_release_full(engine, engine_clear);
}

static void leg_free(void *data)
{
    Leg *leg = data;
    engine_unref(leg->engine);
    sm_request_free(leg->request);
    g_clear_pointer(&leg->result, sm_snapshot_unref);
    g_free(leg);
}

static bool run_leg(void *data, const SmProgress *progress, GError **error)
{
    Leg *leg = data;
    if (sm_progress(progress, sm_stage_name(leg->stage), 0, error))
        leg->result =
            sm_pipeline_run(leg->engine->pipeline, leg->request, leg->stage, progress, error);
    return leg->result != NULL;
}

static void forget_from(Miner *miner, SmStage first)
{
    for (SmStage stage = first; stage < SM_STAGE_COUNT; stage++)
        g_clear_pointer(&miner->shown[stage], sm_snapshot_unref);
}

static void finish_leg(Workbench *workbench, void *data, const GError *error)
{
    Miner *miner = workbench->miner;
    const Leg *leg = data;
    if (error) {
        miner->failure = g_error_copy(error);
        forget_from(miner, leg->stage);
        workbench_complain(workbench, error);
        return;
    }
    g_clear_pointer(&miner->shown[leg->stage], sm_snapshot_unref);
    miner->shown[leg->stage] = sm_snapshot_ref(leg->result);
    miner->next = leg->stage + 1;
    miner_resume(workbench);
}

static const Job mining = {"mining", run_leg, finish_leg, leg_free, false};

void miner_resume(Workbench *workbench)
{
    Miner *miner = workbench->miner;
    g_clear_error(&miner->failure);
    if (!miner->request || miner->next == SM_STAGE_COUNT || job_is_running(workbench, &mining))
        return;
    Leg *leg = g_new(Leg, 1);
    *leg =
        (Leg){g_rc_box_acquire(miner->engine), sm_request_copy(miner->request), miner->next, NULL};
    job_start(workbench, &mining, leg);
}

Miner *miner_new(void)
{
    return g_new0(Miner, 1);
}

static void miner_clear(Miner *miner)
{
    forget_from(miner, 0);
    g_clear_pointer(&miner->engine, engine_unref);
    g_clear_pointer(&miner->request, sm_request_free);
    g_clear_error(&miner->failure);
    miner->next = 0;
}

void miner_free(Miner *miner)
{
    miner_clear(miner);
    g_free(miner);
}

void miner_reset(Workbench *workbench, SmPipeline *pipeline)
{
    Miner *miner = workbench->miner;
    job_drop(workbench, &mining);
    miner_clear(miner);
    miner->engine = g_rc_box_new(Engine);
    miner->engine->pipeline = pipeline ? pipeline : sm_pipeline_new(true);
}

void miner_follow(Workbench *workbench, const SmRequest *request)
{
    Miner *miner = workbench->miner;
    const SmStage changed = miner->request ? sm_request_first_change(miner->request, request) : 0;
    if (changed <= miner->next) {
        job_drop(workbench, &mining);
        miner->next = changed;
    }
    g_clear_pointer(&miner->request, sm_request_free);
    miner->request = sm_request_copy(request);
    miner_resume(workbench);
}

bool miner_has_reached(const Workbench *workbench, SmStage stage)
{
    return stage < workbench->miner->next;
}

const GError *miner_failure(const Workbench *workbench)
{
    return workbench->miner->failure;
}

const SmSnapshot *workbench_snapshot(const Workbench *workbench, SmStage stage)
{
    return workbench->miner->shown[stage];
}
