#include "triage/classifier.h"
#include <math.h>

const char *const sm_classifier_names[] = {"blend", "mean", "perceptron", "cascade", "size", NULL};

double sm_logistic(double x)
{
    return 1 / (1 + exp(-x));
}

double *sm_classify(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                    size_t seed)
{
    g_auto(SmSample) known = sm_sample_standardise(training, training);
    g_auto(SmSample) asked = sm_sample_standardise(modules, training);
    double *risks = g_new(double, modules->rows);
    if (sm_classifier_is_network(classifier))
        sm_classify_network(classifier, &known, &asked, seed, risks);
    else
        sm_classify_linear(classifier, &known, &asked, risks);
    return risks;
}
