#include "base/text.h"
#include "read/clock.h"
#include "read/lookalikes.h"
#include "read/reader.h"

void sm_reading_free(SmReading *reading)
{
    if (!reading)
        return;
    g_clear_pointer(&reading->traces, sm_traces_unref);
    g_clear_pointer(&reading->notes, g_ptr_array_unref);
    g_free(reading);
}

/* An option that would silently do nothing is a mistake. */
static bool options_apply(const SmReader *reader, const SmFormat *format, GError **error)
{
    const SmReadOptions *options = reader->options;
    const bool has_lines = format == &sm_log_format || format == &sm_texada_format;
    if ((options->pattern && format != &sm_log_format) || (options->separator && !has_lines))
        return sm_fail(error, SM_ERROR_USAGE, "--format %s takes no %s", format->name,
                       options->pattern ? "--pattern" : "--separator");
    const char *flag = options->where          ? "--where"
                       : options->split_gap    ? "--split-gap"
                       : options->label_column ? "--label-column"
                                               : NULL;
    return format->has_columns || !flag ||
           sm_fail(error, SM_ERROR_USAGE, "%s: the %s format has no columns for %s to use",
                   sm_input_name(reader->input), format->name, flag);
}

static void account_for_file(SmReader *reader, const SmFormat *format)
{
    SmReading *reading = reader->reading;
    reading->format = !reading->format || reading->format == format->name ? format->name : "mixed";
    reading->skipped_lines += reader->skipped_lines;
    if (reader->skipped_lines) {
        g_autofree char *lines = sm_text_count(reader->skipped_lines, "line");
        sm_reader_note(reader, "skipped %s without an event, from line %zu on", lines,
                       reader->first_skipped_line);
    }
    if (reader->continues_cases)
        sm_reader_note(reader, "cases that an earlier file names too are joined to its traces");
}

/* One of several rotated logs may well have nothing in it. */
static void note_barren(SmReader *reader, const SmFormat *format)
{
    const bool is_log = format == &sm_log_format;
    g_autofree char *cause = reader->reading->filtered_events ? g_strdup("--where leaves no events")
                             : is_log
                                 ? g_strdup("no line matches --pattern")
                                 : g_strdup_printf("no traces in it, read as %s", format->name);
    sm_reader_note(reader, "%s", cause);
    if (!reader->barren)
        sm_fail(&reader->barren, is_log || reader->options->where ? SM_ERROR_USAGE : SM_ERROR_INPUT,
                "%s: %s", sm_input_name(reader->input), cause);
}

static bool read_file(SmReader *reader, const char *path, const SmProgress *progress,
                      GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, progress, error);
    const SmFormat *format = input ? sm_format_choose(input, reader->options, error) : NULL;
    if (!format)
        return false;
    if (reader->preview) {
        reader->preview->format = format->name;
        sm_input_stop_early(input);
    }
    reader->input = input;
    reader->earlier_traces = reader->opened_traces;
    reader->skipped_lines = 0;
    reader->continues_cases = false;
    sm_trace_builder_set_file(reader->builder, sm_input_name(input));
    if (!format->shares_cases || reader->reading->format != format->name)
        sm_trace_builder_close_cases(reader->builder);
    if (!options_apply(reader, format, error) || !format->read(reader, error) ||
        !sm_input_finish(input, error))
        return false;
    if (reader->opened_traces == reader->earlier_traces && !reader->continues_cases)
        note_barren(reader, format);
    account_for_file(reader, format);
    return true;
}

static bool read_all(SmReader *reader, const char *const *paths, const SmProgress *progress,
                     GError **error)
{
    const char *gap = reader->options->split_gap;
    bool read = !gap || sm_duration_parse(gap, &reader->gap, error);
    for (; read && *paths; paths++)
        read = read_file(reader, *paths, progress, error);
    g_autoptr(GError) barren = g_steal_pointer(&reader->barren);
    if (!read || reader->opened_traces)
        return read;
    if (!barren)
        return sm_fail(error, SM_ERROR_USAGE, "no file to read");
    g_propagate_error(error, g_steal_pointer(&barren));
    return false;
}

static void note_count(SmReading *reading, size_t count, const char *noun, const char *what)
{
    g_autofree char *counted = sm_text_count(count, noun);
    if (count)
        g_ptr_array_add(reading->notes, g_strconcat(counted, " ", what, NULL));
}

/* Not for the calls of a program, where Socket and socket are rightly two. */
static void note_lookalikes(SmReading *reading)
{
    const bool may_be_typed = reading->format == sm_csv_format.name ||
                              reading->format == sm_jsonl_format.name ||
                              reading->format == sm_xes_format.name;
    char *note = may_be_typed ? sm_lookalikes_note(sm_traces_events(reading->traces)) : NULL;
    if (note)
        g_ptr_array_add(reading->notes, note);
}

SmReading *sm_read_files(const char *const *paths, const SmReadOptions *options, SmPreview *preview,
                         const SmProgress *progress, GError **error)
{
    g_autoptr(SmReading) reading = g_new0(SmReading, 1);
    reading->notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    SmReader reader = {.options = options ? options : &(const SmReadOptions){0},
                       .builder = builder,
                       .reading = reading,
                       .preview = preview,
                       .label_of_code = labels,
                       .labels = taken};
    if (!read_all(&reader, paths, progress, error))
        return NULL;
    reading->traces = sm_trace_builder_finish(builder, reader.gap, &reading->reordered_traces);
    note_count(reading, reading->filtered_events, "event", "left out by --where");
    note_count(reading, reading->reordered_traces, "trace", "put in order of time");
    note_lookalikes(reading);
    return g_steal_pointer(&reading);
}

SmReading *sm_read(const char *const *paths, const SmReadOptions *options,
                   const SmProgress *progress, GError **error)
{
    return sm_read_files(paths, options, NULL, progress, error);
}
