#include "refine/plan.h"
#include "automaton/transform.h"
#include "base/numeric.h"
#include "base/text.h"
#include "candidates/rating.h"
#include "refine/negatives.h"
#include "refine/paper_repair.h"

/* No repair may grow the automaton, with all side rules multiplied in, past this. */
enum { MAX_FLAT_STATES = 5000 };

typedef struct {
    const SmPlanner *planner;
    GPtrArray *steps;
    SmAutomaton *automaton;
    SmAutomaton *flat; /* the same with the side rules */
    size_t max_states, repairs;
} Plan;

static void replace(SmAutomaton **own, const SmAutomaton *next)
{
    G_GNUC_UNUSED g_autoptr(SmAutomaton) old = *own;
    *own = sm_automaton_ref(next);
}

static SmAutomaton *repaired(const SmPlanner *planner, const SmRule *rule,
                             const SmAutomaton *automaton)
{
    const SmEvents *events = sm_automaton_events(automaton);
    if (planner->as_paper && rule->form != SM_RULE_GUARD && planner->partial == SM_PARTIAL_NONE &&
        sm_events_find(events, sm_rule_first(rule)) != SM_NO_EVENT &&
        sm_events_find(events, sm_rule_second(rule)) != SM_NO_EVENT)
        return sm_paper_repair(rule, automaton);
    g_autoptr(SmAutomaton) product = sm_rule_enforce(rule, automaton, planner->partial);
    return sm_automaton_tidy(product);
}

static char *summary_of(const SmAutomaton *before, const SmAutomaton *after, bool beside)
{
    const size_t old = sm_automaton_size(before), new = sm_automaton_size(after);
    if (beside)
        return g_strdup_printf(
            "Keep the rule beside the automaton, which it would grow from %zu to %zu states.", old,
            new);
    if (new == old)
        return g_strdup("Remove the sequences that break the rule; that takes no new state.");
    return g_strdup_printf(
        "Remove the sequences that break the rule, going from %zu to %zu states.", old, new);
}

/* Returns whether the rule was violated and is now repaired. */
static bool repair(Plan *plan, const SmRule *rule, const char *reason)
{
    const SmPlanner *planner = plan->planner;
    if (plan->repairs >= planner->rounds || g_hash_table_contains(planner->skipped, rule->text))
        return false;
    g_autoptr(SmCounterexample) violation = sm_rule_check(rule, plan->flat, planner->partial);
    if (!violation)
        return false;
    g_autoptr(SmAutomaton) flat = repaired(planner, rule, plan->flat);
    if (sm_automaton_size(flat) > MAX(MAX_FLAT_STATES, plan->max_states))
        return false;
    const bool has_side_rules = plan->flat != plan->automaton;
    g_autoptr(SmAutomaton) after =
        has_side_rules ? repaired(planner, rule, plan->automaton) : sm_automaton_ref(flat);
    const bool beside = !planner->as_paper && sm_automaton_size(after) > plan->max_states;
    g_autofree char *summary = summary_of(plan->automaton, after, beside);
    g_ptr_array_add(
        plan->steps,
        sm_step_new((SmStep){.kind = beside ? SM_STEP_SIDE_RULE : SM_STEP_RULE,
                             .key = g_strdup(rule->text),
                             .summary = g_strconcat(reason, summary, NULL),
                             .rule = sm_rule_ref(rule),
                             .counterexample = has_side_rules ? sm_rule_check(rule, plan->automaton,
                                                                              planner->partial)
                                                              : g_steal_pointer(&violation),
                             .after = sm_unrated(beside ? plan->automaton : after)}));
    replace(&plan->flat, flat);
    if (!beside)
        replace(&plan->automaton, after);
    plan->repairs++;
    return true;
}

static bool repair_rules(Plan *plan, const SmProgress *progress, GError **error)
{
    const GArray *rules = plan->planner->rules;
    /* A product never undoes an earlier repair, but the events that the paper inserts can. */
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < rules->len; i++) {
            const SmListedRule listed = g_array_index(rules, SmListedRule, i);
            if (listed.enabled && repair(plan, listed.rule, ""))
                again = plan->planner->as_paper;
            if (!sm_progress(progress, "refining", sm_share(i, rules->len), error))
                return false;
        }
    }
    return true;
}

static bool rejects_any(const SmRule *rule, const SmEvents *events, const GPtrArray *words)
{
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, events, SM_PARTIAL_NONE);
    for (size_t i = 0; i < words->len; i++)
        if (sm_monitor_run(monitor, sm_word_of(words->pdata[i])) != SIZE_MAX)
            return true;
    return false;
}

static GPtrArray *accepted_negatives(const Plan *plan)
{
    g_autoptr(GPtrArray) side_rules = sm_plan_side_rules(plan->steps, plan->steps->len);
    return sm_negatives_accepted(plan->automaton, side_rules, plan->planner->negatives);
}

/* A negative example bears out a significant rule that it breaks, which says more than the
 * example alone. What no such rule explains is cut out word by word. */
static void repair_negatives(Plan *plan)
{
    static const char key[] = "negative examples";
    const GArray *rules = plan->planner->rules;
    g_autoptr(GPtrArray) words = accepted_negatives(plan);
    for (size_t i = 0; i < rules->len && words->len > 0; i++) {
        const SmListedRule listed = g_array_index(rules, SmListedRule, i);
        if (listed.in_reserve &&
            rejects_any(listed.rule, sm_automaton_events(plan->automaton), words) &&
            repair(plan, listed.rule, "A negative example bears out this rule. ")) {
            g_ptr_array_unref(words);
            words = accepted_negatives(plan);
        }
    }
    if (words->len == 0 || g_hash_table_contains(plan->planner->skipped, key))
        return;
    g_autoptr(SmAutomaton) after = sm_negatives_exclude(plan->automaton, words);
    g_autofree char *count = sm_text_count(words->len, "negative example");
    g_ptr_array_add(
        plan->steps,
        sm_step_new((SmStep){.kind = SM_STEP_NEGATIVE,
                             .key = g_strdup(key),
                             .summary = g_strdup_printf("Reject %s that no rule explains.", count),
                             .counterexample = sm_negative_run(plan->automaton, words->pdata[0]),
                             .after = sm_unrated(after)}));
}

bool sm_plan_repairs(const SmPlanner *planner, const SmAutomaton *automaton, GPtrArray *steps,
                     GPtrArray *unrepaired, const SmProgress *progress, GError **error)
{
    Plan plan = {planner,
                 steps,
                 sm_automaton_ref(automaton),
                 sm_automaton_ref(automaton),
                 MAX(planner->max_states, sm_automaton_size(automaton)),
                 0};
    const bool finished = repair_rules(&plan, progress, error);
    if (finished)
        repair_negatives(&plan);
    for (size_t i = 0; finished && i < planner->rules->len; i++) {
        const SmListedRule listed = g_array_index(planner->rules, SmListedRule, i);
        g_autoptr(SmCounterexample) violation =
            listed.enabled ? sm_rule_check(listed.rule, plan.flat, planner->partial) : NULL;
        if (violation)
            g_ptr_array_add(unrepaired, sm_rule_ref(listed.rule));
    }
    sm_automaton_unref(plan.automaton);
    sm_automaton_unref(plan.flat);
    return finished;
}

GPtrArray *sm_plan_side_rules(const GPtrArray *steps, size_t count)
{
    GPtrArray *rules = sm_rule_list_new();
    for (size_t i = 0; i < count; i++) {
        const SmStep *step = steps->pdata[i];
        if (step->kind == SM_STEP_SIDE_RULE)
            g_ptr_array_add(rules, sm_rule_ref(step->rule));
    }
    return rules;
}
