#include "triage/cells.h"
#include "base/text.h"
#include "read/csv.h"
#include "triage/table.h"

enum { MAX_BYTES = 256 << 20 };

/* Past the limit it keeps nothing, and the row's end fails. */
static void add_cell(SmCells *cells, SmSpan text)
{
    if (cells->bytes > MAX_BYTES)
        return;
    g_autofree char *escaped = sm_text_escape(text.text, text.length);
    cells->bytes += sizeof escaped + strlen(escaped) + 1;
    g_ptr_array_add(cells->texts, g_string_chunk_insert(cells->store, escaped));
}

static bool end_row(SmCells *cells, size_t line, GError **error)
{
    if (cells->bytes > MAX_BYTES)
        return sm_fail(error, SM_ERROR_LIMIT,
                       "%s:%zu: the table takes more than %d MiB; use a part of it", cells->source,
                       line, MAX_BYTES >> 20);
    const size_t count = cells->texts->len - cells->lines->len * cells->width;
    if (cells->lines->len == 0)
        cells->width = count;
    if (cells->width > SM_MAX_METRICS)
        return sm_fail(error, SM_ERROR_LIMIT, "%s: more than %zu columns; keep just the metrics",
                       cells->source, SM_MAX_METRICS);
    if (count != cells->width)
        return sm_fail_at(error, cells->source, line,
                          "this row has %zu cells, but the table has %zu columns", count,
                          cells->width);
    g_array_append_val(cells->lines, line);
    return true;
}

static bool read_csv(SmInput *input, SmCells *cells, GError **error)
{
    cells->decimal_comma = sm_csv_delimiter(input) != ',';
    g_autoptr(SmCsv) csv = sm_csv_new(input);
    SmRow row;
    for (bool more = sm_csv_header(csv, &row); more; more = sm_csv_row(csv, &row)) {
        for (size_t i = 0; i < row.count; i++)
            add_cell(cells, row.cells[i]);
        if (!end_row(cells, row.line, error))
            return false;
    }
    return sm_csv_finish(csv, error);
}

static bool is_declaration(SmSpan line, const char *keyword)
{
    return line.length >= strlen(keyword) &&
           g_ascii_strncasecmp(line.text, keyword, strlen(keyword)) == 0;
}

/* Takes a name or a value off *rest, up to one of the stops unless it stands in quotes. */
static void take_arff_value(SmCells *cells, SmSpan *rest, const char *stops)
{
    const SmSpan text = sm_span_trim(*rest);
    const bool quoted = text.length > 0 && (*text.text == '\'' || *text.text == '"');
    g_autoptr(GString) value = g_string_new(NULL);
    size_t at = quoted;
    for (; at < text.length; at++) {
        if (quoted ? text.text[at] == *text.text : strchr(stops, text.text[at]) != NULL)
            break;
        at += quoted && text.text[at] == '\\' && at + 1 < text.length;
        g_string_append_c(value, text.text[at]);
    }
    add_cell(cells, sm_span_trim(sm_span_of(value)));
    *rest = sm_span_trim(sm_span_from(text, MIN(at + quoted, text.length)));
}

static bool read_arff_header(SmInput *input, SmCells *cells, GError **error)
{
    for (SmSpan line; sm_input_filled_line(input, &line);) {
        if (is_declaration(line, "@data"))
            return end_row(cells, sm_input_line_number(input), error);
        if (is_declaration(line, "@attribute")) {
            sm_span_word(&line);
            take_arff_value(cells, &line, " \t{");
        } else if (*line.text != '%' && !is_declaration(line, "@relation")) {
            return sm_input_fail(input, error, "expected @attribute or @data");
        }
    }
    return sm_input_fail(input, error, "the file ends before @data");
}

static bool read_arff(SmInput *input, SmCells *cells, GError **error)
{
    if (!read_arff_header(input, cells, error))
        return false;
    for (SmSpan line; sm_input_filled_line(input, &line);) {
        if (*line.text == '%')
            continue;
        if (*line.text == '{')
            return sm_input_fail(input, error, "a sparse row; save the table with every value");
        take_arff_value(cells, &line, ",%");
        while (sm_span_starts(line, ",")) {
            line = sm_span_from(line, 1);
            take_arff_value(cells, &line, ",%");
        }
        if (!end_row(cells, sm_input_line_number(input), error))
            return false;
    }
    return sm_input_finish(input, error);
}

static bool is_arff(const SmInput *input)
{
    size_t count;
    const SmSpan *head = sm_input_head(input, &count);
    for (size_t i = 0; i < count; i++)
        if (*head[i].text != '%')
            return is_declaration(head[i], "@relation") || is_declaration(head[i], "@attribute");
    return true;
}

SmCells *sm_cells_read(const char *path, const SmProgress *progress, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, progress, error);
    if (!input)
        return NULL;
    g_autoptr(SmCells) cells = g_new0(SmCells, 1);
    cells->source = g_strdup(sm_input_name(input));
    cells->texts = g_ptr_array_new();
    cells->lines = g_array_new(false, false, sizeof(size_t));
    cells->store = g_string_chunk_new(1 << 16);
    if (!(is_arff(input) ? read_arff : read_csv)(input, cells, error))
        return NULL;
    if (cells->lines->len < 2) {
        sm_fail_at(error, cells->source, 0, "the table has no rows below its column names");
        return NULL;
    }
    return g_steal_pointer(&cells);
}

void sm_cells_free(SmCells *cells)
{
    if (!cells)
        return;
    g_free(cells->source);
    g_ptr_array_unref(cells->texts);
    g_array_unref(cells->lines);
    g_string_chunk_free(cells->store);
    g_free(cells);
}
