#ifndef RECORDER_H
#define RECORDER_H
#include "command.h"
#include "pipeline/request.h"
#include "record/recording.h"

/* What the record part's files share. */

/* All three hold an SmRecordOptions, each for its own members. */
extern const SettingGroup record_settings; /* how to record */
extern const SettingGroup class_settings;  /* --class and --challenges, for commands that mine */
extern const SettingGroup seed_settings;   /* --seed, for the one that does not */

/* Records with the record_settings; wish gives the class's name, the seed and the challenges. */
SmRecording *recorder_start(const Settings *settings, SmRecordOptions wish,
                            const SmProgress *progress, GError **error);

/* The same for the class of the class_settings, with the request's seed. */
SmRecording *recorder_start_for(const Settings *settings, const SmRequest *request,
                                const SmProgress *progress, GError **error);

/* Appends traces to those that the request has, if any. */
bool recorder_add_traces(SmRequest *request, const SmTraces *traces, GError **error);

extern const Command record_command;
extern const struct WorkbenchPart record_workbench;
#endif
