#include "batch/report.h"
#include "base/output.h"
#include "base/text.h"
#include <math.h>
#include <stdio.h>
#include <unistd.h>

const SettingGroup report_settings = {
    .title = "Report",
    .settings = (const Setting[]){{.name = "json",
                                   .type = SETTING_FLAG,
                                   .offset = offsetof(ReportOptions, json),
                                   .help = "Print the result as JSON"},
                                  {0}},
    .size = sizeof(ReportOptions),
};

const SettingGroup output_settings = {
    .title = "Output",
    .settings = (const Setting[]){{.name = "output",
                                   .type = SETTING_TEXT,
                                   .offset = offsetof(OutputOptions, path),
                                   .argument = "FILE",
                                   .help = "Write the result here; the extension picks the format",
                                   .letter = 'o'},
                                  {0}},
    .size = sizeof(OutputOptions),
};

bool report_wants_json(const Invocation *invocation)
{
    return ((const ReportOptions *)settings_values(invocation->settings, &report_settings))->json;
}

bool report_output_path(const Invocation *invocation, const char **path, GError **error)
{
    *path = ((const OutputOptions *)settings_values(invocation->settings, &output_settings))->path;
    if (!*path)
        return true;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    settings_add_inputs(invocation->settings, named);
    g_ptr_array_add(named, NULL);
    return sm_output_spares(*path, invocation->operands, error) &&
           sm_output_spares(*path, (const char *const *)named->pdata, error);
}

void report_json(json_t *json)
{
    report_clear_progress();
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(json);
}

json_t *report_percent(double share)
{
    return isnan(share) ? json_null() : json_real(100 * share);
}

json_t *report_score(SmScore score)
{
    return json_pack("{so so so}", "precision", report_percent(score.precision), "recall",
                     report_percent(score.recall), "f", report_percent(score.f));
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = sm_text_escape(message, strlen(message));
    report_clear_progress();
    fprintf(stderr, PACKAGE_NAME ": %s\n", safe);
}

static struct {
    gint64 next_draw;
    bool shown;
} bar;

static bool draw_bar(G_GNUC_UNUSED void *data, const SmProgressNote *note)
{
    static const char filled[] = "##############################";
    const int width = sizeof filled - 1;
    const gint64 now = g_get_monotonic_time();
    if (now < bar.next_draw)
        return true;
    bar.next_draw = now + G_USEC_PER_SEC / 10;
    bar.shown = true;
    if (isnan(note->done))
        fprintf(stderr, "\r%s...\033[K", note->task);
    else
        fprintf(stderr, "\r[%-*.*s] %3.0f%% %s\033[K", width, (int)(note->done * width), filled,
                100 * note->done, note->task);
    return true;
}

const SmProgress *report_progress(void)
{
    static const SmProgress progress = {.report = draw_bar};
    bar.next_draw = g_get_monotonic_time() + G_USEC_PER_SEC / 4; /* quick jobs show no bar */
    return isatty(STDERR_FILENO) ? &progress : NULL;
}

void report_clear_progress(void)
{
    if (bar.shown)
        fputs("\r\033[K", stderr);
    bar.shown = false;
}
