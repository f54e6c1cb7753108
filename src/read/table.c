#include "read/table.h"
#include "base/text.h"
#include "read/timeline.h"

enum { MAX_GATHERED_COLUMNS = 500 };

struct SmTable {
    SmReader *reader;
    SmColumns columns;
    SmTimeline *timeline;
    SmSpan *cells;     /* for each column */
    bool *filled;      /* likewise: whether any row had a value */
    GPtrArray *copies; /* for each used column: the text of a cell that had to be changed */
    size_t rows;
    size_t trace;  /* that of the last row, or SM_NO_TRACE */
    GString *name; /* its case */
    GString *code; /* scratch */
};

static void tell_preview(SmPreview *preview, const SmColumns *columns)
{
    for (size_t i = 0; i < columns->names->len; i++) {
        const char *name = columns->names->pdata[i];
        g_ptr_array_add(preview->columns, sm_text_escape(name, strlen(name)));
    }
    memcpy(preview->chosen, columns->of_role, sizeof preview->chosen);
}

SmTable *sm_table_new(SmReader *reader, GPtrArray *header, const SmConventions *conventions,
                      GError **error)
{
    g_autoptr(SmTable) table = g_new(SmTable, 1);
    *table = (SmTable){.reader = reader,
                       .timeline = sm_timeline_new(reader),
                       .copies = g_ptr_array_new_with_free_func(g_free),
                       .trace = SM_NO_TRACE,
                       .name = g_string_new(NULL),
                       .code = g_string_new(NULL)};
    const bool chosen = sm_columns_choose(&table->columns, reader, header, conventions, error);
    if (reader->preview)
        tell_preview(reader->preview, &table->columns);
    if (!chosen)
        return NULL;
    g_ptr_array_set_size(table->copies, (int)table->columns.used->len);
    table->cells = g_new0(SmSpan, header->len);
    table->filled = g_new0(bool, header->len);
    return g_steal_pointer(&table);
}

void sm_table_free(SmTable *table)
{
    if (!table)
        return;
    sm_columns_clear(&table->columns);
    sm_timeline_free(table->timeline);
    g_free(table->cells);
    g_free(table->filled);
    g_ptr_array_unref(table->copies);
    g_string_free(table->name, true);
    g_string_free(table->code, true);
    g_free(table);
}

size_t sm_table_used_count(const SmTable *table)
{
    return table->columns.used->len;
}

size_t sm_table_used_column(const SmTable *table, size_t used)
{
    return g_array_index(table->columns.used, size_t, used);
}

const char *sm_table_used_name(const SmTable *table, size_t used)
{
    return table->columns.names->pdata[sm_table_used_column(table, used)];
}

/* Text that was pasted from a web page has no-break spaces, which look like any other. */
static SmSpan with_plain_spaces(SmTable *table, size_t used, SmSpan text)
{
    if (!memchr(text.text, '\xc2', text.length))
        return text;
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *space; (space = sm_span_find(text, SM_NO_BREAK_SPACE));) {
        g_string_append_c(g_string_append_len(plain, text.text, space - text.text), ' ');
        text = sm_span_from(text, (size_t)(space - text.text) + strlen(SM_NO_BREAK_SPACE));
    }
    g_string_append_len(plain, text.text, (gssize)text.length);
    const SmSpan result = sm_span_trim(sm_span_of(plain));
    g_free(table->copies->pdata[used]);
    table->copies->pdata[used] = g_string_free(g_steal_pointer(&plain), false);
    return result;
}

void sm_table_set(SmTable *table, size_t used, SmSpan text)
{
    const size_t column = sm_table_used_column(table, used);
    table->cells[column] = with_plain_spaces(table, used, text);
    table->filled[column] |= text.length > 0;
}

static SmSpan cell_of(const SmTable *table, SmRole role)
{
    const size_t column = table->columns.of_role[role];
    return column == SM_NO_COLUMN ? sm_span("") : table->cells[column];
}

/* A code keeps the first label that it is seen with. Codes that share one stay apart. */
static SmSpan label_for(SmTable *table, SmSpan code, SmSpan label)
{
    const SmReader *reader = table->reader;
    const char *key = sm_span_assign(table->code, code);
    char *name = g_hash_table_lookup(reader->label_of_code, key);
    if (name)
        return sm_span(name);
    name = sm_span_copy(label.length ? label : code);
    while (g_hash_table_contains(reader->labels, name)) {
        g_autofree char *taken = name;
        name = g_strdup_printf("%s (%s)", taken, key);
    }
    g_hash_table_insert(reader->label_of_code, g_strdup(key), name);
    g_hash_table_add(reader->labels, name);
    return sm_span(name);
}

static size_t trace_for_row(SmTable *table, size_t line, GError **error)
{
    const SmSpan name = cell_of(table, SM_ROLE_TRACE);
    if (name.length && !sm_span_equal(name, sm_span_of(table->name))) {
        sm_span_assign(table->name, name);
        table->trace = SM_NO_TRACE;
    }
    if (table->trace == SM_NO_TRACE)
        table->trace = table->name->len
                           ? sm_reader_case(table->reader, sm_span_of(table->name), line, error)
                           : sm_reader_open(table->reader, line, false, error);
    return table->trace;
}

bool sm_table_add_row(SmTable *table, size_t line, GError **error)
{
    const size_t *of_role = table->columns.of_role;
    SmSpan event = cell_of(table, SM_ROLE_EVENT);
    table->rows++;
    if (!event.length ||
        (of_role[SM_ROLE_TRACE] != SM_NO_COLUMN && !cell_of(table, SM_ROLE_TRACE).length)) {
        sm_reader_skip(table->reader, line);
        return true;
    }
    if (!sm_columns_admit(&table->columns, table->cells)) {
        table->reader->reading->filtered_events++;
        return true;
    }
    if (of_role[SM_ROLE_LABEL] != SM_NO_COLUMN)
        event = label_for(table, event, cell_of(table, SM_ROLE_LABEL));
    const size_t trace = trace_for_row(table, line, error);
    return trace != SM_NO_TRACE && sm_timeline_add(table->timeline, trace, event,
                                                   cell_of(table, SM_ROLE_TIME), line, error);
}

void sm_table_break(SmTable *table)
{
    sm_trace_builder_close_cases(table->reader->builder);
    table->trace = SM_NO_TRACE;
    g_string_truncate(table->name, 0);
}

void sm_table_start(SmTable *table, SmSpan name)
{
    if (table->columns.of_role[SM_ROLE_TRACE] != SM_NO_COLUMN)
        return;
    sm_table_break(table);
    sm_span_assign(table->name, name);
}

/* A column that no row has is a slip of the pen, and an empty one cannot do its job. */
static bool columns_were_filled(const SmTable *table, GError **error)
{
    const SmColumns *columns = &table->columns;
    for (size_t used = 0; table->rows && used < columns->used->len; used++) {
        const size_t column = sm_table_used_column(table, used);
        const bool is_needed = column >= columns->listed ||
                               column == columns->of_role[SM_ROLE_EVENT] ||
                               column == columns->of_role[SM_ROLE_TRACE] ||
                               (column == columns->of_role[SM_ROLE_TIME] && table->reader->gap);
        if (is_needed && !table->filled[column])
            return sm_columns_fail(columns, table->reader, error,
                                   "nothing has a value in the column \"%s\"",
                                   sm_table_used_name(table, used));
    }
    return true;
}

bool sm_table_finish(SmTable *table, GError **error)
{
    return sm_input_finish(table->reader->input, error) && columns_were_filled(table, error) &&
           sm_timeline_finish(table->timeline, error);
}

GPtrArray *sm_header_new(const char *names)
{
    GPtrArray *header = g_ptr_array_new_with_free_func(g_free);
    for (SmSpan rest = sm_span(names); rest.length;)
        g_ptr_array_add(header, sm_span_copy(sm_span_word(&rest)));
    return header;
}

void sm_header_add(GPtrArray *header, const char *name)
{
    if (header->len < MAX_GATHERED_COLUMNS &&
        !g_ptr_array_find_with_equal_func(header, name, g_str_equal, NULL))
        g_ptr_array_add(header, g_strdup(name));
}
