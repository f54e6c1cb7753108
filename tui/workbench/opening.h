#ifndef OPENING_H
#define OPENING_H
#include "history.h"

/* Opens the command line's files. If that fails, the workbench ends with the error. */
void opening_start(Workbench *workbench, const char *const *paths);

/* Reads the input again after a setting changed, and keeps the decisions. Only then
 * does a copy of version, which has the new settings, become the current one. */
void opening_reload(Workbench *workbench, const Version *version, const Setting *changed);

/* Opens a file of unsaved decisions. */
void opening_recover(Workbench *workbench, const char *path);

/* loading.c: the part that runs in the background. */

/* Reads the files that version's source names into it. Nobody else may have either yet. */
bool version_load(Version *version, const SmProgress *progress, GError **error);

/* Replaces the reference alone, for traces that reading again would not bring back. */
bool version_load_reference(Version *version, GError **error);

/* The first value that is set among the settings of the optional parts, such as a class to
 * record, or NULL. Free with g_free(). */
char *settings_first_of_parts(const Settings *settings);
#endif
