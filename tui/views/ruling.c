#include "base/text.h"
#include "rules.h"

static const RuleRow *selected(Workbench *workbench, GError **error)
{
    const RuleRow *row = rules_selected(rules_of(workbench));
    if (!row)
        sm_fail(error, SM_ERROR_USAGE, "no rule is selected");
    return row;
}

static GArray *breaches_of(const Workbench *workbench, const SmRule *rule)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_RULES);
    return sm_rule_breaches(rule, snapshot->dataset->traces, snapshot->request->options.partial);
}

static void decide(Workbench *workbench, const SmRule *rule, bool on)
{
    g_autoptr(GArray) breaches = breaches_of(workbench, rule);
    Rules *rules = workbench_state(workbench, &rules_view);
    g_free(rules->wanted);
    rules->wanted = g_strdup(rule->text);
    view_decide(workbench, SM_DECIDE_RULE, rule->text, NULL, on, "switched %s: %s",
                on ? "on" : "off", rule->text);
    g_autofree char *count = sm_text_count(breaches->len, "trace");
    if (on && breaches->len)
        workbench_say(workbench,
                      "It is contradicted by %s, which refinement would lose. Enter shows them.",
                      count);
}

static SmRule *parse(const Workbench *workbench, const char *text, GError **error)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_RULES);
    return sm_rule_parse(text, sm_traces_events(snapshot->dataset->traces), error);
}

static bool run_rule(Workbench *workbench, const Arguments *arguments, GError **error)
{
    g_autoptr(SmRule) rule = parse(workbench, arguments->text, error);
    if (!rule)
        return false;
    decide(workbench, rule, true);
    workbench_show(workbench, &rules_view);
    return true;
}

static bool run_unrule(Workbench *workbench, const Arguments *arguments, GError **error)
{
    g_autoptr(SmRule) rule = parse(workbench, arguments->text, error);
    if (rule)
        decide(workbench, rule, false);
    return rule != NULL;
}

static bool run_switch(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       GError **error)
{
    const RuleRow *row = selected(workbench, error);
    if (row)
        decide(workbench, row->rule, !row->enabled);
    return row != NULL;
}

static size_t find_arming(void *data, SmWord word)
{
    const SmMonitor *monitor = data;
    for (size_t position = 0; position < word.length; position++)
        if (monitor->armed_at_start || sm_monitor_next(monitor, false, word.events[position]))
            return position;
    return SIZE_MAX;
}

static bool run_exceptions(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                           GError **error)
{
    const RuleRow *row = selected(workbench, error);
    if (!row)
        return false;
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_RULES);
    const SmTraces *traces = snapshot->dataset->traces;
    g_autoptr(GArray) breaches = breaches_of(workbench, row->rule);
    g_autofree SmMonitor *monitor =
        sm_monitor_new(row->rule, sm_traces_events(traces), snapshot->request->options.partial);
    if (breaches->len)
        evidence_show(workbench, traces, g_steal_pointer(&breaches), NULL, "against: %s",
                      row->rule->text);
    else
        evidence_show(workbench, traces, sm_traces_breaches(traces, find_arming, monitor), NULL,
                      "in keeping with: %s", row->rule->text);
    return true;
}

static bool run_vacuous(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        G_GNUC_UNUSED GError **error)
{
    Rules *rules = workbench_state(workbench, &rules_view);
    rules->with_vacuous = !rules->with_vacuous;
    rules->stale = true;
    workbench_say(workbench, "vacuous rules are %s", rules->with_vacuous ? "shown" : "hidden");
    return true;
}

/* The selected rule if traces break it, or else the strongest that is blocked. */
static const SmRule *rule_to_unblock(Workbench *workbench)
{
    const SmRule *current = workbench_rule(workbench);
    if (current && current->evidence.exceptions > 0)
        return current;
    const GArray *listed = workbench_snapshot(workbench, SM_STAGE_RULES)->rules;
    for (size_t i = 0; i < listed->len; i++) {
        const SmListedRule entry = g_array_index(listed, SmListedRule, i);
        if (sm_rule_is_blocked(entry.rule, entry.enabled))
            return entry.rule;
    }
    return NULL;
}

const char *rules_unblock_hint(Workbench *workbench)
{
    return workbench_snapshot(workbench, SM_STAGE_RULES) && rule_to_unblock(workbench) ? "unblock"
                                                                                       : NULL;
}

static bool run_unblock(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        GError **error)
{
    const SmRule *rule = rule_to_unblock(workbench);
    if (!rule)
        return sm_fail(error, SM_ERROR_USAGE, "no traces block a strong rule");
    const SmTraces *traces = workbench_snapshot(workbench, SM_STAGE_RULES)->dataset->traces;
    g_autoptr(GArray) breaches = breaches_of(workbench, rule);
    SmRequest *request = sm_request_copy(workbench_request(workbench));
    for (size_t i = 0; i < breaches->len; i++) {
        const size_t trace = g_array_index(breaches, SmBreach, i).trace;
        g_autofree char *text =
            sm_word_text(sm_traces_events(traces), sm_traces_word(traces, trace));
        if (sm_traces_group(traces, sm_traces_group_of(traces, trace)).first == trace)
            sm_request_decide(request, SM_DECIDE_SET_ASIDE, text, NULL, true);
    }
    g_autofree char *count = sm_text_count(breaches->len, "trace");
    view_change(workbench, request, "set aside %s against: %s", count, rule->text);
    return true;
}

const Action ruling_actions[] = {
    {"rule", "RULE",
     "Switch a rule on, in one of these forms:\n"
     "after A [or B] never C [or D] [until E], where A may be <START> and C <END>\n"
     "A is always|never immediately followed|preceded by B",
     run_rule, 1, SIZE_MAX, COMPLETE_EVENTS, .needs = NEEDS_RULES},
    {"unrule", "RULE", "Switch a rule off", run_unrule, 1, SIZE_MAX, COMPLETE_EVENTS,
     .needs = NEEDS_RULES},
    {"switch", "", "Switch the selected rule on or off", run_switch, .needs = NEEDS_RULES},
    {"exceptions", "", "Show the traces that break the rule, or else those that test it",
     run_exceptions, .needs = NEEDS_RULES},
    {"vacuous", "", "Show or hide rules that were never tested or that others imply", run_vacuous,
     .passive = true},
    {"unblock", "", "Set aside the few traces that block a rule, and mine again", run_unblock,
     .needs = NEEDS_RULES},
    {0},
};
