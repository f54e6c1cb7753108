#ifndef SM_TRIAGE_H
#define SM_TRIAGE_H
#include "triage/classifier.h"
#include "triage/table.h"
#include "triage/verdicts.h"

#define SM_RISK_THRESHOLD 0.5

typedef struct {
    SmClassifier classifier;
    /* The two cut-offs. Modules between them are ranked, but neither learnt from nor counted. */
    size_t sound_up_to, faulty_from;
    size_t seed;
} SmTriageOptions;
#define SM_TRIAGE_DEFAULTS                                                                         \
    {                                                                                              \
        .faulty_from = 1, .seed = 1                                                                \
    }

/* A table's modules, ranked. */
typedef struct {
    double *risks;                        /* 0 to 1, for each row */
    GArray *ranking;                      /* of size_t: the rows, riskiest first */
    char *method;                         /* a sentence that says how */
    SmVerdicts *verdicts, *size_verdicts; /* on the rows whose faults are known */
} SmTriage;

/* Uses the metrics that both tables have, and never the faults of modules. Without training,
 * it ranks by size and complexity. */
SmTriage *sm_triage(const SmMetricTable *training, const SmMetricTable *modules,
                    const SmTriageOptions *options, GError **error);
void sm_triage_free(SmTriage *triage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTriage, sm_triage_free)

/* The rows of table that are sound or faulty, in the metrics that it shares with other, each as
 * ln(1 + x). Two tables give their shared metrics in one order. Fails unless each class has two
 * or more modules. */
bool sm_triage_sample(const SmMetricTable *table, const SmMetricTable *other,
                      const SmTriageOptions *options, SmSample *sample, GError **error);
#endif
