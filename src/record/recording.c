#include "record/recording.h"
#include "base/text.h"
#include "record/inspect.h"
#include "record/negatives.h"
#include "record/overloads.h"
#include "trace/builder.h"
#include <math.h>

const SmRecordOptions sm_record_defaults = {
    .length = 12, .challenges = 3, .timeout = 0.5, .budget = 8, .seed = 1};

enum {
    WARM_UP_RUNS = 150,
    REPEATED_RUNS = 20,
    LEAST_TRACES = 2000,
    MOST_TRACES = 6000,
    TRACES_A_CALL = 100
};

/* Of the budget, counted from the start. What is left is for challenges and negative examples. */
#define WARM_UP_SHARE 0.2
#define NAMING_SHARE 0.35
#define RECORDING_SHARE 0.8
#define RECORDING_SHARE_IF_CHALLENGED 0.5 /* a challenge finds more than further random runs do */

static void allow(SmSubject *subject, gint64 start, double share)
{
    subject->deadline =
        start + subject->lost_time + (gint64)(share * subject->options.budget * G_USEC_PER_SEC);
}

/* Whether the latest runs end otherwise when performed again. With twice, it compares two new
 * performances instead. */
static bool runs_vary(SmSubject *subject, const GPtrArray *runs, bool twice)
{
    bool vary = false;
    for (size_t i = 0;
         i < MIN(runs->len, REPEATED_RUNS) && !vary && sm_subject_proceeds(subject, "recording", 0);
         i++) {
        const GArray *run = runs->pdata[runs->len - 1 - i];
        g_autoptr(GArray) first = sm_run_prefix(run, run->len);
        g_autoptr(GArray) second = sm_run_prefix(run, run->len);
        if (twice)
            sm_run_perform(subject, first, 0);
        sm_run_perform(subject, second, 0);
        vary = !sm_runs_agree(first, second, run->len);
    }
    return vary;
}

/* A singleton, or a class with static state, remembers one run in the next. Loading it afresh is
 * slow, so that is done only where it changes what runs do, and not by chance. */
static bool switches_to_reloading(SmSubject *subject, const GPtrArray *runs)
{
    subject->reloads = true;
    subject->reloads = runs_vary(subject, runs, false) && !runs_vary(subject, runs, true);
    return subject->reloads;
}

/* The first runs find arguments that work, and states in which to compare overloads. They are
 * not kept, since calls are chosen by name and the names are not yet settled. */
static void warm_up(SmSubject *subject, gint64 start, bool can_reload)
{
    g_autoptr(SmExplorer) explorer = sm_explorer_new(subject);
    allow(subject, start, RECORDING_SHARE);
    sm_explore(explorer, 1);
    allow(subject, start, WARM_UP_SHARE);
    sm_explore(explorer, WARM_UP_RUNS);
    allow(subject, start, NAMING_SHARE);
    if (can_reload && switches_to_reloading(subject, explorer->runs))
        sm_explore(explorer, explorer->runs->len + WARM_UP_RUNS);
    sm_explorer_mark_terminal_calls(explorer);
    sm_overloads_separate(subject, explorer->runs);
    for (size_t i = 0; i < subject->calls->len; i++) {
        SmCall *call = subject->calls->pdata[i];
        memset(call->seen, 0, sizeof call->seen);
    }
}

SmRecording *sm_recording_new(const SmRecordOptions *options, const SmProgress *progress,
                              GError **error)
{
    SmSubject *subject =
        sm_progress(progress, "starting Java", NAN, error) ? sm_subject_new(options, error) : NULL;
    if (!subject)
        return NULL;
    subject->progress = progress;
    g_autoptr(SmRecording) recording = g_new0(SmRecording, 1);
    recording->subject = subject;
    recording->explorer = sm_explorer_new(subject);
    sm_inspect_strings(subject);

    const gint64 start = g_get_monotonic_time();
    warm_up(subject, start, options->classpath != NULL);
    recording->wanted = options->traces
                            ? options->traces
                            : CLAMP(TRACES_A_CALL * subject->calls->len, LEAST_TRACES, MOST_TRACES);
    allow(subject, start, options->challenges ? RECORDING_SHARE_IF_CHALLENGED : RECORDING_SHARE);
    sm_explore(recording->explorer, recording->wanted);
    allow(subject, start, 1);
    recording->observers = sm_inspect_observers(subject, recording->explorer->runs);
    return sm_recording_check(recording, error) ? g_steal_pointer(&recording) : NULL;
}

void sm_recording_free(SmRecording *recording)
{
    if (!recording)
        return;
    g_clear_pointer(&recording->observers, g_hash_table_unref);
    sm_explorer_free(recording->explorer);
    sm_subject_free(recording->subject);
    g_free(recording);
}

void sm_recording_renew_budget(SmRecording *recording)
{
    recording->subject->lost_time = 0;
    allow(recording->subject, g_get_monotonic_time(), 1);
}

bool sm_recording_check(const SmRecording *recording, GError **error)
{
    if (recording->subject->error)
        g_propagate_error(error, g_error_copy(recording->subject->error));
    return !recording->subject->error;
}

/* The run's events, with last in place of its last one unless that is NULL. */
static bool add_trace(SmTraceBuilder *builder, const GArray *run, const char *last, size_t line,
                      GError **error)
{
    const size_t trace = sm_trace_builder_open(builder, line, false, error);
    bool added = trace != SM_NO_TRACE;
    for (size_t i = 0; added && i < run->len; i++) {
        const char *event = last && i + 1 == run->len ? last : sm_move_event(sm_run_move(run, i));
        added = sm_trace_builder_add(builder, trace, event, strlen(event), line, SM_NO_TIME, error);
    }
    return added;
}

SmTraces *sm_recording_traces(const SmRecording *recording, size_t first, GError **error)
{
    const GPtrArray *runs = recording->explorer->runs;
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    sm_trace_builder_set_file(builder, recording->subject->type->name);
    for (size_t i = first; i < runs->len; i++)
        if (!add_trace(builder, runs->pdata[i], NULL, i + 1, error))
            return NULL;
    return sm_trace_builder_finish(builder, 0, NULL);
}

/* A call that throws has no outcome, so it rules out each event that it gives elsewhere. */
SmTraces *sm_recording_negatives(SmRecording *recording, GError **error)
{
    g_autoptr(GPtrArray) negatives = sm_negatives_confirm(recording->explorer);
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    sm_trace_builder_set_file(builder, recording->subject->type->name);
    for (size_t i = 0; i < negatives->len; i++) {
        const GArray *run = negatives->pdata[i];
        const SmCall *call = sm_run_move(run, run->len - 1)->operation->call;
        for (size_t outcome = 0; outcome < SM_EVENT_OUTCOMES; outcome++)
            if (call->seen[outcome] && !add_trace(builder, run, call->events[outcome], 0, error))
                return NULL;
    }
    return sm_recording_check(recording, error) ? sm_trace_builder_finish(builder, 0, NULL) : NULL;
}

GPtrArray *sm_recording_failures(const SmRecording *recording)
{
    const SmSubject *subject = recording->subject;
    GPtrArray *failures = g_ptr_array_new();
    for (size_t i = 0; i < subject->operations->len; i++) {
        SmOperation *operation = subject->operations->pdata[i];
        if (operation->call != subject->making && operation->failures && !operation->successes)
            g_ptr_array_add(failures, operation);
    }
    return failures;
}

static void note_operations(GPtrArray *notes, const char *title, const GPtrArray *operations)
{
    g_autoptr(GString) note = g_string_new(title);
    for (size_t i = 0; i < operations->len; i++) {
        const SmOperation *operation = operations->pdata[i];
        g_autofree char *signature = sm_java_signature(operation->member);
        g_string_append_printf(note, "%s %s %s", i ? ";" : ":", signature, operation->reason);
    }
    g_string_append_c(note, '.');
    if (operations->len)
        g_ptr_array_add(notes, sm_text_escape(note->str, note->len));
}

GPtrArray *sm_recording_notes(const SmRecording *recording)
{
    const SmSubject *subject = recording->subject;
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) failures = sm_recording_failures(recording);
    note_operations(notes, "Methods that never succeeded", failures);
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    for (size_t i = 0; i < subject->operations->len; i++) {
        SmOperation *operation = subject->operations->pdata[i];
        if (operation->member && operation->successes && sm_operation_is_dropped(operation))
            g_ptr_array_add(dropped, operation);
    }
    note_operations(notes, "Cut off too often, and left out of later traces", dropped);
    if (recording->explorer->runs->len < recording->wanted)
        g_ptr_array_add(notes,
                        g_strdup_printf("Time ran out after %u of %zu traces; raise --budget "
                                        "or narrow --methods.",
                                        recording->explorer->runs->len, recording->wanted));
    else if (subject->hurried)
        g_ptr_array_add(notes,
                        g_strdup("Time ran short, so another run may differ; raise --budget."));
    return notes;
}
