#ifndef READING_H
#define READING_H
#include "command.h"
#include "read/read.h"

extern const SettingGroup reading_settings; /* SmReadOptions */

/* For batch commands: prints the reading's notes, on skipped lines and the like. */
void reading_report(const SmReading *reading);

/* Fails if the first file is another command's kind, such as scenarios, and no format is named. */
bool reading_suits(const Invocation *invocation, const char *const *paths, GError **error);

/* Reads the files (NULL-terminated) as the command's flags say, and prints the notes. */
SmReading *reading_load(const Invocation *invocation, const char *const *paths, GError **error);
#endif
