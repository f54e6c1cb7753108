#include "base/numeric.h"
#include "base/text.h"
#include "batch/report.h"
#include "reading.h"
#include <stdio.h>

static int by_frequency(const void *left, const void *right, void *traces)
{
    const SmEvent a = *(const SmEvent *)left, b = *(const SmEvent *)right;
    const int order =
        SM_COMPARE(sm_traces_occurrences(traces, b), sm_traces_occurrences(traces, a));
    return order ? order : SM_COMPARE(a, b);
}

static GArray *commonest_first(SmTraces *traces)
{
    GArray *events = g_array_new(false, false, sizeof(SmEvent));
    for (SmEvent event = 0; event < sm_events_count(sm_traces_events(traces)); event++)
        g_array_append_val(events, event);
    g_array_sort_with_data(events, by_frequency, traces);
    return events;
}

static size_t longest_trace(const SmTraces *traces)
{
    size_t longest = 0;
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++)
        longest = MAX(longest, sm_traces_word(traces, trace).length);
    return longest;
}

typedef struct {
    const char *key, *title;
    size_t value;
    bool only_if_any; /* in the text form */
} Figure;

static void print_json(const SmReading *reading, const Figure *figures, SmWord events)
{
    json_t *json = json_pack("{ss}", "format", reading->format), *names = json_object();
    for (const Figure *figure = figures; figure->key; figure++)
        json_object_set_new(json, figure->key, sm_json_size(figure->value));
    for (size_t i = 0; i < events.length; i++)
        json_object_set_new(names,
                            sm_events_name(sm_traces_events(reading->traces), events.events[i]),
                            sm_json_size(sm_traces_occurrences(reading->traces, events.events[i])));
    json_object_set_new(json, "event_counts", names);
    report_json(json);
}

static void print_text(const SmReading *reading, const Figure *figures, SmWord events)
{
    printf("%-18s%s\n", "format", reading->format);
    for (const Figure *figure = figures; figure->key; figure++) {
        g_autofree char *value = sm_text_count(figure->value, "");
        if (figure->value || !figure->only_if_any)
            printf("%-18s%s\n", figure->title, value);
    }
    for (size_t i = 0; i < events.length; i++) {
        const SmEvent event = events.events[i];
        g_autofree char *count = sm_text_count(sm_traces_occurrences(reading->traces, event), "");
        printf("%s%10s  %s\n", i ? "" : "\n", count,
               sm_events_name(sm_traces_events(reading->traces), event));
    }
}

static Status run(const Invocation *invocation, GError **error)
{
    g_autoptr(SmReading) reading = reading_load(invocation, invocation->operands, error);
    if (!reading)
        return STATUS_FAILED;
    const SmTraces *traces = reading->traces;
    g_autoptr(GArray) events = commonest_first(reading->traces);
    const Figure figures[] = {
        {"traces", "traces", sm_traces_count(traces), false},
        {"distinct_traces", "distinct traces", sm_traces_group_count(traces), false},
        {"negative_traces", "negative traces", sm_traces_negative_count(traces), true},
        {"events", "events", sm_traces_total_length(traces), false},
        {"distinct_events", "distinct events", events->len, false},
        {"longest_trace", "longest trace", longest_trace(traces), false},
        {"skipped_lines", "skipped lines", reading->skipped_lines, false},
        {"filtered_events", "filtered events", reading->filtered_events, true},
        {"reordered_traces", "reordered traces", reading->reordered_traces, true},
        {0}};
    (report_wants_json(invocation) ? print_json : print_text)(reading, figures, sm_word_of(events));
    return STATUS_DONE;
}

const Command stats_command = {
    .name = "stats",
    .operands = "FILE...",
    .summary = "Show what was read: format, counts, event names, skipped lines",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .groups = (const SettingGroup *const[]){&reading_settings, &report_settings, NULL},
    .run = run,
};
