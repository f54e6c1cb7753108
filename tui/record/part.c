#include "part.h"
#include "record/recorder.h"
#include "record/rounds.h"

static bool challenge(SmRecording *recording, const SmRequest *request, size_t rounds,
                      GPtrArray *notes, GError **error)
{
    char *summary = sm_challenge_rounds(recording, request, rounds, error);
    if (summary)
        g_ptr_array_add(notes, summary);
    return summary != NULL;
}

static bool prepare(SmRequest *request, const Settings *settings, const SmProgress *progress,
                    GError **error)
{
    const SmRecordOptions *wish = settings_values(settings, &class_settings);
    if (!wish->class_name)
        return true;
    g_autoptr(SmRecording) recording = recorder_start_for(settings, request, progress, error);
    if (!recording)
        return false;
    request->known_observers = g_hash_table_ref(recording->observers);
    request->notes = sm_recording_notes(recording);
    if (wish->challenges && !challenge(recording, request, wish->challenges, request->notes, error))
        return false;
    g_autoptr(SmTraces) traces = sm_recording_traces(recording, 0, error);
    return traces && recorder_add_traces(request, traces, error);
}

const Part record_part = {
    .commands = (const Command *const[]){&record_command, NULL},
    .mining_groups = (const SettingGroup *const[]){&class_settings, &record_settings, NULL},
    .prepare = prepare,
    .workbench = &record_workbench,
};
