/* One event a row of a CSV or TSV file, in the style of process mining or of FlexFringe. */
#include "read/csv.h"
#include "read/table.h"

enum { MAX_HEADER_LINE = 20 };

static const SmConventions flexfringe_conventions = {
    .usual = {[SM_ROLE_EVENT] = "ff_symb symb", [SM_ROLE_TRACE] = "ff_id id"}, .needs_trace = true};

static SmSpan unquoted(SmSpan cell)
{
    cell = sm_span_trim(cell);
    return cell.length > 1 && cell.text[0] == '"' ? (SmSpan){cell.text + 1, cell.length - 2} : cell;
}

/* FlexFringe also writes a column's role before its name: "symb:action". */
static SmSpan role_of(SmSpan cell)
{
    SmSpan rest = cell;
    const SmSpan role = sm_span_until(&rest, ':');
    return sm_column_is_among(role, "id symb ff_id ff_symb") ? role : cell;
}

/* Whether one of the first lines has a cell with a usual name for the event. */
static bool has_header(const SmInput *input, const SmConventions *conventions)
{
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    const char delimiter = sm_csv_delimiter(input);
    for (size_t i = 0; delimiter && i < MIN(count, MAX_HEADER_LINE); i++)
        for (SmSpan rest = head[i]; rest.length && memchr(head[i].text, delimiter, head[i].length);)
            if (sm_column_is_among(role_of(unquoted(sm_span_until(&rest, delimiter))),
                                   conventions->usual[SM_ROLE_EVENT]))
                return true;
    return false;
}

static bool recognises_event_log(const SmInput *input)
{
    return has_header(input, &sm_event_log_conventions);
}

static bool recognises_flexfringe(const SmInput *input)
{
    return has_header(input, &flexfringe_conventions);
}

static bool names_event(const SmRow *row, const SmReader *reader, const SmConventions *conventions)
{
    g_autofree char *asked = g_strdup(reader->options->event_column);
    const char *names = asked ? g_strdelimit(asked, " ", '_') : conventions->usual[SM_ROLE_EVENT];
    for (size_t i = 0; i < row->count; i++)
        if (sm_column_is_among(role_of(row->cells[i]), names))
            return true;
    return false;
}

static GPtrArray *header_from(const SmRow *row, const SmConventions *conventions)
{
    GPtrArray *header = sm_header_new("");
    for (size_t i = 0; i < row->count; i++)
        g_ptr_array_add(header,
                        sm_span_copy(conventions == &flexfringe_conventions ? role_of(row->cells[i])
                                                                            : row->cells[i]));
    return header;
}

/* The first row that names the event's column and another; or else the first that is no title,
 * whose cells the message will list. */
static GPtrArray *read_header(SmReader *reader, SmCsv *csv, const SmConventions *conventions)
{
    g_autoptr(GPtrArray) fallback = NULL;
    SmRow row;
    for (size_t i = 0; i < MAX_HEADER_LINE && sm_csv_row(csv, &row); i++) {
        const bool is_title = sm_csv_is_title(csv);
        if (names_event(&row, reader, conventions) && (!is_title || row.filled > 1))
            return header_from(&row, conventions);
        if (!fallback && !is_title)
            fallback = header_from(&row, conventions);
        sm_reader_skip(reader, row.line);
    }
    return fallback ? g_steal_pointer(&fallback) : sm_header_new("");
}

/* As when files were joined end to end. */
static bool repeats_header(const SmTable *table, const SmRow *row)
{
    for (size_t used = 0; used < sm_table_used_count(table); used++) {
        const size_t column = sm_table_used_column(table, used);
        if (column >= row->count ||
            strcmp(row->cells[column].text, sm_table_used_name(table, used)) != 0)
            return false;
    }
    return sm_table_used_count(table) > 1;
}

/* Spreadsheets drop empty cells at a row's end, so only a last row that is short is suspect. */
static bool check_width(const SmReader *reader, const SmRow *row, size_t width, GError **error)
{
    for (size_t i = width; i < row->count; i++)
        if (row->cells[i].length)
            return sm_input_fail(reader->input, error,
                                 "%zu cells under a header of %zu; put a cell that holds the "
                                 "delimiter in double quotes",
                                 row->count, width);
    return row->count >= width || !sm_input_line_is_cut(reader->input) ||
           sm_input_fail(reader->input, error,
                         "the last row has %zu of %zu cells; is the file truncated?", row->count,
                         width);
}

static bool read_rows(SmReader *reader, const SmConventions *conventions, GError **error)
{
    g_autoptr(SmCsv) csv = sm_csv_new(reader->input);
    g_autoptr(GPtrArray) header = read_header(reader, csv, conventions);
    const size_t width = header->len;
    if (!sm_csv_finish(csv, error))
        return false;
    g_autoptr(SmTable) table = sm_table_new(reader, g_steal_pointer(&header), conventions, error);
    if (!table)
        return false;
    for (SmRow row; sm_csv_row(csv, &row);) {
        if (!check_width(reader, &row, width, error))
            return false;
        for (size_t used = 0; used < sm_table_used_count(table); used++) {
            const size_t column = sm_table_used_column(table, used);
            sm_table_set(table, used, column < row.count ? row.cells[column] : sm_span(""));
        }
        if (repeats_header(table, &row))
            sm_reader_skip(reader, row.line);
        else if (!sm_table_add_row(table, row.line, error))
            return false;
    }
    return sm_csv_finish(csv, error) && sm_table_finish(table, error);
}

static bool read_event_log(SmReader *reader, GError **error)
{
    return read_rows(reader, &sm_event_log_conventions, error);
}

static bool read_flexfringe(SmReader *reader, GError **error)
{
    return read_rows(reader, &flexfringe_conventions, error);
}

const SmFormat sm_csv_format = {.name = "csv",
                                .extensions = "csv tsv",
                                .recognises = recognises_event_log,
                                .read = read_event_log,
                                .has_columns = true,
                                .shares_cases = true};
const SmFormat sm_flexfringe_format = {.name = "flexfringe-csv",
                                       .recognises = recognises_flexfringe,
                                       .read = read_flexfringe,
                                       .has_columns = true};
