#include "base/numeric.h"
#include "rules.h"
#include "workbench/miner.h"

static void forget_list(Rules *rules)
{
    g_clear_pointer(&rules->rows, g_array_unref);
    g_clear_pointer(&rules->snapshot, sm_snapshot_unref);
    g_clear_pointer(&rules->model, sm_model_unref);
    g_clear_pointer(&rules->examined, sm_rule_unref);
    g_clear_pointer(&rules->breaches, g_array_unref);
}

void rules_clear(void *state)
{
    forget_list(state);
    g_free(((Rules *)state)->wanted);
}

RuleRow *rules_row(const Rules *rules, size_t index)
{
    return &g_array_index(rules->rows, RuleRow, index);
}

const RuleRow *rules_selected(const Rules *rules)
{
    return rules && rules->cursor.row < rules->rows->len ? rules_row(rules, rules->cursor.row)
                                                         : NULL;
}

static void add_rows(Rules *rules, const GPtrArray *list)
{
    for (size_t i = 0; list && i < list->len; i++)
        g_array_append_vals(rules->rows, &(RuleRow){list->pdata[i], true, OBEYS_UNKNOWN}, 1);
}

/* What a person wrote comes first, and the order does not change as rules are switched. */
static int precedence(const SmRule *rule)
{
    if (rule->origin != SM_RULE_MINED)
        return rule->evidence.exceptions ? 0 : 1;
    return rule->form == SM_RULE_GUARD ? 2 : 3;
}

static int by_precedence(const void *a, const void *b)
{
    const SmRule *left = ((const RuleRow *)a)->rule, *right = ((const RuleRow *)b)->rule;
    if (precedence(left) != precedence(right))
        return precedence(left) - precedence(right);
    const int strength = SM_COMPARE(right->evidence.strength, left->evidence.strength);
    return strength ? strength : strcmp(left->text, right->text);
}

static void list_rules(Rules *rules)
{
    rules->rows = g_array_new(false, false, sizeof(RuleRow));
    rules->hidden = 0;
    if (!rules->snapshot) {
        add_rows(rules, rules->model->rules);
        add_rows(rules, rules->model->side_rules);
    }
    for (size_t i = 0; rules->snapshot && i < rules->snapshot->rules->len; i++) {
        const SmListedRule listed = g_array_index(rules->snapshot->rules, SmListedRule, i);
        if (!rules->with_vacuous && listed.rule->evidence.vacuous && !listed.enabled &&
            listed.rule->origin == SM_RULE_MINED && !listed.rule->sentence)
            rules->hidden++;
        else
            g_array_append_vals(rules->rows, &(RuleRow){listed.rule, listed.enabled, OBEYS_UNKNOWN},
                                1);
    }
}

static void find_wanted(Rules *rules)
{
    for (size_t i = 0; i < rules->rows->len; i++)
        if (strcmp(rules_row(rules, i)->rule->text, rules->wanted) == 0)
            rules->cursor.row = i;
    g_clear_pointer(&rules->wanted, g_free);
}

Rules *rules_of(Workbench *workbench)
{
    Rules *rules = workbench_state(workbench, &rules_view);
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_RULES);
    const SmModel *model = workbench_model(workbench);
    if (!snapshot && (!model || workbench_request(workbench)))
        return NULL;
    if (!rules->rows || rules->snapshot != snapshot || rules->model != model || rules->stale) {
        if (!rules->wanted && rules->rows && rules_selected(rules) && rules->cursor.row > 0)
            rules->wanted = g_strdup(rules_selected(rules)->rule->text);
        forget_list(rules);
        rules->snapshot = snapshot ? sm_snapshot_ref(snapshot) : NULL;
        rules->model = model ? sm_model_ref(model) : NULL;
        rules->stale = false;
        list_rules(rules);
        g_array_sort(rules->rows, by_precedence);
    }
    if (rules->wanted && (!snapshot || miner_has_reached(workbench, SM_STAGE_RULES)))
        find_wanted(rules);
    return rules;
}

SmPartial rules_partial(const Rules *rules)
{
    return rules->snapshot ? rules->snapshot->request->options.partial : SM_PARTIAL_NONE;
}

Obedience rules_obedience(const Rules *rules, RuleRow *row)
{
    if (row->obeyed != OBEYS_UNKNOWN || !rules->model)
        return row->obeyed;
    g_autoptr(SmCounterexample) breach =
        sm_rule_check(row->rule, rules->model->automaton, rules_partial(rules));
    row->obeyed = breach ? OBEYS_NO : OBEYS_YES;
    const GPtrArray *beside = rules->model->side_rules;
    for (size_t i = 0; breach && beside && i < beside->len; i++)
        if (strcmp(((const SmRule *)beside->pdata[i])->text, row->rule->text) == 0)
            row->obeyed = OBEYS_BESIDE;
    return row->obeyed;
}
