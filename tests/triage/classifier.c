#include "support/support.h"
#include "triage/evaluate.h"
#include <gsl/gsl_randist.h>
#include <math.h>

typedef bool (*Truth)(const double *row);

/* One module in eight, and size has nothing to do with it. */
static bool by_difference(const double *row)
{
    return row[1] - row[2] > 1.6;
}

static bool by_quadrant(const double *row)
{
    return row[1] * row[2] > 0;
}

static SmSample random_sample(size_t rows, Truth truth, size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    SmSample sample = sm_sample_new(rows, 3, 0);
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < sample.columns; i++)
            sm_sample_row(&sample, row)[i] = gsl_ran_ugaussian(random);
        sample.faulty[row] = truth ? truth(sm_sample_row(&sample, row)) : row % 2;
    }
    return sample;
}

static SmVerdicts *trial(SmClassifier classifier, Truth truth)
{
    g_auto(SmSample) training = random_sample(600, truth, 1);
    g_auto(SmSample) test = random_sample(600, truth, 2);
    g_autofree double *risks = sm_classify(classifier, &training, &test, 1);
    g_autofree double *again = sm_classify(classifier, &training, &test, 1);
    cr_assert_arr_eq(risks, again, test.rows * sizeof *risks);
    SmVerdicts *verdicts = sm_verdicts_new();
    sm_verdicts_add(verdicts, risks, test.faulty, test.rows);
    return verdicts;
}

Test(triage_classifiers, find_a_rare_class_that_size_does_not)
{
    for (SmClassifier classifier = 0; classifier < SM_CLASSIFIER_SIZE; classifier++) {
        g_autoptr(SmVerdicts) verdicts = trial(classifier, by_difference);
        const SmErrors errors = sm_verdicts_errors(verdicts, SM_RISK_THRESHOLD);
        cr_expect(sm_verdicts_auc(verdicts) > 0.97 && errors.type1 < 0.2 && errors.type2 < 0.1,
                  "%s", sm_classifier_names[classifier]);
    }
    g_autoptr(SmVerdicts) by_size = trial(SM_CLASSIFIER_SIZE, by_difference);
    cr_assert_lt(sm_verdicts_auc(by_size), 0.6);
}

Test(triage_classifiers, the_cascade_grows_past_a_straight_line)
{
    g_autoptr(SmVerdicts) straight = trial(SM_CLASSIFIER_PERCEPTRON, by_quadrant);
    g_autoptr(SmVerdicts) grown = trial(SM_CLASSIFIER_CASCADE, by_quadrant);
    cr_assert_lt(sm_verdicts_auc(straight), 0.65);
    cr_assert_gt(sm_verdicts_auc(grown), 0.85);
}

Test(triage_classifiers, the_mean_picks_the_nearer_centre)
{
    g_auto(SmSample) raw = random_sample(200, by_difference, 3);
    g_auto(SmSample) sample = sm_sample_standardise(&raw, &raw);
    double centres[2][3] = {0};
    for (size_t row = 0; row < sample.rows; row++)
        for (size_t i = 0; i < 3; i++)
            centres[sample.faulty[row]][i] += sm_sample_row(&sample, row)[i] /
                                              (double)sm_sample_count(&sample, sample.faulty[row]);
    g_autofree double *risks = sm_classify(SM_CLASSIFIER_MEAN, &raw, &raw, 1);
    for (size_t row = 0; row < sample.rows; row++) {
        double squares[2] = {0};
        for (size_t i = 0; i < 6; i++)
            squares[i / 3] += pow(sm_sample_row(&sample, row)[i % 3] - centres[i / 3][i % 3], 2);
        cr_assert_eq(risks[row] > SM_RISK_THRESHOLD, squares[true] < squares[false]);
    }
}

Test(triage_verdicts, auc_is_the_share_of_pairs_in_order)
{
    enum { COUNT = 90 };
    g_autoptr(gsl_rng) random = sm_random_new(1);
    double risks[COUNT], wins = 0, pairs = 0;
    bool faulty[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        faulty[i] = i % 3 == 0;
        risks[i] = (double)(gsl_rng_uniform_int(random, 8) + faulty[i]) / 10;
    }
    for (size_t a = 0; a < COUNT; a++)
        for (size_t b = 0; faulty[a] && b < COUNT; b++) {
            pairs += !faulty[b];
            wins += faulty[b] ? 0 : (1 + SM_COMPARE(risks[a], risks[b])) / 2.0;
        }
    g_autoptr(SmVerdicts) verdicts = sm_verdicts_new();
    sm_verdicts_add(verdicts, risks, faulty, COUNT);
    cr_assert_float_eq(sm_verdicts_auc(verdicts), wins / pairs, 1e-12);
}

Test(triage_evaluation, learns_nothing_from_labels_that_mean_nothing)
{
    /* With as many metrics as rows, a classifier that saw its test rows would be perfect. */
    g_auto(SmSample) sample = random_sample(2700, NULL, 4);
    sample.rows = sample.columns = 90;
    g_autoptr(SmVerdicts) folds = sm_cross_validate(SM_CLASSIFIER_BLEND, &sample, 1, NULL, NULL);
    SmEvaluation splits;
    cr_assert(sm_evaluate(SM_CLASSIFIER_BLEND, &sample, NULL, 0.75, &(SmTrialPlan){10, 1, 1},
                          &splits, NULL, NULL));
    cr_assert_lt(sm_verdicts_auc(folds), 0.7);
    cr_assert_lt(splits.auc.mean, 0.7);
}

Test(triage_evaluation, copes_with_two_rows_of_each_class)
{
    g_auto(SmSample) sample = random_sample(4, NULL, 5);
    for (SmClassifier classifier = 0; classifier < SM_CLASSIFIER_COUNT; classifier++)
        for (size_t i = 0; i < SM_SHARE_COUNT; i++) {
            SmEvaluation result;
            cr_assert(sm_evaluate(classifier, &sample, NULL, sm_training_shares[i],
                                  &(SmTrialPlan){2, 1, 1}, &result, NULL, NULL));
            cr_assert(isfinite(result.auc.mean) && isfinite(result.type2.deviation));
        }
}
