/* Daikon's data traces: for each object, its completed calls that lie inside no other. */
#include "base/limits.h"
#include "read/reader.h"

typedef struct {
    size_t entered, exited; /* lines */
    uint32_t object;
    SmEvent event; /* SM_NO_EVENT once it is known to be nested */
} Call;

/* One program point with the values that matter. */
typedef struct {
    GString *point, *nonce, *object, *result;
    size_t line;
} Record;

typedef struct {
    SmReader *reader;
    Record record;
    GHashTable *entries; /* open calls: nonce to line */
    GArray *unnumbered;  /* the lines of open calls that have no nonce, innermost last */
    GHashTable *numbers; /* object to its index in objects */
    GPtrArray *objects;
    SmEvents *events;
    GArray *calls; /* in order of exit */
} Daikon;

static bool is_telling(SmSpan line)
{
    return sm_span_starts(line, "decl-version ") || sm_span_is(line, "this_invocation_nonce") ||
           (sm_span_ends(line, "):::ENTER") && !sm_span_starts(line, "<START>"));
}

static bool recognises(const SmInput *input)
{
    return sm_head_count(input, is_telling);
}

static bool next_in_record(SmInput *input, SmSpan *line)
{
    return sm_input_line(input, line) && (*line = sm_span_trim(*line)).length;
}

/* The nonce has a name and a value; each variable has a third line too. */
static bool read_values(SmInput *input, Record *record, GError **error)
{
    g_string_truncate(record->nonce, 0);
    g_string_truncate(record->object, 0);
    g_string_truncate(record->result, 0);
    for (SmSpan line; next_in_record(input, &line);) {
        GString *kept = sm_span_is(line, "this_invocation_nonce") ? record->nonce
                        : sm_span_is(line, "this")                ? record->object
                        : sm_span_is(line, "return")              ? record->result
                                                                  : NULL;
        bool is_whole = sm_input_line(input, &line);
        if (is_whole && kept)
            sm_span_assign(kept, sm_span_trim(line));
        if (!is_whole || (kept != record->nonce && !next_in_record(input, &line)))
            return sm_input_was_stopped(input) ||
                   sm_input_fail(input, error, "a variable is incomplete; is the file truncated?");
    }
    return true;
}

/* "a.B.next(int):::EXIT12" gives "next", and with outcomes "next:TRUE". */
static SmEvent event_of(Daikon *daikon, GError **error)
{
    GString *name = daikon->record.point;
    const size_t end = MIN(strcspn(name->str, "("), (size_t)(strstr(name->str, ":::") - name->str));
    g_string_truncate(name, end);
    const char *dot = strrchr(name->str, '.');
    g_string_erase(name, 0, dot ? dot + 1 - name->str : 0);
    const char *result = daikon->record.result->str;
    if (daikon->reader->options->outcomes)
        g_string_append(name, strcmp(result, "true") == 0    ? ":TRUE"
                              : strcmp(result, "false") == 0 ? ":FALSE"
                              : strcmp(result, "null") == 0  ? ":NULL"
                                                             : "");
    return sm_reader_intern(daikon->reader, daikon->events, sm_span_of(name), daikon->record.line,
                            error);
}

static uint32_t number_of(Daikon *daikon, const char *object)
{
    void *number;
    if (g_hash_table_lookup_extended(daikon->numbers, object, NULL, &number))
        return GPOINTER_TO_UINT(number);
    char *name = g_strdup(object);
    g_hash_table_insert(daikon->numbers, name, GUINT_TO_POINTER(daikon->objects->len));
    g_ptr_array_add(daikon->objects, name);
    return daikon->objects->len - 1;
}

static void enter(Daikon *daikon)
{
    const Record *record = &daikon->record;
    if (record->nonce->len)
        g_hash_table_insert(daikon->entries, g_strdup(record->nonce->str),
                            GSIZE_TO_POINTER(record->line));
    else
        g_array_append_val(daikon->unnumbered, record->line);
}

/* The line where the call that now exits was entered, or its own if there is none. */
static size_t take_entry(Daikon *daikon)
{
    const Record *record = &daikon->record;
    GArray *stack = daikon->unnumbered;
    size_t line = GPOINTER_TO_SIZE(g_hash_table_lookup(daikon->entries, record->nonce->str));
    g_hash_table_remove(daikon->entries, record->nonce->str);
    if (!record->nonce->len && stack->len) {
        line = g_array_index(stack, size_t, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
    }
    return line ? line : record->line;
}

static bool leave(Daikon *daikon, GError **error)
{
    const char *object = daikon->record.object->str;
    Call call = {.entered = take_entry(daikon), .exited = daikon->record.line};
    if (!*object || strcmp(object, "null") == 0 || strcmp(object, "nonsensical") == 0)
        return true;
    call.object = number_of(daikon, object);
    call.event = event_of(daikon, error);
    g_array_append_val(daikon->calls, call);
    return call.event != SM_NO_EVENT;
}

static bool read_record(Daikon *daikon, SmSpan line, GError **error)
{
    SmInput *input = daikon->reader->input;
    const char *kind = strstr(sm_span_assign(daikon->record.point, line), ":::");
    if (sm_input_line_is_cut(input))
        return sm_input_fail(input, error, "a record is incomplete; is the file truncated?");
    if (!kind || sm_span_starts(line, "ppt ")) {
        while (next_in_record(input, &line))
            continue;
        return true;
    }
    daikon->record.line = sm_input_line_number(input);
    if (!read_values(input, &daikon->record, error))
        return false;
    if (daikon->calls->len + g_hash_table_size(daikon->entries) + daikon->unnumbered->len >
        SM_MAX_EVENTS)
        return sm_input_refuse(input, error, SM_MAX_EVENTS, "calls; use a part of the input");
    if (g_str_has_prefix(kind, ":::ENTER"))
        enter(daikon);
    return !g_str_has_prefix(kind, ":::EXIT") || leave(daikon, error);
}

/* A call is nested if one on its object that exits later was entered earlier. */
static void drop_nested(const Daikon *daikon)
{
    g_autofree size_t *earliest = g_new0(size_t, daikon->objects->len);
    for (size_t i = daikon->calls->len; i-- > 0;) {
        Call *call = &g_array_index(daikon->calls, Call, i);
        if (earliest[call->object] && earliest[call->object] < call->entered)
            call->event = SM_NO_EVENT;
        else
            earliest[call->object] = call->entered;
    }
}

static bool add_calls(const Daikon *daikon, GError **error)
{
    drop_nested(daikon);
    for (size_t i = 0; i < daikon->calls->len; i++) {
        const Call *call = &g_array_index(daikon->calls, Call, i);
        if (call->event == SM_NO_EVENT)
            continue;
        const SmSpan object = sm_span(daikon->objects->pdata[call->object]);
        const SmSpan name = sm_span(sm_events_name(daikon->events, call->event));
        const size_t trace = sm_reader_case(daikon->reader, object, call->exited, error);
        if (trace == SM_NO_TRACE ||
            !sm_reader_add(daikon->reader, trace, name, call->exited, error))
            return false;
    }
    return true;
}

static bool read_daikon(SmReader *reader, GError **error)
{
    g_autoptr(GString) point = g_string_new(NULL), nonce = g_string_new(NULL);
    g_autoptr(GString) object = g_string_new(NULL), result = g_string_new(NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) unnumbered = g_array_new(false, false, sizeof(size_t));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SmEvents) events = sm_events_new();
    g_autoptr(GArray) calls = g_array_new(false, false, sizeof(Call));
    Daikon daikon = {
        reader, {point, nonce, object, result, 0}, entries, unnumbered, numbers, objects, events,
        calls};
    for (SmSpan line; sm_input_filled_line(reader->input, &line);)
        if (!sm_span_starts(line, "//") && line.text[0] != '#' &&
            !read_record(&daikon, line, error))
            return false;
    return add_calls(&daikon, error);
}

const SmFormat sm_daikon_format = {
    .name = "daikon", .extensions = "dtrace", .recognises = recognises, .read = read_daikon};
