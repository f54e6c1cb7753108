/* The last task: the model, from the steps that are applied. */
#include "automaton/transform.h"
#include "automaton/walk.h"
#include "pipeline/quality.h"
#include "pipeline/results.h"
#include "refine/negatives.h"
#include "refine/plan.h"
#include <math.h>

static size_t count_applied(const SmResults *results)
{
    const GPtrArray *steps = results->shown.steps;
    size_t applied = results->stepwise ? 0 : steps->len;
    for (; applied < steps->len; applied++) {
        const SmDecision *decision =
            sm_decision_find(results->shown.request->decisions, SM_DECIDE_STEP,
                             ((SmStep *)steps->pdata[applied])->key);
        if (!decision || !decision->on)
            break;
    }
    return applied;
}

static SmAutomaton *without_start(const SmAutomaton *automaton, SmState state)
{
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_edit(automaton);
    sm_automaton_builder_set_start(builder, state, false);
    g_autoptr(SmAutomaton) edited = sm_automaton_builder_finish(builder);
    return sm_automaton_trim(edited);
}

/* When traces begin anywhere, mining makes states for "not yet known", which only a start leads
 * to. With every state a start, those that no trace needs can go. */
static SmAutomaton *for_windows(const SmAutomaton *automaton, const SmDataset *dataset,
                                SmPartial partial)
{
    SmAutomaton *open = sm_automaton_open_ends(automaton, partial);
    if (!(partial & SM_PARTIAL_START))
        return open;
    g_autoptr(GArray) lost = sm_automaton_breaches(open, dataset->traces);
    for (SmState state = 0; state < sm_automaton_size(open); state++) {
        g_autoptr(SmAutomaton) smaller = without_start(open, state);
        if (sm_automaton_size(smaller) == sm_automaton_size(open))
            continue;
        g_autoptr(GArray) now_lost = sm_automaton_breaches(smaller, dataset->traces);
        if (now_lost->len == lost->len) {
            sm_automaton_unref(open);
            open = g_steal_pointer(&smaller);
            state--;
        }
    }
    return open;
}

static bool has_name(const SmAutomaton *automaton, const char *name)
{
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        if (strcmp(sm_automaton_state_name(automaton, s), name) == 0)
            return true;
    return false;
}

static SmAutomaton *with_names(const SmAutomaton *automaton, const SmDecision *log)
{
    SmAutomaton *named = sm_automaton_ref(automaton);
    g_autoptr(GPtrArray) decisions = sm_decisions_in_force(log, SM_DECIDE_STATE_NAME);
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    for (size_t i = 0; i < decisions->len; i++) {
        const SmDecision *decision = decisions->pdata[i];
        g_autoptr(GArray) word =
            sm_word_parse(sm_automaton_events(automaton), decision->subject, NULL);
        if (!decision->on || !decision->value || !*decision->value ||
            has_name(named, decision->value) || !word ||
            sm_walk_follow(walk, sm_word_of(word)) < word->len)
            continue;
        size_t count;
        const SmState *states = sm_walk_states(walk, &count);
        if (count == 0)
            continue;
        g_autoptr(SmAutomatonBuilder) builder = sm_automaton_edit(named);
        sm_automaton_builder_set_name(builder, states[0], decision->value);
        sm_automaton_unref(named);
        named = sm_automaton_builder_finish(builder);
    }
    return named;
}

static SmModel *assemble(const SmResults *results)
{
    const SmSnapshot *shown = &results->shown;
    g_autoptr(GPtrArray) side_rules = sm_plan_side_rules(shown->steps, shown->applied);
    g_autoptr(GPtrArray) obeyed = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(SmAutomaton) open =
        for_windows(sm_results_after(results, shown->steps, shown->applied), shown->dataset,
                    shown->request->options.partial);
    for (size_t i = 0; i < shown->applied; i++) {
        const SmStep *step = shown->steps->pdata[i];
        if (step->kind != SM_STEP_RULE || !g_hash_table_add(seen, step->rule))
            continue;
        g_autoptr(SmCounterexample) violation = sm_rule_check(step->rule, open, SM_PARTIAL_NONE);
        if (!violation)
            g_ptr_array_add(obeyed, step->rule);
    }
    /* A negative example takes effect at once, whichever steps are applied. */
    g_autoptr(GPtrArray) negatives =
        sm_negatives_accepted(open, side_rules, shown->dataset->negatives);
    g_autoptr(SmAutomaton) strict = sm_negatives_exclude(open, negatives);
    g_autoptr(SmAutomaton) counted = sm_automaton_counted(strict, shown->dataset->traces);
    g_autoptr(SmAutomaton) named = with_names(counted, shown->request->decisions);
    return sm_model_new(named, side_rules, obeyed);
}

bool sm_run_model(SmResults *results, const SmProgress *progress, GError **error)
{
    if (!sm_progress(progress, "replaying the traces", NAN, error))
        return false;
    SmSnapshot *shown = &results->shown;
    const SmTraces *traces = shown->dataset->traces;
    shown->applied = count_applied(results);
    shown->model = SM_OWN(results, assemble(results), sm_model_unref);
    g_autoptr(SmAutomaton) flat = sm_model_flatten(shown->model, error);
    if (!flat)
        return false;
    shown->lost = SM_OWN(results, sm_automaton_breaches(flat, traces), g_array_unref);

    SmJudge judge = sm_results_judge(results);
    judge.reference = shown->request->reference;
    shown->rated = sm_rate(&judge, flat);
    sm_automaton_unref(shown->rated.automaton);
    shown->rated.automaton = shown->model->automaton;
    shown->rated.estimated = sm_score(shown->rated.estimated.precision,
                                      1 - sm_share(shown->lost->len, sm_traces_count(traces)));
    shown->shuffled = sm_shuffled_rejection(flat, traces, shown->request->options.seed);
    shown->notes = SM_OWN(results, sm_model_notes(results), g_ptr_array_unref);
    return true;
}
