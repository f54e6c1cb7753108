#include "record/fixtures.h"
#include "read/dsm.h"

bool sandbox_works(void)
{
    g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
    if (!bubblewrap)
        return false;
    g_auto(Run) run = run_argv((const char *const[]){bubblewrap, "--unshare-all", "--ro-bind", "/",
                                                     "/", "--proc", "/proc", "true", NULL});
    return run.status == 0;
}

SmRecordOptions fixture_options(const char *class_name)
{
    SmRecordOptions options = sm_record_defaults;
    options.class_name = class_name;
    options.classpath = FIXTURES;
    options.driver = BUILD_DIR "/src/record/SpecmineDriver.class";
    options.traces = 200;
    options.timeout = 30;
    options.budget = 250;
    options.no_sandbox = !sandbox_works();
    return options;
}

SmRecording *fixture_record(SmRecordOptions options)
{
    g_autoptr(GError) error = NULL;
    SmRecording *recording = sm_recording_new(&options, NULL, &error);
    cr_assert_not_null(recording, "%s", error ? error->message : "");
    return recording;
}

char *recorded_text(const SmRecording *recording)
{
    g_autoptr(SmTraces) traces = sm_recording_traces(recording, 0, NULL);
    return g_string_free(sm_traces_to_dsm(traces, NULL), false);
}

char *fixture_failure(SmRecordOptions options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SmRecording) recording = sm_recording_new(&options, NULL, &error);
    cr_assert_null(recording);
    return g_strdup(error->message);
}
