#ifndef COMPLETION_H
#define COMPLETION_H
#include <glib.h>

/* The commands, flags or choices that the last word of a shell's command line could become.
 * words is NULL-terminated, lacks the program's name, and is split as Bash splits it, so that
 * "--method=pa" is three words. Where a file or a number belongs, there are none. */
GPtrArray *completions_for(char *const *words);
#endif
