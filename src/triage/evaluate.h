#ifndef SM_TRIAGE_EVALUATE_H
#define SM_TRIAGE_EVALUATE_H
#include "triage/triage.h"

/* Judging a classifier on rows that it was not trained on. */

enum { SM_FOLDS = 10, SM_SHARE_COUNT = 6 };
extern const double sm_training_shares[SM_SHARE_COUNT]; /* those of Karunanithi (1993) */

typedef struct {
    size_t splits; /* random divisions of the rows, each in proportion by class */
    size_t starts; /* sets of first weights for each split; only the networks have any */
    size_t seed;   /* one seed gives every classifier the same splits */
} SmTrialPlan;

typedef struct {
    double mean, deviation;
} SmSpread;

typedef struct {
    SmSpread type1, type2, auc;
} SmEvaluation;

/* Trains on a share of the sample, and tests on the rest, or on test if that is not NULL.
 * The sample needs two or more rows of each class. */
bool sm_evaluate(SmClassifier classifier, const SmSample *sample, const SmSample *test,
                 double share, const SmTrialPlan *protocol, SmEvaluation *result,
                 const SmProgress *progress, GError **error);

/* Each row's risk as given by a classifier that was trained on the other folds. */
SmVerdicts *sm_cross_validate(SmClassifier classifier, const SmSample *sample, size_t seed,
                              const SmProgress *progress, GError **error);
#endif
