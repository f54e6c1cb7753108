#ifndef REPORT_H
#define REPORT_H
#include "automaton/compare.h"
#include "base/json.h"
#include "command.h"

typedef struct {
    bool json;
} ReportOptions;
extern const SettingGroup report_settings; /* --json */

typedef struct {
    const char *path;
} OutputOptions;
extern const SettingGroup output_settings; /* -o FILE */

bool report_wants_json(const Invocation *invocation);

/* Sets *path to the value of -o, or to NULL. Fails if that is one of the command's inputs. */
bool report_output_path(const Invocation *invocation, const char **path, GError **error);

/* Prints to standard output, and takes over the reference. */
void report_json(json_t *json);
json_t *report_percent(double share); /* null for NAN */
json_t *report_score(SmScore score);  /* {"precision", "recall", "f"} */

/* One escaped line on standard error, after the program's name. */
void report_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A bar on standard error, or NULL if that is no terminal. Clear it before printing results;
 * report_json() and report_note() do so themselves. */
const SmProgress *report_progress(void);
void report_clear_progress(void);
#endif
