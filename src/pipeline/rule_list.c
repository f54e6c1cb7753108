#include "pipeline/rule_list.h"
#include "rules/evidence.h"
#include "rules/guard_rules.h"
#include "rules/monitor.h"
#include "rules/pair_rules.h"

void sm_cut_short_notes(SmCutShort cut_short, GPtrArray *notes)
{
    if (cut_short.guards)
        g_ptr_array_add(notes,
                        (char *)"The search for guard rules stopped at its bound; more may hold.");
    if (cut_short.pairs)
        g_ptr_array_add(notes,
                        (char *)"NIF rules are listed for the 200 most frequent events only.");
}

GArray *sm_rules_mine(const SmDataset *dataset, const SmMineOptions *options,
                      const SmAutomaton *base, SmCutShort *cut_short, const SmProgress *progress,
                      GError **error)
{
    g_autoptr(GArray) rules = sm_listed_rules_new();
    *cut_short = (SmCutShort){0};
    if (options->no_rules || options->no_refine)
        return g_steal_pointer(&rules);
    if (sm_options_mine_guards(options) &&
        !sm_mine_guard_rules(dataset->coding, base, rules, &cut_short->guards, progress, error))
        return NULL;
    /* By default these stay off: the guard search has taken any that was worth its states. */
    cut_short->pairs = !sm_mine_pair_rules(dataset->coding, dataset->pairs,
                                           options->method == SM_METHOD_PAPER, rules);
    return g_steal_pointer(&rules);
}

bool sm_rules_add_unsaid(GArray *rules, const SmDataset *dataset, const SmAutomaton *base,
                         const SmProgress *progress, GError **error)
{
    g_autoptr(GArray) alone = sm_listed_rules_new();
    bool cut_short;
    if (!sm_mine_guard_rules(dataset->coding, NULL, alone, &cut_short, progress, error))
        return false;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    guint place = 0;
    for (size_t i = 0; i < rules->len; i++) {
        const SmRule *rule = g_array_index(rules, SmListedRule, i).rule;
        g_hash_table_add(listed, rule->text);
        place += rule->form == SM_RULE_GUARD;
    }
    for (size_t i = 0; i < alone->len; i++) {
        const SmListedRule found = g_array_index(alone, SmListedRule, i);
        if (!found.enabled || g_hash_table_contains(listed, found.rule->text))
            continue;
        g_autoptr(SmCounterexample) violation =
            sm_rule_check(found.rule, base, dataset->coding->partial);
        const SmListedRule added = {sm_rule_ref(found.rule), !violation, false};
        g_array_insert_val(rules, place++, added);
    }
    return true;
}

static SmRule *weighed(const SmRule *rule, const SmDataset *dataset)
{
    SmRule *copy = sm_rule_copy(rule);
    copy->evidence = sm_evidence_of(rule, dataset->coding);
    return copy;
}

/* Takes over rule, unless the user switched it on: then it is put by, to come last. */
static void place(GArray *rules, GHashTable *chosen, SmRule *rule, bool enabled,
                  const SmDecision *decision)
{
    if (decision && decision->on && !enabled) {
        g_hash_table_replace(chosen, rule->text, rule);
        return;
    }
    sm_listed_rules_add(rules, rule, decision ? decision->on : enabled);
    if (decision)
        g_array_index(rules, SmListedRule, rules->len - 1).in_reserve = false;
}

GArray *sm_rules_decide(const GArray *mined, const SmDataset *dataset, const SmRequest *request,
                        GError **error)
{
    g_autoptr(GPtrArray) decisions = sm_decisions_in_force(request->decisions, SM_DECIDE_RULE);
    g_autoptr(GHashTable) decided = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < decisions->len; i++)
        g_hash_table_insert(decided, ((SmDecision *)decisions->pdata[i])->subject,
                            decisions->pdata[i]);
    g_autoptr(GHashTable) documented = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; request->documented && i < request->documented->len; i++)
        g_hash_table_insert(documented, ((SmRule *)request->documented->pdata[i])->text,
                            request->documented->pdata[i]);

    g_autoptr(GArray) rules = sm_listed_rules_new();
    g_autoptr(GHashTable) chosen =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)sm_rule_unref);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < mined->len; i++) {
        const SmListedRule item = g_array_index(mined, SmListedRule, i);
        const SmRule *stated = g_hash_table_lookup(documented, item.rule->text);
        g_hash_table_add(listed, item.rule->text);
        place(rules, chosen, stated ? weighed(stated, dataset) : sm_rule_ref(item.rule),
              item.enabled, g_hash_table_lookup(decided, item.rule->text));
    }
    for (size_t i = 0; request->documented && i < request->documented->len; i++) {
        const SmRule *rule = request->documented->pdata[i];
        if (g_hash_table_add(listed, rule->text))
            place(rules, chosen, weighed(rule, dataset), false,
                  g_hash_table_lookup(decided, rule->text));
    }
    for (size_t i = 0; i < decisions->len; i++) {
        const SmDecision *decision = decisions->pdata[i];
        const SmRule *known = g_hash_table_lookup(chosen, decision->subject);
        if (known) {
            sm_listed_rules_add(rules, sm_rule_ref(known), true);
        } else if (!g_hash_table_contains(listed, decision->subject)) {
            g_autoptr(SmRule) typed = sm_rule_parse(decision->subject, NULL, error);
            if (!typed)
                return NULL;
            sm_listed_rules_add(rules, weighed(typed, dataset), decision->on);
        }
    }
    return g_steal_pointer(&rules);
}
