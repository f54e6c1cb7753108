/* XES event logs. An event's attributes are its columns, and its trace's are "case:KEY". */
#include "base/limits.h"
#include "read/table.h"
#include <expat.h>

#define CASE "case:"
enum { LOG_DEPTH = 1, TRACE_DEPTH, EVENT_DEPTH };

static const SmConventions conventions = {
    .usual = {[SM_ROLE_EVENT] = "concept:name", [SM_ROLE_TIME] = "time:timestamp"},
    .keeps_order = true,
    .is_open = true};

typedef struct {
    SmReader *reader;
    SmTable *table;
    XML_Parser parser;
    size_t depth;
    bool in_trace, in_event;
    size_t trace_events, event_line;
    GString *trace_name;
    GPtrArray *values; /* of GString, for each used column */
    size_t bytes_since_tag;
    GError *failure;
} Xes;

static bool recognises(const SmInput *input)
{
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    return count && (sm_span_starts(head[0], "<?xml") || sm_span_starts(head[0], "<log ") ||
                     sm_span_starts(head[0], "<log>") || sm_span_starts(head[0], "<!"));
}

/* The keys in the first lines, only so that options can be told what there is. */
static GPtrArray *header_of(const SmInput *input)
{
    GPtrArray *header = sm_header_new("concept:name time:timestamp " CASE "concept:name");
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    bool in_event = false;
    for (size_t i = 0; i < count; i++) {
        in_event =
            sm_span_starts(head[i], "<event") || (in_event && !sm_span_starts(head[i], "</event"));
        const char *key = in_event ? sm_span_find(head[i], " key=\"") : NULL;
        if (!key)
            continue;
        SmSpan rest = sm_span_from(head[i], (size_t)(key - head[i].text) + strlen(" key=\""));
        g_autofree char *name = sm_span_copy(sm_span_until(&rest, '"'));
        sm_header_add(header, name);
    }
    return header;
}

static size_t line_of(const Xes *xes)
{
    return XML_GetCurrentLineNumber(xes->parser);
}

static bool is_element(const char *tag, const char *name)
{
    const char *colon = strchr(tag, ':');
    return strcmp(colon ? colon + 1 : tag, name) == 0;
}

/* The key that a used column has at this level, or NULL if it belongs to the other. */
static const char *key_of(const Xes *xes, size_t used, bool of_trace)
{
    const char *name = sm_table_used_name(xes->table, used);
    const bool is_of_trace = g_str_has_prefix(name, CASE);
    return is_of_trace != of_trace ? NULL : of_trace ? name + strlen(CASE) : name;
}

static void forget_values(const Xes *xes, bool of_trace)
{
    for (size_t used = 0; used < xes->values->len; used++)
        if (key_of(xes, used, of_trace))
            g_string_truncate(xes->values->pdata[used], 0);
}

static void take_attribute(const Xes *xes, const char **attributes, bool of_trace)
{
    const char *key = NULL, *value = NULL;
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, "key") == 0)
            key = attributes[1];
        else if (strcmp(*attributes, "value") == 0)
            value = attributes[1];
    if (!key || !value)
        return;
    if (of_trace && strcmp(key, "concept:name") == 0)
        g_string_assign(xes->trace_name, value);
    for (size_t used = 0; used < xes->values->len; used++)
        if (g_strcmp0(key_of(xes, used, of_trace), key) == 0)
            g_string_assign(xes->values->pdata[used], value);
}

static void start_element(void *data, const char *tag, const char **attributes)
{
    Xes *xes = data;
    const char *file = sm_input_name(xes->reader->input);
    xes->bytes_since_tag = 0;
    xes->depth++;
    if (xes->failure)
        return;
    if (xes->depth > SM_MAX_NESTING) {
        sm_fail(&xes->failure, SM_ERROR_LIMIT,
                "%s:%zu: more than %zu levels of nesting; flatten it", file, line_of(xes),
                SM_MAX_NESTING);
    } else if (xes->depth == LOG_DEPTH && !is_element(tag, "log")) {
        sm_fail_at(&xes->failure, file, line_of(xes), "this XML is not XES: it has no <log>");
    } else if (xes->depth == TRACE_DEPTH && is_element(tag, "event")) {
        sm_reader_skip(xes->reader, line_of(xes));
    } else if (xes->depth == TRACE_DEPTH) {
        xes->in_trace = is_element(tag, "trace");
        xes->trace_events = 0;
        g_string_truncate(xes->trace_name, 0);
        forget_values(xes, true);
    } else if (xes->depth == EVENT_DEPTH && xes->in_trace && is_element(tag, "event")) {
        xes->in_event = true;
        xes->event_line = line_of(xes);
        forget_values(xes, false);
    } else if (xes->in_trace && xes->depth == EVENT_DEPTH + (size_t)xes->in_event) {
        take_attribute(xes, attributes, !xes->in_event);
    }
    if (xes->failure)
        XML_StopParser(xes->parser, false);
}

static void end_event(Xes *xes)
{
    if (!xes->trace_events++)
        sm_table_start(xes->table, sm_span_of(xes->trace_name));
    for (size_t used = 0; used < xes->values->len; used++)
        sm_table_set(xes->table, used, sm_span_trim(sm_span_of(xes->values->pdata[used])));
    sm_table_add_row(xes->table, xes->event_line, &xes->failure);
    xes->in_event = false;
}

static void end_trace(Xes *xes)
{
    const SmReadOptions *options = xes->reader->options;
    if (!xes->trace_events && !options->where && !options->trace_column)
        sm_reader_open(xes->reader, line_of(xes), false, &xes->failure);
    xes->in_trace = false;
}

static void end_element(void *data, G_GNUC_UNUSED const char *tag)
{
    Xes *xes = data;
    if (xes->failure)
        return;
    if (xes->depth == EVENT_DEPTH && xes->in_event)
        end_event(xes);
    else if (xes->depth == TRACE_DEPTH && xes->in_trace)
        end_trace(xes);
    xes->depth--;
    if (xes->failure)
        XML_StopParser(xes->parser, false);
}

static bool parse(Xes *xes, SmSpan bytes, bool is_last, GError **error)
{
    const SmInput *input = xes->reader->input;
    xes->bytes_since_tag += bytes.length;
    if (xes->bytes_since_tag > 16 * SM_MAX_WORD_BYTES)
        return sm_fail(error, SM_ERROR_LIMIT, "%s:%zu: more than 16 MiB in one element; shorten it",
                       sm_input_name(input), line_of(xes));
    if (XML_Parse(xes->parser, bytes.text, (int)bytes.length, is_last) == XML_STATUS_OK)
        return true;
    if (xes->failure) {
        g_propagate_error(error, g_steal_pointer(&xes->failure));
        return false;
    }
    return sm_fail_at(error, sm_input_name(input), line_of(xes), "%s: %s",
                      is_last ? "the XML is truncated" : "malformed XML",
                      XML_ErrorString(XML_GetErrorCode(xes->parser)));
}

static bool parse_all(Xes *xes, GError **error)
{
    SmInput *input = xes->reader->input;
    for (SmSpan bytes; sm_input_bytes(input, &bytes);)
        if (!parse(xes, bytes, false, error))
            return false;
    return sm_input_finish(input, error) &&
           (sm_input_was_stopped(input) || parse(xes, sm_span(""), true, error));
}

static void free_string(void *string)
{
    g_string_free(string, true);
}

static bool read_xes(SmReader *reader, GError **error)
{
    g_autoptr(SmTable) table = sm_table_new(reader, header_of(reader->input), &conventions, error);
    if (!table)
        return false;
    g_autoptr(GString) trace_name = g_string_new(NULL);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(free_string);
    while (values->len < sm_table_used_count(table))
        g_ptr_array_add(values, g_string_new(NULL));
    Xes xes = {.reader = reader,
               .table = table,
               .parser = XML_ParserCreate(NULL),
               .trace_name = trace_name,
               .values = values};
    XML_SetUserData(xes.parser, &xes);
    XML_SetElementHandler(xes.parser, start_element, end_element);
    const bool parsed = parse_all(&xes, error);
    XML_ParserFree(xes.parser);
    return parsed && sm_table_finish(table, error);
}

const SmFormat sm_xes_format = {.name = "xes",
                                .extensions = "xes",
                                .recognises = recognises,
                                .read = read_xes,
                                .has_columns = true};
