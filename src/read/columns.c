#include "read/columns.h"
#include "base/numeric.h"
#include "base/text.h"

enum { MAX_LISTED = 40 };

const SmConventions sm_event_log_conventions = {
    .usual = {[SM_ROLE_EVENT] = "concept:name activity activity_name event event_name",
              [SM_ROLE_TRACE] = "case:concept:name case_id case trace_id trace",
              [SM_ROLE_TIME] = "time:timestamp timestamp complete_timestamp"},
    .needs_trace = true};

static const char *const role_names[] = {"event", "trace", "time", "label"};

static SmSpan from_next_letter(SmSpan name)
{
    while (name.length && (strchr(" _-", name.text[0]) || sm_span_starts(name, SM_NO_BREAK_SPACE)))
        name = sm_span_from(name, name.text[0] == '\xc2' ? 2 : 1);
    return name;
}

static bool are_alike(SmSpan a, SmSpan b)
{
    for (;; a = sm_span_from(a, 1), b = sm_span_from(b, 1)) {
        a = from_next_letter(a);
        b = from_next_letter(b);
        if (!a.length || !b.length)
            return a.length == b.length;
        if (g_ascii_tolower(a.text[0]) != g_ascii_tolower(b.text[0]))
            return false;
    }
}

bool sm_column_is_among(SmSpan cell, const char *names)
{
    for (SmSpan rest = sm_span(names); rest.length;)
        if (are_alike(cell, sm_span_word(&rest)))
            return true;
    return false;
}

/* An exact match wins. */
static size_t find_column(const SmColumns *columns, SmSpan name)
{
    size_t alike = SM_NO_COLUMN;
    for (size_t i = 0; i < columns->names->len; i++) {
        if (sm_span_is(name, columns->names->pdata[i]))
            return i;
        if (alike == SM_NO_COLUMN && are_alike(name, sm_span(columns->names->pdata[i])))
            alike = i;
    }
    return alike;
}

static size_t find_usual(const SmColumns *columns, const char *names)
{
    size_t column = SM_NO_COLUMN;
    for (SmSpan rest = sm_span(names ? names : ""); rest.length && column == SM_NO_COLUMN;)
        column = find_column(columns, sm_span_word(&rest));
    return column;
}

bool sm_columns_fail(const SmColumns *columns, const SmReader *reader, GError **error,
                     const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_append(text, ". The columns are: ");
    for (size_t i = 0; i < MIN(columns->listed, MAX_LISTED); i++) {
        g_autofree char *name = g_strndup(columns->names->pdata[i], 60);
        g_string_append(text, i ? ", " : "");
        sm_text_append_word(text, name, false);
    }
    return sm_fail(error, SM_ERROR_USAGE, "%s: %s%s", sm_input_name(reader->input), text->str,
                   columns->listed > MAX_LISTED ? ", ..." : "");
}

typedef struct {
    SmColumns *columns;
    SmReader *reader;
    const SmConventions *conventions;
} Choice;

static bool find_named(Choice choice, SmSpan name, const char *flag, size_t *column, GError **error)
{
    *column = find_column(choice.columns, name);
    if (*column == SM_NO_COLUMN && choice.conventions->is_open) {
        *column = choice.columns->names->len;
        g_ptr_array_add(choice.columns->names, sm_span_copy(name));
    }
    return *column != SM_NO_COLUMN ||
           sm_columns_fail(choice.columns, choice.reader, error,
                           "there is no column \"%.*s\" for %s", SM_SPAN_SHOWN(name), flag);
}

static bool is_repeated(const SmColumns *columns, size_t column)
{
    for (size_t i = column + 1; i < columns->names->len; i++)
        if (strcmp(columns->names->pdata[i], columns->names->pdata[column]) == 0)
            return true;
    return false;
}

static bool choose_role(Choice choice, SmRole role, const char *asked, bool required,
                        GError **error)
{
    size_t *column = &choice.columns->of_role[role];
    g_autofree char *flag = g_strdup_printf("--%s-column", role_names[role]);
    const bool is_declined = g_strcmp0(asked, "none") == 0 && role != SM_ROLE_EVENT;
    const bool is_unwanted = role == SM_ROLE_TIME && choice.conventions->keeps_order && !required;
    if (is_declined || (!asked && is_unwanted))
        return true;
    if (!asked)
        *column = find_usual(choice.columns, choice.conventions->usual[role]);
    else if (!find_named(choice, sm_span(asked), flag, column, error))
        return false;
    if (*column != SM_NO_COLUMN && is_repeated(choice.columns, *column))
        return sm_columns_fail(choice.columns, choice.reader, error,
                               "two columns have the name that %s needs; rename one", flag);
    if (*column != SM_NO_COLUMN || !required)
        return true;
    const bool trace_too =
        role == SM_ROLE_EVENT && choice.conventions->needs_trace &&
        !choice.reader->options->trace_column &&
        find_usual(choice.columns, choice.conventions->usual[SM_ROLE_TRACE]) == SM_NO_COLUMN;
    return sm_columns_fail(
        choice.columns, choice.reader, error,
        "cannot tell which column holds the %s; add %s NAME%s", role_names[role], flag,
        trace_too ? " and --trace-column NAME, or --pattern or --format if it has no header"
        : role == SM_ROLE_TRACE ? ", or none for one long trace"
                                : "");
}

static bool add_condition(Choice choice, const char *text, GError **error)
{
    SmSpan value = sm_span(text), name = sm_span_until(&value, '=');
    SmCondition condition = {.value = sm_span_trim(value), .excludes = sm_span_ends(name, "!")};
    name.length -= condition.excludes;
    if (!strchr(text, '=') || !name.length)
        return sm_fail(error, SM_ERROR_USAGE, "--where takes COLUMN=VALUE, not \"%s\"", text);
    if (!find_named(choice, sm_span_trim(name), "--where", &condition.column, error))
        return false;
    g_array_append_val(choice.columns->conditions, condition);
    return true;
}

static int by_column(const void *a, const void *b)
{
    return SM_COMPARE(((const SmCondition *)a)->column, ((const SmCondition *)b)->column);
}

static void list_used(SmColumns *columns)
{
    for (size_t column = 0; column < columns->names->len; column++) {
        bool is_used = false;
        for (SmRole role = 0; role < SM_ROLE_COUNT; role++)
            is_used |= columns->of_role[role] == column;
        for (size_t i = 0; i < columns->conditions->len; i++)
            is_used |= g_array_index(columns->conditions, SmCondition, i).column == column;
        if (is_used)
            g_array_append_val(columns->used, column);
    }
}

static void note_unused_time(Choice choice)
{
    const size_t column = find_usual(choice.columns, "time date_time date ts @timestamp");
    if (choice.conventions->needs_trace && !choice.reader->options->time_column &&
        choice.columns->of_role[SM_ROLE_TIME] == SM_NO_COLUMN && column != SM_NO_COLUMN)
        sm_reader_note(choice.reader,
                       "rows keep the file's order; to sort them, add "
                       "--time-column %s",
                       (char *)choice.columns->names->pdata[column]);
}

bool sm_columns_choose(SmColumns *columns, SmReader *reader, GPtrArray *header,
                       const SmConventions *conventions, GError **error)
{
    *columns = (SmColumns){.names = header,
                           .listed = header->len,
                           .of_role = {SM_NO_COLUMN, SM_NO_COLUMN, SM_NO_COLUMN, SM_NO_COLUMN},
                           .conditions = g_array_new(false, false, sizeof(SmCondition)),
                           .used = g_array_new(false, false, sizeof(size_t))};
    const Choice choice = {columns, reader, conventions};
    const SmReadOptions *options = reader->options;
    const char *const asked[SM_ROLE_COUNT] = {options->event_column, options->trace_column,
                                              options->time_column, options->label_column};
    const bool required[SM_ROLE_COUNT] = {true, conventions->needs_trace && !reader->gap,
                                          reader->gap > 0, false};
    /* It goes on after a failure, so that a preview shows what has been chosen so far. */
    bool chosen = true;
    for (SmRole role = 0; role < SM_ROLE_COUNT; role++)
        chosen &= choose_role(choice, role, asked[role], required[role], chosen ? error : NULL);
    if (!chosen)
        return false;
    if (reader->gap && columns->of_role[SM_ROLE_TIME] == SM_NO_COLUMN)
        return sm_columns_fail(columns, reader, error, "--split-gap needs a --time-column");
    for (const char *const *where = options->where; where && *where; where++)
        if (!add_condition(choice, *where, error))
            return false;
    g_array_sort(columns->conditions, by_column);
    list_used(columns);
    note_unused_time(choice);
    return true;
}

void sm_columns_clear(SmColumns *columns)
{
    g_ptr_array_unref(columns->names);
    g_array_unref(columns->conditions);
    g_array_unref(columns->used);
}

/* Values for one column are alternatives; every column must have one of its own. */
bool sm_columns_admit(const SmColumns *columns, const SmSpan *cells)
{
    const SmCondition *conditions = (const void *)columns->conditions->data;
    for (size_t i = 0; i < columns->conditions->len;) {
        const size_t column = conditions[i].column;
        bool wanted = false, found = false;
        for (; i < columns->conditions->len && conditions[i].column == column; i++) {
            const bool equal = sm_span_equal(cells[column], conditions[i].value);
            if (conditions[i].excludes && equal)
                return false;
            wanted |= !conditions[i].excludes;
            found |= equal;
        }
        if (wanted && !found)
            return false;
    }
    return true;
}
