#include "batch/report.h"
#include "mining.h"
#include "pipeline/rule_list.h"
#include "rules/monitor.h"
#include <stdio.h>

static const char *standing_of(SmListedRule listed)
{
    const SmRule *rule = listed.rule;
    const SmEvidence evidence = rule->evidence;
    if (rule->origin == SM_RULE_DOCUMENTED)
        return evidence.exceptions ? "contradicted"
               : evidence.vacuous  ? "never exercised"
                                   : "confirmed";
    if (evidence.exceptions)
        return sm_rule_is_blocked(rule, listed.enabled) ? "blocked" : "nearly holds";
    return evidence.vacuous ? "implied" : evidence.significant ? "significant" : "may be chance";
}

/* The places of the traces that break a rule. */
static GArray *exceptions_of(const SmRule *rule, const SmDataset *dataset)
{
    GArray *places = g_array_new(false, false, sizeof(SmPlace));
    g_autoptr(GArray) breaches =
        rule->evidence.exceptions
            ? sm_rule_breaches(rule, dataset->traces, dataset->coding->partial)
            : NULL;
    for (size_t i = 0; breaches && i < breaches->len; i++) {
        const SmBreach breach = g_array_index(breaches, SmBreach, i);
        const SmPlace place = sm_traces_place(dataset->traces, breach.trace, breach.position);
        g_array_append_val(places, place);
    }
    return places;
}

static json_t *rule_json(SmListedRule listed, const SmDataset *dataset, bool has_documents)
{
    const SmRule *rule = listed.rule;
    const bool is_pair = rule->form != SM_RULE_GUARD;
    g_autofree char *ltl = sm_rule_ltl(rule);
    g_autoptr(GArray) places = exceptions_of(rule, dataset);
    json_t *exceptions = json_array();
    for (size_t i = 0; i < places->len; i++) {
        const SmPlace place = g_array_index(places, SmPlace, i);
        json_array_append_new(
            exceptions, json_pack("{ss so}", "file", place.file, "line", sm_json_size(place.line)));
    }
    /* clang-format off */
    return json_pack("{ss ss* ss* ss ss ss ss sb so sf sb sb so so* ss* ss*}",
        "form", sm_rule_form_name(rule->form),
        "a", is_pair ? sm_rule_first(rule) : NULL,
        "b", is_pair ? sm_rule_second(rule) : NULL,
        "text", rule->text,
        "ltl", ltl,
        "origin", sm_rule_origin_name(rule->origin),
        "standing", standing_of(listed),
        "enabled", listed.enabled,
        "support", sm_json_size(rule->evidence.support),
        "strength", rule->evidence.strength,
        "significant", rule->evidence.significant,
        "vacuous", rule->evidence.vacuous,
        "exceptions", exceptions,
        "undocumented", has_documents ? json_boolean(rule->origin == SM_RULE_MINED) : NULL,
        "sentence", rule->sentence,
        "source", rule->source);
    /* clang-format on */
}

static void print_rule(SmListedRule listed, const SmDataset *dataset, bool has_documents)
{
    enum { MOST_PLACES = 10 };
    const SmRule *rule = listed.rule;
    printf("%-5s %9zu %9.1f  %-15s  %s%s\n", sm_rule_form_name(rule->form), rule->evidence.support,
           rule->evidence.strength, standing_of(listed), rule->text,
           has_documents && rule->origin == SM_RULE_MINED ? "  (undocumented)" : "");
    if (rule->sentence)
        printf("      %s: %s\n", rule->source, rule->sentence);
    g_autoptr(GArray) places = exceptions_of(rule, dataset);
    for (size_t i = 0; i < MIN(places->len, MOST_PLACES); i++)
        printf("      broken at %s:%zu\n", g_array_index(places, SmPlace, i).file,
               g_array_index(places, SmPlace, i).line);
    if (places->len > MOST_PLACES)
        printf("      and at %u more places (--json lists them)\n", places->len - MOST_PLACES);
}

static void print_rules(const GArray *rules, const SmDataset *dataset, bool has_documents,
                        bool as_json)
{
    if (as_json) {
        json_t *list = json_array();
        for (size_t i = 0; i < rules->len; i++)
            json_array_append_new(
                list, rule_json(g_array_index(rules, SmListedRule, i), dataset, has_documents));
        report_json(json_pack("{so}", "rules", list));
        return;
    }
    report_clear_progress();
    printf("%-5s %9s %9s  %-15s  %s\n", "form", "support", "strength", "standing", "rule");
    for (size_t i = 0; i < rules->len; i++)
        print_rule(g_array_index(rules, SmListedRule, i), dataset, has_documents);
}

static int urgency(const SmListedRule *listed)
{
    return listed->rule->origin == SM_RULE_DOCUMENTED ? 1 + (listed->rule->evidence.exceptions > 0)
                                                      : 0;
}

static int documented_first(const void *a, const void *b)
{
    return urgency(b) - urgency(a);
}

static Status run(const Invocation *invocation, GError **error)
{
    g_autoptr(SmRequest) request = request_load_reporting(invocation, error);
    g_autoptr(SmDataset) dataset = request ? sm_dataset_new(request, error) : NULL;
    SmCutShort cut_short;
    g_autoptr(GArray) mined = dataset ? sm_rules_mine(dataset, &request->options, NULL, &cut_short,
                                                      invocation->progress, error)
                                      : NULL;
    g_autoptr(GArray) rules = mined ? sm_rules_decide(mined, dataset, request, error) : NULL;
    if (!rules)
        return STATUS_FAILED;
    g_array_sort(rules, documented_first);
    print_rules(rules, dataset, request->documented != NULL, report_wants_json(invocation));
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    sm_cut_short_notes(cut_short, notes);
    for (size_t i = 0; i < notes->len; i++)
        report_note("%s", (const char *)notes->pdata[i]);
    return STATUS_DONE;
}

const Command rules_command = {
    .name = "rules",
    .operands = "FILE...",
    .summary = "List the temporal rules of traces, with their evidence",
    .max_operands = SIZE_MAX,
    .groups = (const SettingGroup *const[]){&report_settings, NULL},
    .mines = true,
    .run = run,
};
