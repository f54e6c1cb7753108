#include "survey/evaluation.h"
#include "batch/report.h"
#include <math.h>
#include <stdio.h>

typedef struct {
    SmClassifier classifier;
    SmEvaluation shares[SM_SHARE_COUNT];
    SmEvaluation folds; /* without deviations; all zeros if there was a table to test on */
} Result;

static bool measure(Result *result, const SmSample *sample, const SmSample *test,
                    const SmTrialPlan *protocol, const SmProgress *progress, GError **error)
{
    for (size_t i = 0; i < SM_SHARE_COUNT; i++)
        if (!sm_evaluate(result->classifier, sample, test, sm_training_shares[i], protocol,
                         &result->shares[i], progress, error))
            return false;
    if (test)
        return true;
    g_autoptr(SmVerdicts) verdicts =
        sm_cross_validate(result->classifier, sample, protocol->seed, progress, error);
    if (!verdicts)
        return false;
    const SmErrors errors = sm_verdicts_errors(verdicts, SM_RISK_THRESHOLD);
    result->folds =
        (SmEvaluation){{errors.type1, NAN}, {errors.type2, NAN}, {sm_verdicts_auc(verdicts), NAN}};
    return true;
}

static json_t *evaluation_json(const SmEvaluation *evaluation)
{
    return json_pack("{so so sf so so so?}", "type1", report_percent(evaluation->type1.mean),
                     "type2", report_percent(evaluation->type2.mean), "auc", evaluation->auc.mean,
                     "type1_deviation", report_percent(evaluation->type1.deviation),
                     "type2_deviation", report_percent(evaluation->type2.deviation),
                     "auc_deviation", json_real(evaluation->auc.deviation));
}

static void print_json(const Result *results, size_t count, bool has_folds)
{
    json_t *classifiers = json_array();
    for (const Result *result = results; result < results + count; result++) {
        json_t *shares = json_array();
        for (size_t i = 0; i < SM_SHARE_COUNT; i++) {
            json_t *share = json_pack("{so}", "share", report_percent(sm_training_shares[i]));
            json_object_update_new(share, evaluation_json(&result->shares[i]));
            json_array_append_new(shares, share);
        }
        json_array_append_new(
            classifiers, json_pack("{ss so so*}", "name", sm_classifier_names[result->classifier],
                                   "shares", shares, "cross_validation",
                                   has_folds ? evaluation_json(&result->folds) : NULL));
    }
    report_json(json_pack("{so* so}", "auc", has_folds ? json_real(results->folds.auc.mean) : NULL,
                          "classifiers", classifiers));
}

static void print_spread(SmSpread spread, double scale, int digits)
{
    printf("  %6.*f ", digits, scale * spread.mean);
    if (isnan(spread.deviation))
        printf("%7s", "");
    else
        printf("(%5.*f)", digits, scale * spread.deviation);
}

static void print_row(const char *training, SmClassifier classifier, const SmEvaluation *evaluation)
{
    printf("%-10s%-10s", training, sm_classifier_names[classifier]);
    print_spread(evaluation->type1, 100, 1);
    print_spread(evaluation->type2, 100, 1);
    print_spread(evaluation->auc, 1, 3);
    putchar('\n');
}

static void print_text(const Result *results, size_t count, bool has_folds)
{
    report_clear_progress();
    puts("training  classifier  Type I %        Type II %          AUC");
    for (size_t share = 0; share < SM_SHARE_COUNT; share++) {
        g_autofree char *title = g_strdup_printf("%.0f%%", 100 * sm_training_shares[share]);
        for (size_t i = 0; i < count; i++)
            print_row(i ? "" : title, results[i].classifier, &results[i].shares[share]);
    }
    for (size_t i = 0; has_folds && i < count; i++)
        print_row(i ? "" : "10 folds", results[i].classifier, &results[i].folds);
    puts("\nType I: sound modules that are flagged. Type II: faulty modules that are missed.\n"
         "Deviations over the random splits stand in brackets.");
}

bool evaluation_print(const Invocation *invocation, const SmMetricTable *training,
                      const SmMetricTable *test, const SmTriageOptions *options,
                      const SmTrialPlan *protocol, GError **error)
{
    g_auto(SmSample) sample = {0};
    g_auto(SmSample) tested = {0};
    if (!sm_triage_sample(training, test ? test : training, options, &sample, error) ||
        (test && !sm_triage_sample(test, training, options, &tested, error)))
        return false;
    Result results[SM_CLASSIFIER_COUNT];
    size_t count = 0;
    for (SmClassifier classifier = 0; classifier < SM_CLASSIFIER_COUNT; classifier++) {
        if (options->classifier != SM_CLASSIFIER_BLEND && classifier != options->classifier &&
            classifier != SM_CLASSIFIER_SIZE)
            continue;
        results[count] = (Result){.classifier = classifier};
        if (!measure(&results[count++], &sample, test ? &tested : NULL, protocol,
                     invocation->progress, error))
            return false;
    }
    (report_wants_json(invocation) ? print_json : print_text)(results, count, !test);
    return true;
}
