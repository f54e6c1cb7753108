#ifndef MINING_H
#define MINING_H
#include "command.h"
#include "pipeline/request.h"
#include "read/read.h"

extern const SettingGroup mining_settings; /* SmMineOptions */

typedef struct {
    const char *reference;
    const char *const *negative;
} EvidenceOptions;
extern const SettingGroup evidence_settings;

/* The values of SmPartial in order, for a SETTING_CHOICE. */
extern const char *const partial_choices[];

/* Reads the files (NULL-terminated) and all else that the settings name, and lets each part add
 * its own. If reading is not NULL, *reading is set to what the files gave; NULL without files. */
SmRequest *request_load(const char *const *paths, const Settings *settings, SmReading **reading,
                        const SmProgress *progress, GError **error);

/* For batch commands: loads the operands, and prints what the readers have to say. */
SmRequest *request_load_reporting(const Invocation *invocation, GError **error);
#endif
