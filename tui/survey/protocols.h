#ifndef SURVEY_PROTOCOLS_H
#define SURVEY_PROTOCOLS_H
#include "alike/alike.h"
#include "workbench/workbench.h"

/* From the survey to mining. Both need the record part. */

/* Records a member's class and opens its traces. An empty factory leaves it to the class's own. */
bool protocols_open(Workbench *workbench, const SmAlike *alike, size_t member, const char *factory,
                    GError **error);

/* Records and mines two classes on the methods that both have, and shows where they differ. */
bool protocols_compare(Workbench *workbench, const SmAlike *alike, size_t left, size_t right,
                       GError **error);
#endif
