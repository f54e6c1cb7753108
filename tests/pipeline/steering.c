#include "automaton/transform.h"
#include "support/machines.h"

/* One cluster and no polish, so that rules do all the work. */
static SmRequest *coarse_request(void)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 200, 1);
    SmRequest *request = sm_request_new(traces, &sm_mine_defaults);
    request->options.eps = (SmEpsRange){100, 100, 1};
    request->options.no_polish = true;
    return request;
}

static SmSnapshot *run(SmPipeline *pipeline, const SmRequest *request)
{
    SmSnapshot *snapshot = sm_pipeline_run(pipeline, request, SM_STAGE_MODEL, NULL, NULL);
    cr_assert_not_null(snapshot);
    return snapshot;
}

Test(steering, a_change_recomputes_only_what_follows_it)
{
    g_autoptr(SmRequest) request = coarse_request();
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(true);
    g_autoptr(SmSnapshot) first = run(pipeline, request);
    const SmStep *step = first->steps->pdata[0];
    sm_request_decide(request, SM_DECIDE_STEP, step->key, NULL, true);
    g_autoptr(SmSnapshot) applied = run(pipeline, request);
    cr_assert(first->applied == 0 && applied->applied == 1 && applied->steps == first->steps);
    cr_assert(sm_automaton_same(applied->model->automaton, step->after.automaton));

    request->options.min_points = 9;
    cr_assert_eq(sm_request_first_change(applied->request, request), SM_STAGE_ORDERING);
    g_autoptr(SmSnapshot) reordered = run(pipeline, request);
    cr_assert(reordered->losses == first->losses && reordered->optics->min_points == 9);
}

Test(steering, a_rule_that_the_clusters_obey_is_still_listed)
{
    g_autoptr(SmRequest) request = coarse_request();
    request->options = sm_mine_defaults;
    g_autoptr(SmPipeline) stepwise = sm_pipeline_new(true), batch = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) shown = run(stepwise, request), mined = run(batch, request);
    const SmListedRule first = g_array_index(shown->rules, SmListedRule, 0);
    cr_assert(first.enabled && first.rule->form == SM_RULE_GUARD);
    cr_assert_null(strstr(first.rule->text, "<START>"), "%s", first.rule->text);
    cr_assert(shown->rules->len > mined->rules->len && shown->steps->len == mined->steps->len);
}

Test(steering, a_polish_step_names_states_as_they_are_drawn)
{
    g_autoptr(SmAutomaton) machine = test_automaton("0 a 0; 0 b 0; 0 c 1; 1 a 1; 1 d 0", "0 1");
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 3000, 1);
    g_autoptr(SmRequest) request = sm_request_new(traces, &sm_mine_defaults);
    request->options.eps = (SmEpsRange){100, 100, 1};
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(true);
    g_autoptr(SmSnapshot) snapshot = run(pipeline, request);
    const SmStep *step = snapshot->steps->pdata[0];
    cr_assert(g_regex_match_simple("\\bs[0-9]\\b", step->summary, 0, 0), "%s", step->summary);
    cr_assert_not(g_regex_match_simple("\\bs[0-9]\\b", step->key, 0, 0), "%s", step->key);
}

Test(steering, a_typed_rule_may_lose_traces_and_they_are_listed)
{
    g_autoptr(SmRequest) request = coarse_request();
    sm_request_decide(request, SM_DECIDE_RULE, "after close never open", NULL, true);
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) snapshot = run(pipeline, request);
    const SmRule *typed =
        g_array_index(snapshot->rules, SmListedRule, snapshot->rules->len - 1).rule;
    cr_assert_not(test_accepts(snapshot->model->automaton, "File open close open"));
    cr_assert(typed->evidence.exceptions > 0 && snapshot->lost->len == typed->evidence.exceptions);
}

Test(steering, saved_results_outlast_other_settings)
{
    g_autoptr(SmRequest) request = coarse_request();
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false), later = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) saved = run(pipeline, request);
    g_autoptr(json_t) json = sm_snapshot_to_json(saved);
    request->options.no_rules = true; /* as if a later version mined otherwise */
    request->options.eps = (SmEpsRange){0};
    cr_assert(sm_pipeline_restore(later, request, json, NULL));
    g_autoptr(SmSnapshot) restored = run(later, request);
    cr_assert(sm_automaton_same(restored->model->automaton, saved->model->automaton));
    cr_assert(saved->steps->len > 0 && restored->steps->len == saved->steps->len);
}

static bool count_down(void *data, G_GNUC_UNUSED const SmProgressNote *note)
{
    return (*(int *)data)-- > 0;
}

Test(steering, a_cancelled_run_can_be_taken_up_again)
{
    g_autoptr(SmRequest) request = coarse_request();
    request->options.steps = 2;
    request->options.no_polish = false;
    g_autoptr(SmSnapshot) expected = test_mine(request->traces, request->options);
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) snapshot = NULL;
    for (int patience = 0; !snapshot; patience++) {
        int left = patience;
        g_autoptr(GError) error = NULL;
        snapshot = sm_pipeline_run(pipeline, request, SM_STAGE_MODEL,
                                   &(SmProgress){count_down, &left}, &error);
        cr_assert(snapshot ? patience > 0 : error->code == SM_ERROR_CANCELLED);
    }
    cr_assert(sm_automaton_same(snapshot->model->automaton, expected->model->automaton));
}
