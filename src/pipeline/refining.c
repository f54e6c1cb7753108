/* The tasks from the chosen candidate to the plan of steps. */
#include "base/parallel.h"
#include "pipeline/results.h"
#include "pipeline/rule_list.h"
#include "refine/plan.h"
#include "refine/polish.h"
#include <math.h>

static GHashTable *skipped_keys(const SmRequest *request)
{
    GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) decisions = sm_decisions_in_force(request->decisions, SM_DECIDE_STEP);
    for (size_t i = 0; i < decisions->len; i++) {
        const SmDecision *decision = decisions->pdata[i];
        if (!decision->on)
            g_hash_table_add(keys, decision->subject);
    }
    return keys;
}

static bool is_polishable(const SmAutomaton *automaton)
{
    return sm_automaton_size(automaton) > 0 && sm_automaton_is_deterministic(automaton);
}

typedef struct {
    SmJudge judge;
    SmStep **steps;
} Rating;

static void rate_step(void *data, size_t index)
{
    enum { MAX_SCORED_STEPS = 200 }; /* the reference score is the dear part */
    const Rating *rating = data;
    SmStep *step = rating->steps[index];
    if (!isnan(step->after.estimated.f))
        return;
    SmJudge judge = rating->judge;
    if (index >= MAX_SCORED_STEPS)
        judge.reference = NULL;
    g_autoptr(SmAutomaton) automaton = step->after.automaton;
    step->after = sm_rate(&judge, automaton);
}

void sm_results_rate_steps(const SmResults *results, GPtrArray *steps)
{
    if (results->stepwise)
        sm_parallel_for(results->shown.request->options.threads, steps->len, rate_step,
                        &(Rating){sm_results_judge(results), (SmStep **)steps->pdata});
}

bool sm_run_polish(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmRequest *request = results->shown.request;
    const SmAutomaton *chosen = sm_results_chosen(results)->rated.automaton;
    const bool wanted = request->options.method == SM_METHOD_DEFAULT &&
                        !sm_candidate_is_exact(sm_results_chosen(results)) &&
                        !request->options.no_polish && !request->options.no_refine;
    g_autoptr(GHashTable) skipped = skipped_keys(request);
    const SmPolishing how = {results->shown.dataset->coding, skipped,
                             request->options.max_states,    request->options.seed,
                             request->options.threads,       progress};
    GPtrArray *steps = wanted && is_polishable(chosen)
                           ? sm_polish(chosen, &how, &results->polish_cut_short, error)
                           : sm_step_list_new();
    results->polish = SM_OWN(results, steps, g_ptr_array_unref);
    if (steps)
        sm_results_rate_steps(results, steps);
    return steps != NULL;
}

bool sm_run_mining(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmDataset *dataset = results->shown.dataset;
    const SmMineOptions *options = &results->shown.request->options;
    const SmAutomaton *polished = sm_results_after(results, results->polish, results->polish->len);
    const SmAutomaton *base = is_polishable(polished) ? polished : NULL;
    GArray *mined =
        sm_rules_mine(dataset, options, base, &results->rules_cut_short, progress, error);
    results->mined = SM_OWN(results, mined, g_array_unref);
    /* Those rules are there to be read; the model is the same without them. */
    const bool is_read = results->stepwise && base && sm_options_mine_guards(options);
    return mined && (!is_read || sm_rules_add_unsaid(mined, dataset, base, progress, error));
}

bool sm_run_listing(SmResults *results, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    SmSnapshot *shown = &results->shown;
    shown->rules =
        SM_OWN(results, sm_rules_decide(results->mined, shown->dataset, shown->request, error),
               g_array_unref);
    return shown->rules != NULL;
}

GPtrArray *sm_results_begin_plan(SmResults *results)
{
    GPtrArray *steps = SM_OWN(results, sm_step_list_new(), g_ptr_array_unref);
    for (size_t i = 0; i < results->polish->len; i++)
        g_ptr_array_add(steps, sm_step_ref(results->polish->pdata[i]));
    results->shown.steps = steps;
    results->shown.unrepaired = SM_OWN(results, sm_rule_list_new(), g_ptr_array_unref);
    return steps;
}

bool sm_run_plan(SmResults *results, const SmProgress *progress, GError **error)
{
    const SmSnapshot *shown = &results->shown;
    const SmMineOptions *options = &shown->request->options;
    g_autoptr(GHashTable) skipped = skipped_keys(shown->request);
    const SmPlanner planner = {
        .rules = shown->rules,
        .negatives = shown->dataset->negatives,
        .skipped = skipped,
        .as_paper = options->repair == SM_REPAIR_PAPER ||
                    (options->repair == SM_REPAIR_AUTO && options->method == SM_METHOD_PAPER),
        .rounds = options->rounds,
        .max_states = options->max_states,
        .partial = options->partial};
    GPtrArray *steps = sm_results_begin_plan(results);
    if (!sm_plan_repairs(&planner, sm_results_after(results, steps, steps->len), steps,
                         (GPtrArray *)shown->unrepaired, progress, error))
        return false;
    sm_results_rate_steps(results, steps);
    return true;
}
