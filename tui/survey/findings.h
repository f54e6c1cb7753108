#ifndef SURVEY_FINDINGS_H
#define SURVEY_FINDINGS_H
#include "alike/behaviours.h"
#include "survey/survey.h"
#include "triage/metrics.h"
#include "workbench/workbench.h"

/* What the workbench knows of the open jars. It follows the settings, in the background. */

extern const View classes_view, risk_view, behaviours_view;

/* Shared with jobs, which read only the metrics. */
typedef struct {
    SmAlike *alike;
    SmMetricTable *metrics; /* a row for each member */
    GArray *behaviours;
} Inventory;

typedef struct {
    SmTriage *triage;
    /* From cross-validation on the training table; NULL without one. */
    SmVerdicts *verdicts, *size_verdicts;
} Risks;

typedef struct {
    GStrv paths;
    Inventory *inventory;               /* NULL until the jars are read */
    Risks risks;                        /* likewise all NULL, until a little later */
    char *failure;                      /* why there is no inventory */
    char *inventory_basis, *risk_basis; /* the settings that each was last started with */
    size_t edition;                     /* counts the changes to all the above */
    int threshold_shift;                /* in percent, from SM_RISK_THRESHOLD */
} Findings;
void findings_clear(Findings *findings);

/* They are kept in the state of classes_view, which starts with them. */
Findings *findings_of(Workbench *workbench);

bool findings_open(Workbench *workbench, const char *const *paths, GError **error);

/* For drawing: starts what a change of settings calls for. NULL, having said why in area, while
 * there is no inventory. */
Findings *findings_await(Workbench *workbench, Area area);
/* For commands: NULL, with an error, while there is no inventory. */
Findings *findings_require(Workbench *workbench, GError **error);

double findings_threshold(const Findings *findings);
double findings_risk(const Findings *findings, size_t member); /* NAN until it is known */

/* The file in which labels are kept: that of the settings, or one in the user's data folder.
 * Free with g_free(). */
char *findings_labels_path(const Settings *settings);
#endif
