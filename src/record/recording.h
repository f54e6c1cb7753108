#ifndef SM_RECORDING_H
#define SM_RECORDING_H
#include "record/explore.h"
#include "trace/traces.h"

/* Traces of a class, with the JVM that made them still at hand. One thread makes, uses and frees
 * it. The same options give the same traces, unless time runs out or the class itself varies. */
typedef struct {
    SmSubject *subject;
    SmExplorer *explorer;
    size_t wanted;         /* traces */
    GHashTable *observers; /* as SmRequest.known_observers */
} SmRecording;

/* Records. It keeps progress, for all later work on the recording. */
SmRecording *sm_recording_new(const SmRecordOptions *options, const SmProgress *progress,
                              GError **error);
void sm_recording_free(SmRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmRecording, sm_recording_free)

/* Gives later work the whole budget anew. */
void sm_recording_renew_budget(SmRecording *recording);

/* Fails with whatever has stopped work on the recording, if anything has. */
bool sm_recording_check(const SmRecording *recording, GError **error);

/* The traces from index first on. Their file is the class's name, and their line their number. */
SmTraces *sm_recording_traces(const SmRecording *recording, size_t first, GError **error);

/* Sequences whose last call failed with all arguments that were tried, as positive traces. */
SmTraces *sm_recording_negatives(SmRecording *recording, GError **error);

/* The methods that were tried and never succeeded, as borrowed SmOperation. */
GPtrArray *sm_recording_failures(const SmRecording *recording);

/* Sentences for the user, in an array that owns them: what never succeeded, what was cut off. */
GPtrArray *sm_recording_notes(const SmRecording *recording);
#endif
