#ifndef ARGUMENTS_H
#define ARGUMENTS_H
#include "command.h"

/* Reads the flags of a command into settings, and returns its operands (free with g_strfreev()).
 * arguments starts with the program's or the command's name. After --help, which it prints,
 * it returns NULL without an error. */
char **arguments_parse(const Command *command, char *const *arguments, Settings *settings,
                       GError **error);
#endif
