#ifndef SM_TRIAGE_CLASSIFIER_H
#define SM_TRIAGE_CLASSIFIER_H
#include "triage/sample.h"

/* The middle three are those of Karunanithi (1993). */
typedef enum {
    SM_CLASSIFIER_BLEND, /* logistic regression, drawn towards the nearest mean */
    SM_CLASSIFIER_MEAN,
    SM_CLASSIFIER_PERCEPTRON,
    SM_CLASSIFIER_CASCADE,
    SM_CLASSIFIER_SIZE, /* the baseline; without a metric of size, the sum of all stands in */
    SM_CLASSIFIER_COUNT
} SmClassifier;

extern const char *const sm_classifier_names[]; /* NULL-terminated */

static inline bool sm_classifier_is_network(SmClassifier classifier)
{
    return classifier == SM_CLASSIFIER_PERCEPTRON || classifier == SM_CLASSIFIER_CASCADE;
}

/* Learns from training, which needs rows of both classes and weighs the two equally, and gives
 * each of the modules a risk from 0 to 1. From 0.5 up it is called faulty. Free with g_free(). */
double *sm_classify(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                    size_t seed);

/* The two families behind it. They take standardised samples, and fill risks. */
void sm_classify_linear(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                        double *risks);
void sm_classify_network(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                         size_t seed, double *risks);

double sm_logistic(double x);
#endif
