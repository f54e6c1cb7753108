/* One JSON object a line. */
#include "base/json.h"
#include "base/limits.h"
#include "read/table.h"

static bool is_object(SmSpan line)
{
    return line.text[0] == '{' && sm_span_starts(sm_span_trim(sm_span_from(line, 1)), "\"");
}

static bool recognises(const SmInput *input)
{
    return sm_head_mostly(input, is_object);
}

static json_t *parse(SmSpan line, json_error_t *problem)
{
    json_t *object = json_loadb(line.text, line.length, JSON_ALLOW_NUL, problem);
    /* A 64-bit hash in some other key is no reason to refuse the line. */
    if (!object && json_error_code(problem) == json_error_numeric_overflow)
        return json_loadb(line.text, line.length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL,
                          problem);
    return object;
}

/* The keys of the first objects. */
static GPtrArray *header_of(const SmInput *input)
{
    GPtrArray *header = sm_header_new("");
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    for (size_t i = 0; i < count; i++) {
        json_error_t problem;
        g_autoptr(json_t) object = parse(head[i], &problem);
        for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
            sm_header_add(header, json_object_iter_key(at));
    }
    return header;
}

/* "user.id" is a key of its own, or else a path. */
static const json_t *member(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    if (value || !strchr(name, '.'))
        return value;
    for (SmSpan path = sm_span(name); path.length;) {
        const SmSpan key = sm_span_until(&path, '.');
        object = json_object_getn(object, key.text, key.length);
    }
    return object;
}

typedef struct {
    char text[64];
} Digits;

/* Returns false for a value that has no exact text. */
static bool text_of(const json_t *value, Digits *digits, SmSpan *text)
{
    *text = sm_span(json_is_true(value) ? "true" : json_is_false(value) ? "false" : "");
    if (json_is_string(value)) {
        *text = sm_span_trim((SmSpan){json_string_value(value), json_string_length(value)});
    } else if (json_is_integer(value)) {
        g_snprintf(digits->text, sizeof digits->text, "%" JSON_INTEGER_FORMAT,
                   json_integer_value(value));
        *text = sm_span(digits->text);
    } else if (json_is_real(value) && ABS(json_real_value(value)) < 0x1p53) {
        *text = sm_span(
            g_ascii_formatd(digits->text, sizeof digits->text, "%.9f", json_real_value(value)));
        while (sm_span_ends(*text, "0"))
            text->length--;
        text->length -= sm_span_ends(*text, ".");
    } else {
        return !value || json_is_null(value) || json_is_boolean(value);
    }
    return true;
}

static bool read_object(SmReader *reader, SmTable *table, SmSpan line, Digits *digits,
                        GError **error)
{
    const size_t number = sm_input_line_number(reader->input);
    if (line.length > SM_MAX_NESTING &&
        !sm_check_json_size(line, sm_input_name(reader->input), number, error))
        return false;
    json_error_t problem;
    g_autoptr(json_t) object = parse(line, &problem);
    if (!json_is_object(object))
        return sm_input_fail(reader->input, error, "expected one whole JSON object a line%s%s",
                             object ? "" : ": ", object ? "" : problem.text);
    for (size_t used = 0; used < sm_table_used_count(table); used++) {
        const char *name = sm_table_used_name(table, used);
        SmSpan text;
        if (!text_of(member(object, name), &digits[used], &text))
            return sm_input_fail(reader->input, error,
                                 "\"%s\" is a list, an object or a huge number; it must be text",
                                 name);
        sm_table_set(table, used, text);
    }
    return sm_table_add_row(table, number, error);
}

/* Tools mix their own chatter into such logs, and "[INFO] ..." is not the start of a list. */
static bool is_json(SmSpan line)
{
    return line.text[0] == '{' || sm_span_is(line, "[") || sm_span_starts(line, "[{");
}

/* Otherwise a bad first line would be reported as a lack of columns. */
static bool check_first_line(const SmInput *input, GError **error)
{
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    if (!count || !sm_check_json_size(head[0], sm_input_name(input), 1, error))
        return !count;
    json_error_t problem = {0};
    g_autoptr(json_t) first = parse(head[0], &problem);
    if (!is_json(head[0]) || json_is_object(first))
        return true;
    return is_object(head[0])
               ? sm_input_fail(input, error, "the first line is no whole JSON object: %s",
                               problem.text)
               : sm_input_fail(input, error,
                               "this JSON is not one object a line; jq -c '.[]' makes it so");
}

static bool read_jsonl(SmReader *reader, GError **error)
{
    if (!check_first_line(reader->input, error))
        return false;
    SmConventions conventions = sm_event_log_conventions;
    conventions.is_open = true;
    g_autoptr(SmTable) table = sm_table_new(reader, header_of(reader->input), &conventions, error);
    if (!table)
        return false;
    g_autofree Digits *digits = g_new(Digits, sm_table_used_count(table));
    for (SmSpan line; sm_input_filled_line(reader->input, &line);)
        if (!is_json(line))
            sm_reader_skip(reader, sm_input_line_number(reader->input));
        else if (!read_object(reader, table, line, digits, error))
            return false;
    return sm_table_finish(table, error);
}

const SmFormat sm_jsonl_format = {.name = "jsonl",
                                  .extensions = "jsonl ndjson json",
                                  .recognises = recognises,
                                  .read = read_jsonl,
                                  .has_columns = true,
                                  .shares_cases = true};
