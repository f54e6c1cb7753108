/* Any text. The named groups of the user's pattern are its columns. */
#include "read/regex.h"
#include "read/table.h"

#define WHOLE_MATCH "event"

static const SmConventions conventions = {.usual = {[SM_ROLE_EVENT] = "event",
                                                    [SM_ROLE_TRACE] = "trace",
                                                    [SM_ROLE_TIME] = "time",
                                                    [SM_ROLE_LABEL] = "label"}};

typedef struct {
    SmReader *reader;
    SmTable *table;
    GRegex *pattern, *separator;
} Log;

/* GRegex cannot list its groups, but it can say whether a word names one. */
static GPtrArray *groups_of(const GRegex *pattern)
{
    GPtrArray *groups = sm_header_new(g_regex_get_capture_count(pattern) ? "" : WHOLE_MATCH);
    g_auto(GStrv) words = g_strsplit_set(g_regex_get_pattern(pattern), "<>'", -1);
    for (char **word = words; *word; word++)
        if (**word && g_regex_get_string_number(pattern, *word) > 0)
            sm_header_add(groups, *word);
    return groups;
}

static bool add_match(const Log *log, const GMatchInfo *match, SmSpan line, GError **error)
{
    for (size_t used = 0; used < sm_table_used_count(log->table); used++) {
        int start = -1, end = -1;
        if (g_regex_get_capture_count(log->pattern))
            g_match_info_fetch_named_pos(match, sm_table_used_name(log->table, used), &start, &end);
        else
            g_match_info_fetch_pos(match, 0, &start, &end);
        sm_table_set(log->table, used,
                     start < 0 || end < start ? sm_span("")
                                              : (SmSpan){line.text + start, (size_t)(end - start)});
    }
    return sm_table_add_row(log->table, sm_input_line_number(log->reader->input), error);
}

static bool read_line(const Log *log, SmSpan line, GError **error)
{
    const SmInput *input = log->reader->input;
    const SmMatch separates = sm_regex_match(log->separator, line, input, NULL, error);
    if (separates != SM_MATCH_NONE) {
        sm_table_break(log->table);
        return separates == SM_MATCH_FOUND;
    }
    g_autoptr(GMatchInfo) match = NULL;
    const SmMatch matches = sm_regex_match(log->pattern, line, input, &match, error);
    if (matches == SM_MATCH_NONE && sm_span_trim(line).length)
        sm_reader_skip(log->reader, sm_input_line_number(input));
    return matches == SM_MATCH_FOUND ? add_match(log, match, line, error)
                                     : matches == SM_MATCH_NONE;
}

static SmTable *table_for(SmReader *reader, const GRegex *pattern, GError **error)
{
    g_autoptr(GPtrArray) groups = groups_of(pattern);
    if (reader->options->event_column ||
        g_ptr_array_find_with_equal_func(groups, "event", g_str_equal, NULL))
        return sm_table_new(reader, g_steal_pointer(&groups), &conventions, error);
    sm_fail(error, SM_ERROR_USAGE, "--pattern needs a group for the event: (?<event>...)");
    return NULL;
}

static bool read_log(SmReader *reader, GError **error)
{
    const SmReadOptions *options = reader->options;
    if (!options->pattern)
        return sm_fail(error, SM_ERROR_USAGE,
                       "%s: this looks like a log; say where each line has its event, as in "
                       "--pattern 'id=(?<trace>\\w+) (?<event>\\w+)', or add --format plain if "
                       "each line is a trace",
                       sm_input_name(reader->input));
    g_autoptr(GRegex) pattern = sm_regex_new("--pattern", options->pattern, error);
    g_autoptr(GRegex) separator = pattern && options->separator
                                      ? sm_regex_new("--separator", options->separator, error)
                                      : NULL;
    if (!pattern || (options->separator && !separator))
        return false;
    g_autoptr(SmTable) table = table_for(reader, pattern, error);
    if (!table)
        return false;
    const Log log = {reader, table, pattern, separator};
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (SmSpan line; sm_input_line(reader->input, &line);) {
        if (!separator && !sm_span_trim(line).length)
            sm_input_skip_blank_lines(reader->input);
        else if (!read_line(&log, sm_regex_subject(line, scratch), error))
            return false;
    }
    return sm_table_finish(table, error);
}

const SmFormat sm_log_format = {
    .name = "log", .read = read_log, .has_columns = true, .shares_cases = true};
