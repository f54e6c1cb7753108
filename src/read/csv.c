#include "read/csv.h"
#include "base/limits.h"
#include <csv.h>

enum { MAX_COLUMNS = 100000, SAMPLE_LINES = 100, MAX_TITLE_ROWS = 20 };

struct SmCsv {
    SmInput *input;
    struct csv_parser parser;
    char delimiter;
    char *text; /* the row's cells, end to end */
    size_t text_length, text_room;
    SmSpan *cells;
    size_t count, filled;
    bool row_ended;
    GError *failure;
};

typedef struct {
    size_t cells, filled;
} Width;

static Width width_of(SmSpan line, char delimiter)
{
    Width width = {1, 0};
    bool quoted = false, filled = false;
    for (size_t i = 0; i < line.length; i++) {
        quoted ^= line.text[i] == '"';
        if (line.text[i] == delimiter && !quoted) {
            width.cells++;
            filled = false;
        } else if (!filled && line.text[i] != '"' && line.text[i] != ' ') {
            width.filled++;
            filled = true;
        }
    }
    return width;
}

/* How the first lines split. */
typedef struct {
    size_t lines, split; /* those looked at, and those with several cells */
    size_t cells, even;  /* the commonest number of cells above one, and the lines that have it */
    size_t filled;       /* the most cells that one of those fills */
} Shape;

static Shape shape_of(const SmInput *input, char delimiter)
{
    Shape shape = {0};
    const SmSpan *head = sm_input_head(input, &shape.lines);
    shape.lines = MIN(shape.lines, SAMPLE_LINES);
    Width widths[SAMPLE_LINES];
    for (size_t i = 0; i < shape.lines; i++) {
        widths[i] = width_of(head[i], delimiter);
        shape.split += widths[i].cells > 1;
    }
    for (size_t i = 0; i < shape.lines; i++) {
        size_t even = 0;
        for (size_t j = 0; j < shape.lines; j++)
            even += widths[j].cells == widths[i].cells;
        if (widths[i].cells > 1 && even > shape.even)
            shape = (Shape){shape.lines, shape.split, widths[i].cells, even, 0};
        if (widths[i].cells == shape.cells)
            shape.filled = MAX(shape.filled, widths[i].filled);
    }
    return shape;
}

char sm_csv_delimiter(const SmInput *input)
{
    char best = 0;
    size_t most = 0;
    /* Ties go to the earlier one: commas also occur inside the cells of the others. */
    for (const char *delimiter = "\t;,|"; *delimiter; delimiter++) {
        const Shape shape = shape_of(input, *delimiter);
        if (2 * shape.split >= shape.lines && shape.split + shape.even > most) {
            most = shape.split + shape.even;
            best = *delimiter;
        }
    }
    return best;
}

bool sm_csv_is_even(const SmInput *input)
{
    const char delimiter = sm_csv_delimiter(input);
    const Shape shape = shape_of(input, delimiter);
    return delimiter && shape.lines > 1 && 10 * shape.even >= 9 * shape.lines;
}

SmCsv *sm_csv_new(SmInput *input)
{
    SmCsv *csv = g_new0(SmCsv, 1);
    csv->input = input;
    csv->delimiter = sm_csv_delimiter(input);
    if (!csv->delimiter)
        csv->delimiter = ',';
    csv->cells = g_new(SmSpan, MAX_COLUMNS);
    csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&csv->parser, (unsigned char)csv->delimiter);
    csv_set_blk_size(&csv->parser, SM_MAX_WORD_BYTES);
    return csv;
}

void sm_csv_free(SmCsv *csv)
{
    if (!csv)
        return;
    csv_free(&csv->parser);
    g_clear_error(&csv->failure);
    g_free(csv->cells);
    g_free(csv->text);
    g_free(csv);
}

static void take_cell(void *bytes, size_t length, void *data)
{
    SmCsv *csv = data;
    if (csv->count++ >= MAX_COLUMNS)
        return;
    if (csv->text_length + length >= csv->text_room) {
        csv->text_room = 2 * (csv->text_length + length + 1);
        csv->text = g_realloc(csv->text, csv->text_room);
    }
    const SmSpan cell = sm_span_trim((SmSpan){bytes, length});
    memcpy(csv->text + csv->text_length, cell.text, cell.length);
    csv->text_length += cell.length;
    csv->text[csv->text_length++] = '\0';
    csv->cells[csv->count - 1].length = cell.length;
    csv->filled += cell.length > 0;
}

static void end_row(G_GNUC_UNUSED int terminator, void *data)
{
    ((SmCsv *)data)->row_ended = true;
}

/* Tab-separated files, above all, leave quotes bare in the middle of a cell. */
static bool has_only_bare_quotes(SmSpan line, char delimiter)
{
    if (!memchr(line.text, '"', line.length))
        return false;
    while (line.length)
        if (sm_span_starts(sm_span_trim(sm_span_until(&line, delimiter)), "\""))
            return false;
    return true;
}

static bool parse(SmCsv *csv, SmSpan bytes)
{
    if (csv_parse(&csv->parser, bytes.text, bytes.length, take_cell, end_row, csv) != bytes.length)
        return sm_input_fail(csv->input, &csv->failure,
                             "a double quote is out of place; inside quotes, write it twice");
    return csv->count <= MAX_COLUMNS ||
           sm_input_refuse(csv->input, &csv->failure, MAX_COLUMNS, "columns");
}

/* Feeds lines until a row ends, because a quoted cell may span several. */
static bool read_row(SmCsv *csv, size_t *first_line)
{
    SmSpan line;
    csv->count = csv->filled = csv->text_length = 0;
    if (csv->failure || !sm_input_line(csv->input, &line))
        return false;
    *first_line = sm_input_line_number(csv->input);
    if (!sm_span_trim(line).length)
        return true;
    csv_set_quote(&csv->parser, has_only_bare_quotes(line, csv->delimiter) ? '\0' : '"');
    for (size_t bytes = line.length; bytes <= SM_MAX_LINE_BYTES; bytes += line.length + 1) {
        if (!parse(csv, line))
            return false;
        csv->row_ended = false;
        if (!parse(csv, sm_span("\n")))
            return false;
        if (csv->row_ended)
            return true;
        if (!sm_input_line(csv->input, &line))
            return !sm_input_was_stopped(csv->input) &&
                   sm_input_finish(csv->input, &csv->failure) &&
                   sm_fail_at(&csv->failure, sm_input_name(csv->input), *first_line,
                              "a double quote is never closed; is the file truncated?");
    }
    return sm_input_refuse(csv->input, &csv->failure, SM_MAX_LINE_BYTES >> 20,
                           "MiB in one row; is a double quote never closed?");
}

bool sm_csv_row(SmCsv *csv, SmRow *row)
{
    do {
        sm_input_skip_blank_lines(csv->input);
        if (!read_row(csv, &row->line))
            return false;
    } while (!csv->filled);
    const char *text = csv->text;
    for (size_t i = 0; i < csv->count; i++) {
        csv->cells[i].text = text;
        text += csv->cells[i].length + 1;
    }
    row->cells = csv->cells;
    row->count = csv->count;
    row->filled = csv->filled;
    return true;
}

bool sm_csv_is_title(const SmCsv *csv)
{
    return 2 * csv->filled <= shape_of(csv->input, csv->delimiter).filled;
}

bool sm_csv_header(SmCsv *csv, SmRow *row)
{
    for (size_t titles = 0; sm_csv_row(csv, row); titles++)
        if (!sm_csv_is_title(csv) || titles == MAX_TITLE_ROWS)
            return true;
    return false;
}

bool sm_csv_finish(const SmCsv *csv, GError **error)
{
    if (!csv->failure)
        return sm_input_finish(csv->input, error);
    g_propagate_error(error, g_error_copy(csv->failure));
    return false;
}

void sm_csv_append_text(GString *out, const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    g_autoptr(GString) cell = g_string_new(first && strchr("=+-@", first) ? "'" : "");
    g_string_append(cell, text);
    if (g_string_replace(cell, "\"", "\"\"", 0) || strpbrk(text, ",;\t\r\n"))
        g_string_append_printf(out, "\"%s\"", cell->str);
    else
        g_string_append(out, cell->str);
}
