#include "triage/evaluate.h"
#include <gsl/gsl_statistics_double.h>

const double sm_training_shares[SM_SHARE_COUNT] = {1. / 4, 1. / 3, 1. / 2, 2. / 3, 3. / 4, 9. / 10};

static void add_trial(SmVerdicts *verdicts, SmClassifier classifier, const SmSample *training,
                      const SmSample *test, size_t seed)
{
    g_autofree double *risks = sm_classify(classifier, training, test, seed);
    sm_verdicts_add(verdicts, risks, test->faulty, test->rows);
}

typedef enum { TYPE1, TYPE2, AUC, FIGURE_COUNT } Figure;

static SmSpread spread_of(const GArray *trials, Figure figure)
{
    const double *first = &g_array_index(trials, double, figure);
    const size_t count = trials->len / FIGURE_COUNT;
    return (SmSpread){gsl_stats_mean(first, FIGURE_COUNT, count),
                      count > 1 ? gsl_stats_sd(first, FIGURE_COUNT, count) : 0};
}

bool sm_evaluate(SmClassifier classifier, const SmSample *sample, const SmSample *test,
                 double share, const SmTrialPlan *protocol, SmEvaluation *result,
                 const SmProgress *progress, GError **error)
{
    const size_t starts = sm_classifier_is_network(classifier) ? protocol->starts : 1;
    g_autoptr(gsl_rng) random = sm_random_new(protocol->seed);
    g_autoptr(GArray) trials = g_array_new(false, false, sizeof(double));
    for (size_t split = 0; split < protocol->splits; split++) {
        if (!sm_progress(progress, "evaluating", sm_share(split, protocol->splits), error))
            return false;
        g_autofree double *places = sm_sample_deal(sample, random);
        g_auto(SmSample) training = sm_sample_part(sample, places, 0, share, true);
        g_auto(SmSample) rest = sm_sample_part(sample, places, 0, share, false);
        for (size_t start = 0; start < starts; start++) {
            g_autoptr(SmVerdicts) verdicts = sm_verdicts_new();
            add_trial(verdicts, classifier, &training, test ? test : &rest,
                      protocol->seed + split * starts + start);
            const SmErrors errors = sm_verdicts_errors(verdicts, SM_RISK_THRESHOLD);
            const double figures[] = {errors.type1, errors.type2, sm_verdicts_auc(verdicts)};
            g_array_append_vals(trials, figures, FIGURE_COUNT);
        }
    }
    *result =
        (SmEvaluation){spread_of(trials, TYPE1), spread_of(trials, TYPE2), spread_of(trials, AUC)};
    return true;
}

SmVerdicts *sm_cross_validate(SmClassifier classifier, const SmSample *sample, size_t seed,
                              const SmProgress *progress, GError **error)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_autofree double *places = sm_sample_deal(sample, random);
    g_autoptr(SmVerdicts) verdicts = sm_verdicts_new();
    for (size_t fold = 0; fold < SM_FOLDS; fold++) {
        const double low = sm_share(fold, SM_FOLDS), high = sm_share(fold + 1, SM_FOLDS);
        if (!sm_progress(progress, "cross-validating", low, error))
            return NULL;
        g_auto(SmSample) training = sm_sample_part(sample, places, low, high, false);
        g_auto(SmSample) test = sm_sample_part(sample, places, low, high, true);
        add_trial(verdicts, classifier, &training, &test, seed);
    }
    return g_steal_pointer(&verdicts);
}
