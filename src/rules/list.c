#include "rules/list.h"

static void clear_listed(void *listed)
{
    sm_rule_unref(((SmListedRule *)listed)->rule);
}

GArray *sm_listed_rules_new(void)
{
    GArray *rules = g_array_new(false, false, sizeof(SmListedRule));
    g_array_set_clear_func(rules, clear_listed);
    return rules;
}

void sm_listed_rules_add(GArray *rules, SmRule *rule, bool enabled)
{
    const SmEvidence evidence = rule->evidence;
    const bool in_reserve = !enabled && rule->origin == SM_RULE_MINED && evidence.significant &&
                            !evidence.vacuous && evidence.exceptions == 0;
    g_array_append_vals(rules, &(SmListedRule){rule, enabled, in_reserve}, 1);
}

bool sm_rule_is_blocked(const SmRule *rule, bool enabled)
{
    return rule->origin == SM_RULE_MINED && rule->evidence.exceptions > 0 && !enabled;
}
