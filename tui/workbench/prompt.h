#ifndef PROMPT_H
#define PROMPT_H
#include "core.h"

/* The line editor behind workbench_ask(): readline, fed a key at a time and drawn by us.
 * There is one in a process, as there is of readline. */

void prompt_press(Workbench *workbench, const Key *key);

/* Draws the line, scrolled to its cursor, and returns the cursor's column. */
int prompt_draw(const Workbench *workbench, Area row);

/* What to tell the user about the line so far, or NULL. Free with g_free(). */
char *prompt_guide(const Workbench *workbench);

/* Ends any question without an answer. */
void prompt_close(Workbench *workbench);

/* The words that may follow the beginning of a line, whatever they start with. *paths is set if
 * file names are wanted instead. */
GPtrArray *prompt_completions(Workbench *workbench, const char *before, bool *paths);
#endif
