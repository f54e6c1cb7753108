#include "reading.h"
#include "batch/report.h"
#include "part.h"
#include "workbench/workspace.h"

#define READING(flag, kind, member)                                                                \
    .name = (flag), .type = (kind), .offset = offsetof(SmReadOptions, member)

static const Setting settings[] = {
    {READING("format", SETTING_TEXT, format), .argument = "NAME",
     .help = "Read as dsm, plain, texada, abbadingo, pautomac, csv, tsv, flexfringe-csv, xes, "
             "jsonl, log, daikon, strace or ltrace"},
    {READING("trace-column", SETTING_TEXT, trace_column), .argument = "COLUMN",
     .help = "The column that says which trace a row belongs to, or none"},
    {READING("event-column", SETTING_TEXT, event_column), .argument = "COLUMN",
     .help = "The column that names the event"},
    {READING("time-column", SETTING_TEXT, time_column), .argument = "COLUMN",
     .help = "The column that each trace is sorted by, or none"},
    {READING("label-column", SETTING_TEXT, label_column), .argument = "COLUMN",
     .help = "The column with a readable name for each event code"},
    {READING("pattern", SETTING_TEXT, pattern), .argument = "REGEX",
     .help = "Find (?<event>...), and perhaps (?<trace>...) and (?<time>...), in each log line"},
    {READING("separator", SETTING_TEXT, separator), .argument = "REGEX",
     .help = "A line that matches ends the trace"},
    {READING("where", SETTING_LIST, where), .argument = "COLUMN=VALUE",
     .help = "Keep only such rows; COLUMN!=VALUE drops them"},
    {READING("split-gap", SETTING_TEXT, split_gap), .argument = "DURATION",
     .help = "Cut a trace wherever more time passes, such as 30s, 15m or 2h"},
    {READING("date-order", SETTING_CHOICE, date_order), .help = "How to take 01/02/2024",
     .choices = (const char *const[]){"auto", "dmy", "mdy", NULL}},
    {READING("time-unit", SETTING_CHOICE, time_unit), .help = "The unit of times that are numbers",
     .choices = (const char *const[]){"auto", "s", "ms", "us", "ns", NULL}},
    {READING("outcomes", SETTING_FLAG, outcomes),
     .help = "Keep how each call of strace, ltrace or Daikon ended, as in open:ENOENT"},
    {0}};

const SettingGroup reading_settings = {
    .title = "Reading", .settings = settings, .size = sizeof(SmReadOptions)};

void reading_report(const SmReading *reading)
{
    for (size_t i = 0; i < reading->notes->len; i++)
        report_note("%s", (const char *)reading->notes->pdata[i]);
}

bool reading_suits(const Invocation *invocation, const char *const *paths, GError **error)
{
    const SmReadOptions *options = settings_values(invocation->settings, &reading_settings);
    if (!*paths || options->format)
        return true;
    if (workspace_recognise(*paths))
        return sm_fail_at(
            error, *paths, 0,
            "this is a workspace; open it in the workbench, where :export writes its model");
    const Part *part = part_claiming(*paths);
    if (!part)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Command *const *command = part->commands; *command; command++)
        g_string_append_printf(names, "`specmine %s` or ", (*command)->name);
    return sm_fail_at(error, *paths, 0, "this holds no traces; it is for %sthe workbench",
                      names->str);
}

SmReading *reading_load(const Invocation *invocation, const char *const *paths, GError **error)
{
    if (!reading_suits(invocation, paths, error))
        return NULL;
    SmReading *reading = sm_read(paths, settings_values(invocation->settings, &reading_settings),
                                 invocation->progress, error);
    report_clear_progress();
    if (reading)
        reading_report(reading);
    return reading;
}
