#ifndef SURVEY_H
#define SURVEY_H
#include "alike/alike.h"
#include "command.h"
#include "triage/triage.h"

typedef struct {
    const char *train, *label;
    SmTriageOptions how;
} RiskOptions;
extern const SettingGroup risk_settings;

typedef struct {
    const char *labels;
    SmAlikeOptions how;
} LikenessOptions;
extern const SettingGroup likeness_settings;

extern const Command triage_command, alike_command;

/* An array of SmSystem, one for each of the paths (NULL-terminated). */
GPtrArray *survey_load_systems(const char *const *paths, const SmProgress *progress,
                               GError **error);

/* Reads the table that --train names. Sets *table to NULL if there is none. */
bool survey_load_training(const RiskOptions *options, SmMetricTable **table,
                          const SmProgress *progress, GError **error);

/* Fails if --fault-column names a column that the table lacks. */
bool survey_check_fault_column(const RiskOptions *options, const SmMetricTable *table,
                               GError **error);

/* Escaped, and without its folder. Free with g_free(). */
char *survey_jar_name(const SmAlike *alike, size_t system);

/* Labels the behaviours from a file, and ranks them by a forest trained on that. */
bool survey_learn_labels(const char *path, GArray *behaviours, GError **error);
#endif
