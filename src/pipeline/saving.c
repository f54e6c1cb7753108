/* A snapshot's results as JSON, and back. Ratings and counterexamples follow from these. */
#include "automaton/transform.h"
#include "base/text.h"
#include "model/formats.h"
#include "pipeline/results.h"
#include "refine/negatives.h"
#include "refine/plan.h"
#include <math.h>

static const char *const step_kinds[] = {"polish", "rule", "side-rule", "negative"};

static bool damaged(const char *what, GError **error)
{
    return sm_fail(error, SM_ERROR_INPUT, "the saved %s is damaged, or belongs to other traces",
                   what);
}

/* Swaps between this machine's byte order and the file's, which is little-endian. */
static uint32_t *in_file_order(const void *floats, size_t count)
{
    uint32_t *words = g_memdup2(floats, count * sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = GUINT32_TO_LE(words[i]);
    return words;
}

static json_t *network_to_json(const SmNetwork *network)
{
    const size_t count = sm_lstm_weight_count(network->shape);
    g_autofree uint32_t *words = in_file_order(network->weights, count);
    g_autofree char *text = g_base64_encode((const guchar *)words, count * sizeof *words);
    json_t *losses = json_array();
    for (size_t i = 0; i < network->losses->len; i++)
        json_array_append_new(losses, json_real(g_array_index(network->losses, double, i)));
    return json_pack("{so so ss so}", "layers", sm_json_size(network->shape.layers), "hidden",
                     sm_json_size(network->shape.hidden), "weights", text, "losses", losses);
}

static bool restore_network(SmResults *results, json_t *json, GError **error)
{
    int layers, hidden;
    const char *text;
    json_t *saved_losses;
    if (json_unpack(json, "{si si ss so}", "layers", &layers, "hidden", &hidden, "weights", &text,
                    "losses", &saved_losses) ||
        layers < 1 || layers > 8 || hidden < 1 || hidden > 512)
        return damaged("network", error);
    const SmLstmShape shape = {results->shown.dataset->coding->symbols, (size_t)hidden,
                               (size_t)layers};
    const size_t count = sm_lstm_weight_count(shape);
    size_t size;
    g_autofree guchar *bytes = g_base64_decode(text, &size);
    if (size != count * sizeof(float))
        return damaged("network", error);
    g_autofree uint32_t *words = in_file_order(bytes, count);
    g_autofree float *weights = g_memdup2(words, size);
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(weights[i]) < 1e6F))
            return damaged("network", error);
    GArray *losses = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < json_array_size(saved_losses); i++)
        g_array_append_vals(losses, &(double){json_number_value(json_array_get(saved_losses, i))},
                            1);
    results->network =
        SM_OWN(results, sm_network_new(shape, g_steal_pointer(&weights), losses), sm_network_unref);
    results->shown.losses = losses;
    return true;
}

static json_t *automaton_to_json(const SmAutomaton *automaton)
{
    g_autoptr(SmModel) model = sm_model_new(automaton, NULL, NULL);
    return sm_model_to_json(model);
}

static SmAutomaton *automaton_from_json(const SmResults *results, const json_t *json,
                                        GError **error)
{
    g_autoptr(SmModel) model = sm_model_from_json(json, "a saved automaton", error);
    if (!model)
        return NULL;
    return sm_automaton_over(model->automaton, sm_traces_events(results->shown.dataset->traces));
}

/* The saved automaton replaces that of the row of the same key, or else is added as a row. */
static bool restore_choice(SmResults *results, json_t *json, GError **error)
{
    SmSnapshot *shown = &results->shown;
    const char *key;
    json_t *saved;
    if (json_unpack(json, "{ss so}", "key", &key, "automaton", &saved))
        return damaged("candidate", error);
    g_autoptr(SmAutomaton) automaton = automaton_from_json(results, saved, error);
    if (!automaton)
        return false;
    for (shown->chosen = 0; shown->chosen < shown->candidates->len; shown->chosen++) {
        const SmCandidate *row = sm_results_chosen(results);
        if (strcmp(row->key, key) == 0 && sm_automaton_same(row->rated.automaton, automaton))
            return true;
    }
    GPtrArray *rows = SM_OWN(results, sm_candidate_list_new(), g_ptr_array_unref);
    for (size_t i = 0; i < shown->candidates->len; i++)
        g_ptr_array_add(rows, sm_candidate_ref(shown->candidates->pdata[i]));
    const SmJudge judge = sm_results_judge(results);
    g_ptr_array_add(rows, sm_candidate_new(SM_FROM_WORKSPACE, NAN, sm_rate(&judge, automaton)));
    shown->candidates = rows;
    return true;
}

static json_t *rules_to_json(const GArray *rules)
{
    json_t *list = json_array();
    for (size_t i = 0; i < rules->len; i++) {
        const SmListedRule listed = g_array_index(rules, SmListedRule, i);
        const SmEvidence evidence = listed.rule->evidence;
        json_array_append_new(
            list, json_pack("{ss sb so so sf sb sb}", "text", listed.rule->text, "enabled",
                            listed.enabled, "support", sm_json_size(evidence.support), "exceptions",
                            sm_json_size(evidence.exceptions), "strength", evidence.strength,
                            "significant", evidence.significant, "vacuous", evidence.vacuous));
    }
    return list;
}

static bool restore_rules(SmResults *results, json_t *list, GError **error)
{
    GArray *rules = SM_OWN(results, sm_listed_rules_new(), g_array_unref);
    results->mined = rules;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text;
        int enabled, significant, vacuous;
        json_int_t support, exceptions;
        double strength;
        if (json_unpack(json_array_get(list, i), "{ss sb sI sI sF sb sb}", "text", &text, "enabled",
                        &enabled, "support", &support, "exceptions", &exceptions, "strength",
                        &strength, "significant", &significant, "vacuous", &vacuous))
            return damaged("list of rules", error);
        SmRule *rule = sm_rule_parse(text, NULL, error);
        if (!rule)
            return false;
        rule->origin = SM_RULE_MINED;
        rule->evidence =
            (SmEvidence){(size_t)support, (size_t)exceptions, strength, significant, vacuous};
        sm_listed_rules_add(rules, rule, enabled);
    }
    return true;
}

static json_t *steps_to_json(const GPtrArray *steps, size_t first)
{
    json_t *list = json_array();
    for (size_t i = first; i < steps->len; i++) {
        const SmStep *step = steps->pdata[i];
        json_array_append_new(list,
                              json_pack("{ss ss ss so}", "kind", step_kinds[step->kind], "key",
                                        step->key, "summary", step->summary, "automaton",
                                        automaton_to_json(step->after.automaton)));
    }
    return list;
}

static SmRule *listed_rule(const SmResults *results, const char *text)
{
    for (size_t i = 0; results->shown.rules && i < results->shown.rules->len; i++) {
        const SmRule *rule = g_array_index(results->shown.rules, SmListedRule, i).rule;
        if (strcmp(rule->text, text) == 0)
            return sm_rule_ref(rule);
    }
    return NULL;
}

/* Fills in what a step shows beside its result. Returns false if it does not fit there. */
static bool explain_step(const SmResults *results, const GPtrArray *before, SmStep *step)
{
    const SmAutomaton *automaton = sm_results_after(results, before, before->len);
    if (step->kind == SM_STEP_NEGATIVE) {
        g_autoptr(GPtrArray) side_rules = sm_plan_side_rules(before, before->len);
        g_autoptr(GPtrArray) words =
            sm_negatives_accepted(automaton, side_rules, results->shown.dataset->negatives);
        step->counterexample = words->len ? sm_negative_run(automaton, words->pdata[0]) : NULL;
    } else if (step->kind != SM_STEP_POLISH && (step->rule = listed_rule(results, step->key))) {
        step->counterexample =
            sm_rule_check(step->rule, automaton, results->shown.request->options.partial);
    }
    return step->kind == SM_STEP_POLISH || step->counterexample;
}

static bool append_steps(const SmResults *results, json_t *list, GPtrArray *steps, GError **error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name, *key, *summary;
        json_t *saved;
        if (json_unpack(json_array_get(list, i), "{ss ss ss so}", "kind", &name, "key", &key,
                        "summary", &summary, "automaton", &saved))
            return damaged("plan", error);
        SmStepKind kind = SM_STEP_POLISH;
        while (kind < SM_STEP_NEGATIVE && strcmp(step_kinds[kind], name) != 0)
            kind++;
        g_autoptr(SmAutomaton) after = automaton_from_json(results, saved, error);
        if (!after)
            return false;
        g_autoptr(SmStep) step =
            sm_step_new((SmStep){.kind = kind,
                                 .key = sm_text_escape(key, strlen(key)),
                                 .summary = sm_text_escape(summary, strlen(summary)),
                                 .after = sm_unrated(after)});
        if (!explain_step(results, steps, step))
            return damaged("plan", error);
        g_ptr_array_add(steps, g_steal_pointer(&step));
    }
    return true;
}

static bool restore_polish(SmResults *results, json_t *list, GError **error)
{
    GPtrArray *steps = SM_OWN(results, sm_step_list_new(), g_ptr_array_unref);
    results->polish = steps;
    if (!append_steps(results, list, steps, error))
        return false;
    sm_results_rate_steps(results, steps);
    return true;
}

static bool restore_plan(SmResults *results, json_t *json, GError **error)
{
    GPtrArray *steps = sm_results_begin_plan(results),
              *unrepaired = (GPtrArray *)results->shown.unrepaired;
    if (!append_steps(results, json_object_get(json, "steps"), steps, error))
        return false;
    const json_t *texts = json_object_get(json, "unrepaired");
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        SmRule *rule = text ? listed_rule(results, text) : NULL;
        if (!rule)
            return damaged("plan", error);
        g_ptr_array_add(unrepaired, rule);
    }
    sm_results_rate_steps(results, steps);
    return true;
}

static json_t *plan_to_json(const SmResults *results)
{
    json_t *unrepaired = json_array();
    for (size_t i = 0; i < results->shown.unrepaired->len; i++)
        json_array_append_new(unrepaired,
                              json_string(((SmRule *)results->shown.unrepaired->pdata[i])->text));
    return json_pack("{so so}", "steps", steps_to_json(results->shown.steps, results->polish->len),
                     "unrepaired", unrepaired);
}

json_t *sm_snapshot_to_json(const SmSnapshot *snapshot)
{
    const SmResults *results = (const SmResults *)snapshot;
    const SmCandidate *chosen = snapshot->candidates ? sm_results_chosen(results) : NULL;
    return json_pack(
        "{ss so* so* so* so* so* s[bbb]}", "stage", sm_stage_name(snapshot->stage), "network",
        results->network ? network_to_json(results->network) : NULL, "candidate",
        chosen ? json_pack("{ss so}", "key", chosen->key, "automaton",
                           automaton_to_json(chosen->rated.automaton))
               : NULL,
        "polish", results->polish ? steps_to_json(results->polish, 0) : NULL, "rules",
        results->mined ? rules_to_json(results->mined) : NULL, "plan",
        snapshot->steps ? plan_to_json(results) : NULL, "cut_short", results->polish_cut_short,
        results->rules_cut_short.guards, results->rules_cut_short.pairs);
}

bool sm_restore_task(SmResults *results, SmTask task, const json_t *saved, bool *done,
                     GError **error)
{
    static const struct {
        const char *key;
        bool (*restore)(SmResults *results, json_t *json, GError **error);
    } parts[SM_TASK_COUNT] = {[SM_TASK_TRAINING] = {"network", restore_network},
                              [SM_TASK_CHOICE] = {"candidate", restore_choice},
                              [SM_TASK_POLISH] = {"polish", restore_polish},
                              [SM_TASK_MINING] = {"rules", restore_rules},
                              [SM_TASK_PLAN] = {"plan", restore_plan}};
    json_t *json = parts[task].key ? json_object_get(saved, parts[task].key) : NULL;
    if (!json)
        return true;
    *done = true;
    const json_t *cut_short = json_object_get(saved, "cut_short");
    results->polish_cut_short = json_is_true(json_array_get(cut_short, 0));
    results->rules_cut_short.guards = json_is_true(json_array_get(cut_short, 1));
    results->rules_cut_short.pairs = json_is_true(json_array_get(cut_short, 2));
    return parts[task].restore(results, json, error);
}
