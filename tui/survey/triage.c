#include "base/output.h"
#include "batch/report.h"
#include "read/input.h"
#include "survey/evaluation.h"
#include "survey/survey.h"
#include <math.h>
#include <stdio.h>

typedef struct {
    bool evaluate;
    SmTrialPlan protocol;
} RunOptions;

#define OPTION(member) .offset = offsetof(RunOptions, member)

/* clang-format off */
static const Setting settings[] = {
    {"evaluate", SETTING_FLAG, OPTION(evaluate),
     .help = "Measure the classifiers on held-out rows, beside ranking by size"},
    {"splits", SETTING_SIZE, OPTION(protocol.splits), .argument = "N", .low = 1, .high = 1000,
     .help = "Random splits for each training share"},
    {"starts", SETTING_SIZE, OPTION(protocol.starts), .argument = "N", .low = 1, .high = 1000,
     .help = "First weights that a network tries on each split; the paper has 25"},
    {"seed", SETTING_SIZE, OPTION(protocol.seed), .argument = "N", .high = 4e9,
     .help = "Seed of every random choice"},
    {0},
};
/* clang-format on */

static const SettingGroup run_settings = {
    "Evaluation", settings, &(const RunOptions){.protocol = {.splits = 10, .starts = 1, .seed = 1}},
    sizeof(RunOptions)};

static void print_json(const SmMetricTable *table, const SmTriage *triage)
{
    json_t *modules = json_array();
    for (size_t i = 0; i < triage->ranking->len; i++) {
        const size_t row = g_array_index(triage->ranking, size_t, i);
        json_array_append_new(modules, json_pack("{so ss so}", "row", sm_json_size(row), "name",
                                                 table->names->pdata[row], "score",
                                                 report_percent(triage->risks[row])));
    }
    json_t *json = json_pack("{ss so}", "method", triage->method, "modules", modules);
    const double auc = sm_verdicts_auc(triage->verdicts);
    const SmErrors errors = sm_verdicts_errors(triage->verdicts, SM_RISK_THRESHOLD);
    if (!isnan(auc))
        json_object_update_new(json, json_pack("{sf sf so so}", "auc", auc, "size_auc",
                                               sm_verdicts_auc(triage->size_verdicts), "type1",
                                               report_percent(errors.type1), "type2",
                                               report_percent(errors.type2)));
    report_json(json);
}

static void print_summary(const SmTriage *triage)
{
    report_clear_progress();
    puts(triage->method);
    const double auc = sm_verdicts_auc(triage->verdicts);
    const SmErrors errors = sm_verdicts_errors(triage->verdicts, SM_RISK_THRESHOLD);
    if (!isnan(auc))
        printf("AUC %.3f (by size %.3f). From risk 50 up: Type I error %.1f%%, Type II %.1f%%.\n",
               auc, sm_verdicts_auc(triage->size_verdicts), 100 * errors.type1, 100 * errors.type2);
}

static void print_ranking(const SmMetricTable *table, const SmTriage *triage)
{
    puts("\n  risk     row  module");
    for (size_t i = 0; i < triage->ranking->len; i++) {
        const size_t row = g_array_index(triage->ranking, size_t, i);
        printf("%6.1f  %6zu  %s\n", 100 * triage->risks[row], row,
               (char *)table->names->pdata[row]);
    }
}

static bool rank(const Invocation *invocation, const SmMetricTable *training,
                 const SmMetricTable *table, const SmTriageOptions *how, const char *output,
                 GError **error)
{
    g_autoptr(SmTriage) triage = sm_triage(training, table, how, error);
    if (!triage)
        return false;
    g_autoptr(GString) csv = output ? sm_metric_table_to_csv(table, triage->risks) : NULL;
    if (csv && !sm_output_write(output, csv->str, csv->len, error))
        return false;
    if (report_wants_json(invocation)) {
        print_json(table, triage);
        return true;
    }
    print_summary(triage);
    if (!output)
        print_ranking(table, triage);
    return true;
}

static bool check_usage(const Invocation *invocation, const char *output, GError **error)
{
    const RiskOptions *risk = settings_values(invocation->settings, &risk_settings);
    const RunOptions *options = settings_values(invocation->settings, &run_settings);
    if (invocation->operand_count == 0 && !(options->evaluate && risk->train))
        return sm_fail(error, SM_ERROR_USAGE, "name a table of metrics, or a jar, to rank");
    if (options->evaluate && output)
        return sm_fail(error, SM_ERROR_USAGE, "--evaluate writes no table; leave out -o");
    if (output && !sm_path_has_extension(output, "csv"))
        return sm_fail(error, SM_ERROR_USAGE, "%s: the table is written as CSV; end it in .csv",
                       output);
    return options->evaluate || risk->train || risk->how.classifier == SM_CLASSIFIER_BLEND ||
           sm_fail(error, SM_ERROR_USAGE, "--classifier needs a table to learn from: add --train");
}

static bool answer(const Invocation *invocation, GError **error)
{
    const RiskOptions *risk = settings_values(invocation->settings, &risk_settings);
    const RunOptions *options = settings_values(invocation->settings, &run_settings);
    const char *output, *path = invocation->operands[0];
    g_autoptr(SmMetricTable) training = NULL;
    if (!report_output_path(invocation, &output, error) ||
        !check_usage(invocation, output, error) ||
        !survey_load_training(risk, &training, invocation->progress, error))
        return false;
    /* Testing on the very rows that were learnt from would flatter every classifier. */
    if (options->evaluate && training &&
        (!path || !sm_output_spares(risk->train, invocation->operands, NULL)))
        return evaluation_print(invocation, training, NULL, &risk->how, &options->protocol, error);

    g_autoptr(SmMetricTable) table = sm_metric_table_read(
        path, training ? training->label : risk->label, invocation->progress, error);
    if (!table || (!training && !survey_check_fault_column(risk, table, error)))
        return false;
    if (options->evaluate)
        return evaluation_print(invocation, training ? training : table, training ? table : NULL,
                                &risk->how, &options->protocol, error);
    SmTriageOptions how = risk->how;
    how.seed = options->protocol.seed;
    return rank(invocation, training, table, &how, output, error);
}

static Status run(const Invocation *invocation, GError **error)
{
    return answer(invocation, error) ? STATUS_DONE : STATUS_FAILED;
}

const Command triage_command = {
    .name = "triage",
    .operands = "TABLE",
    .summary = "Rank the modules of a metric table or a jar by how fault-prone they are",
    .max_operands = 1,
    .groups = (const SettingGroup *const[]){&risk_settings, &run_settings, &output_settings,
                                            &report_settings, NULL},
    .run = run,
};
