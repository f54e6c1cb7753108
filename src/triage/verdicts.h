#ifndef SM_TRIAGE_VERDICTS_H
#define SM_TRIAGE_VERDICTS_H
#include <glib.h>
#include <stdbool.h>

/* The risks that were given to modules whose faults are known. */
typedef struct SmVerdicts SmVerdicts;

SmVerdicts *sm_verdicts_new(void);
void sm_verdicts_free(SmVerdicts *verdicts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmVerdicts, sm_verdicts_free)
void sm_verdicts_add(SmVerdicts *verdicts, const double *risks, const bool *faulty, size_t count);

/* Shares from 0 to 1, or NAN where a class has no modules. */
typedef struct {
    double type1; /* of the sound modules, those that are flagged */
    double type2; /* of the faulty ones, those that are missed */
} SmErrors;

/* When each module with at least this risk is flagged. */
SmErrors sm_verdicts_errors(const SmVerdicts *verdicts, double threshold);

/* The chance that a faulty module outranks a sound one, ties as half; NAN without both. */
double sm_verdicts_auc(const SmVerdicts *verdicts);
#endif
