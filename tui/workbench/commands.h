#ifndef COMMANDS_H
#define COMMANDS_H
#include "view.h"

/* The queue of command lines. They run in order, each once the results that it needs are there,
 * so a script or a fast typist gets what a patient user would. */

/* A line from the user. One that only looks around does not wait. */
void commands_submit(Workbench *workbench, const char *line);

/* Runs all that can run now. */
void commands_run(Workbench *workbench);

/* The line at the head of the queue, or NULL. */
const char *commands_waiting(const Workbench *workbench);

/* Drops the waiting lines: all, or just those of scripts. */
void commands_drop(Workbench *workbench, bool scripts_only);

/* A path as typed, with ~/ expanded. Free with g_free(). */
char *commands_path(const char *word);
GStrv commands_paths(const Arguments *arguments); /* each of them so */
#endif
