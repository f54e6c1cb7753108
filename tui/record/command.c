#include "base/output.h"
#include "base/text.h"
#include "batch/report.h"
#include "read/dsm.h"
#include "record/launch.h"
#include "record/recorder.h"
#include <stdio.h>

typedef struct {
    SmTraces *traces, *negatives;
    char *negatives_path; /* NULL unless the traces go to a regular file */
} Results;

static void results_clear(Results *results)
{
    g_clear_pointer(&results->traces, sm_traces_unref);
    g_clear_pointer(&results->negatives, sm_traces_unref);
    g_free(results->negatives_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, results_clear)

/* To standard output if path is NULL. */
static bool write_traces(const SmTraces *traces, const char *path, GError **error)
{
    g_autoptr(GString) text = sm_traces_to_dsm(traces, error);
    if (text && !path) {
        report_clear_progress();
        fputs(text->str, stdout);
    }
    return text && (!path || sm_output_write(path, text->str, text->len, error));
}

static json_t *failures_json(const SmRecording *recording)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) failures = sm_recording_failures(recording);
    for (size_t i = 0; i < failures->len; i++) {
        const SmOperation *operation = failures->pdata[i];
        g_autofree char *signature = sm_java_signature(operation->member);
        json_array_append_new(
            list, json_pack("{ss ss}", "method", signature, "reason", operation->reason));
    }
    return list;
}

static json_t *observers_json(const SmRecording *recording)
{
    json_t *list = json_array();
    const GPtrArray *calls = recording->subject->calls;
    for (size_t i = 0; i < calls->len; i++) {
        const SmCall *call = calls->pdata[i];
        if (g_hash_table_lookup(recording->observers, call->name))
            json_array_append_new(list, json_string(call->name));
    }
    return list;
}

static void print_json(const SmRecording *recording, const Results *results)
{
    const SmTraces *traces = results->traces;
    report_json(
        json_pack("{ss so so so so so so so}", "class", recording->subject->type->name, "traces",
                  sm_json_size(sm_traces_count(traces)), "events",
                  sm_json_size(sm_traces_total_length(traces)), "distinct_events",
                  sm_json_size(sm_events_count(sm_traces_events(traces))), "negatives",
                  sm_json_size(results->negatives ? sm_traces_count(results->negatives) : 0),
                  "cut_off", sm_json_size(recording->subject->cut_off), "never_succeeded",
                  failures_json(recording), "observers", observers_json(recording)));
}

static void print_count(const char *path, const SmTraces *traces, const char *noun)
{
    g_autofree char *shown = sm_text_escape(path, strlen(path));
    g_autofree char *count = sm_text_count(sm_traces_count(traces), noun);
    g_autofree char *events = sm_text_count(sm_traces_total_length(traces), "event");
    report_clear_progress();
    printf("%s: %s, %s\n", shown, count, events);
}

static void report(const Invocation *invocation, const SmRecording *recording, const char *path,
                   const Results *results)
{
    g_autoptr(GPtrArray) notes = sm_recording_notes(recording);
    for (size_t i = 0; i < notes->len; i++)
        report_note("%s", (const char *)notes->pdata[i]);
    if (report_wants_json(invocation)) {
        print_json(recording, results);
    } else if (results->negatives) {
        print_count(path, results->traces, "trace");
        print_count(results->negatives_path, results->negatives, "negative example");
    }
}

/* Sets *path, which stays NULL for standard output, and the path of the negative examples. */
static bool choose_outputs(const Invocation *invocation, const char **path, Results *results,
                           GError **error)
{
    if (!report_output_path(invocation, path, error))
        return false;
    if (!g_strcmp0(*path, "-"))
        *path = NULL;
    if (!*path ||
        (g_file_test(*path, G_FILE_TEST_EXISTS) && !g_file_test(*path, G_FILE_TEST_IS_REGULAR)))
        return true;
    results->negatives_path = g_strconcat(*path, ".negative", NULL);
    const SmRecordOptions *options = settings_values(invocation->settings, &record_settings);
    g_auto(GStrv) jars = sm_classpath_entries(options->classpath, error);
    return jars && sm_output_spares(*path, (const char *const *)jars, error) &&
           sm_output_spares(results->negatives_path, (const char *const *)jars, error);
}

static Status run_record(const Invocation *invocation, GError **error)
{
    g_auto(Results) results = {0};
    const char *path;
    if (!choose_outputs(invocation, &path, &results, error))
        return STATUS_FAILED;
    const SmRecordOptions *seeding = settings_values(invocation->settings, &seed_settings);
    const SmRecordOptions wish = {.class_name = invocation->operands[0], .seed = seeding->seed};
    g_autoptr(SmRecording) recording =
        recorder_start(invocation->settings, wish, invocation->progress, error);
    if (!recording || !(results.traces = sm_recording_traces(recording, 0, error)))
        return STATUS_FAILED;
    if (results.negatives_path && !(results.negatives = sm_recording_negatives(recording, error)))
        return STATUS_FAILED;
    if ((path || !report_wants_json(invocation)) && !write_traces(results.traces, path, error))
        return STATUS_FAILED;
    if (results.negatives && !write_traces(results.negatives, results.negatives_path, error))
        return STATUS_FAILED;
    report(invocation, recording, path, &results);
    return STATUS_DONE;
}

const Command record_command = {
    .name = "record",
    .operands = "CLASS",
    .summary = "Record traces of a Java class, by random calls in a sandbox",
    .min_operands = 1,
    .max_operands = 1,
    .groups = (const SettingGroup *const[]){&record_settings, &seed_settings, &output_settings,
                                            &report_settings, NULL},
    .run = run_record,
};
