#ifndef HELP_H
#define HELP_H
#include "view.h"

/* Both are to be freed with g_free(). */

/* A key of a Binding as a keyboard has it: "Shift-Tab" for "BTab". */
char *help_key_name(const char *key);

/* What the command or setting that a half-typed line starts with takes and does, or NULL. */
char *help_on_line(const Workbench *workbench, const char *line);
#endif
