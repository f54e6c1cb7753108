#include "record/recorder.h"
#include "data.h"
#include "trace/builder.h"

#define OPTION(member) .offset = offsetof(SmRecordOptions, member)

/* clang-format off */
static const Setting recording[] = {
    {"classpath", SETTING_TEXT, OPTION(classpath), .argument = "PATHS", .is_search_path = true,
     .help = "Jars and folders that hold the class and what it needs, between colons"},
    {"methods", SETTING_LIST, OPTION(methods), .argument = "A,B",
     .help = "Call only these, given by name or by signature"},
    {"factory", SETTING_TEXT, OPTION(factory), .argument = "CALL",
     .help = "How to get an instance, such as getInstance(\"MD5\") or java.util.List.iterator"},
    {"traces", SETTING_SIZE, OPTION(traces), .argument = "N", .high = 200000,
     .help = "Traces to record, in place of a number that suits the class"},
    {"length", SETTING_SIZE, OPTION(length), .argument = "N", .low = 1, .high = 200,
     .help = "Calls to try in a trace, on average"},
    {"timeout", SETTING_REAL, OPTION(timeout), .argument = "SECONDS", .low = 0.01, .high = 600,
     .help = "Cut off a call that takes longer"},
    {"budget", SETTING_REAL, OPTION(budget), .argument = "SECONDS", .low = 0.1, .high = 86400,
     .help = "The most time to spend on the class"},
    {"no-sandbox", SETTING_FLAG, OPTION(no_sandbox), .is_permission = true,
     .help = "Let the class act with all your rights, on your files and the network"},
    {0},
};

static const Setting class[] = {
    {"class", SETTING_TEXT, OPTION(class_name), .argument = "NAME",
     .help = "Record traces of this Java class"},
    {"challenges", SETTING_SIZE, OPTION(challenges), .argument = "N", .high = 100,
     .help = "The most rounds of testing the model on the class and mining again"},
    {0},
};

static const Setting seeding[] = {
    {"seed", SETTING_SIZE, OPTION(seed), .argument = "N", .high = 4e9,
     .help = "Seed of every random choice"},
    {0},
};
/* clang-format on */

const SettingGroup record_settings = {"Recording", recording, &sm_record_defaults,
                                      sizeof(SmRecordOptions)};
const SettingGroup class_settings = {"Class", class, &sm_record_defaults, sizeof(SmRecordOptions)};
const SettingGroup seed_settings = {"Seed", seeding, &sm_record_defaults, sizeof(SmRecordOptions)};

SmRecording *recorder_start(const Settings *settings, SmRecordOptions wish,
                            const SmProgress *progress, GError **error)
{
    g_autofree char *driver = data_path("src/record/SpecmineDriver.class");
    SmRecordOptions options = *(const SmRecordOptions *)settings_values(settings, &record_settings);
    options.class_name = wish.class_name;
    options.seed = wish.seed;
    options.challenges = wish.challenges;
    options.driver = driver;
    return sm_recording_new(&options, progress, error);
}

SmRecording *recorder_start_for(const Settings *settings, const SmRequest *request,
                                const SmProgress *progress, GError **error)
{
    SmRecordOptions wish = *(const SmRecordOptions *)settings_values(settings, &class_settings);
    wish.seed = request->options.seed;
    return recorder_start(settings, wish, progress, error);
}

bool recorder_add_traces(SmRequest *request, const SmTraces *traces, GError **error)
{
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    if ((request->traces &&
         !sm_trace_builder_copy(builder, request->traces, (SmTraceCopy){0}, error)) ||
        !sm_trace_builder_copy(builder, traces, (SmTraceCopy){0}, error))
        return false;
    g_clear_pointer(&request->traces, sm_traces_unref);
    request->traces = sm_trace_builder_finish(builder, 0, NULL);
    return true;
}
