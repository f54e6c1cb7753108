#ifndef SURVEY_EVALUATION_H
#define SURVEY_EVALUATION_H
#include "command.h"
#include "triage/evaluate.h"

/* Prints the paper's protocol for the chosen classifier and for ranking by size; if that is the
 * default, for the others too. With no test, it tests on the rest of training, and cross-validates.
 */
bool evaluation_print(const Invocation *invocation, const SmMetricTable *training,
                      const SmMetricTable *test, const SmTriageOptions *options,
                      const SmTrialPlan *protocol, GError **error);
#endif
