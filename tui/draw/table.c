#include "table.h"
#include "base/text.h"
#include <math.h>

enum { MAX_COLUMNS = 24, GUTTER = 2, SHIFT_STEP = 16 };

struct Row {
    size_t count;
    char *texts[MAX_COLUMNS];
    Style styles[MAX_COLUMNS];
};

static void row_clear(Row *row)
{
    while (row->count)
        g_free(row->texts[--row->count]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

void row_add(Row *row, Style style, const char *format, ...)
{
    if (row->count == MAX_COLUMNS)
        return;
    va_list arguments;
    va_start(arguments, format);
    row->styles[row->count] = style;
    row->texts[row->count++] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void row_add_count(Row *row, Style style, size_t count)
{
    g_autofree char *text = sm_text_count(count, "");
    row_add(row, style, "%s", text);
}

void row_add_percent(Row *row, Style style, double share)
{
    if (isnan(share))
        row_add(row, style, "-");
    else
        row_add(row, style, "%.1f", 100 * share);
}

static int flexible_width(const Column *columns, int total)
{
    int left = total - GUTTER + 1, flexible = 0;
    for (const Column *column = columns; column->title; column++) {
        if (column->needs <= total) {
            left -= column->width + 1 + (column->right && !column[1].right && column[1].title);
            flexible += column->width == 0;
        }
    }
    return MAX(left / MAX(flexible, 1), 4);
}

/* A cell shifts only until its end is in sight. Returns the most columns that one would need. */
static int draw_row(const Column *columns, const Row *row, Area area, int shift, bool selected)
{
    const int total = area.width, flexible = flexible_width(columns, total);
    int hidden = 0;
    if (selected) {
        area_fill(area, STYLE_REVERSE, " ");
        area_put(area, 0, 0, STYLE_REVERSE, "▶");
    }
    area_take_left(&area, GUTTER);
    for (size_t i = 0; i < row->count && columns[i].title; i++) {
        const Column *column = &columns[i];
        if (column->needs > total)
            continue;
        const Area cell = area_take_left(&area, column->width ? column->width : flexible);
        const int spare = cell.width - text_width(row->texts[i]);
        const int x = column->right ? MAX(spare, 0) : column->width ? 0 : CLAMP(spare, -shift, 0);
        const Style style =
            selected ? STYLE_REVERSE | (row->styles[i] & STYLE_BOLD) : row->styles[i];
        area_print(cell, x, 0, style, "%s", row->texts[i]);
        if (x < 0)
            area_put(cell, 0, 0, style, "…");
        hidden = MAX(hidden, column->width ? 0 : -spare);
        area_take_left(&area, 1 + (column->right && !column[1].right));
    }
    return hidden;
}

static void draw_titles(const Column *columns, Area *area)
{
    g_auto(Row) titles = {0};
    bool any = false;
    for (const Column *column = columns; column->title; column++) {
        row_add(&titles, STYLE_FAINT | STYLE_UNDERLINE, "%s", column->title);
        any |= *column->title != '\0';
    }
    if (any)
        draw_row(columns, &titles, area_take_top(area, 1), 0, false);
}

static void draw_scroll_bar(Area bar, size_t top, size_t count)
{
    const size_t height = (size_t)bar.height, thumb = MAX(height * height / count, 1);
    area_fill(bar, STYLE_FAINT, "│");
    area_take_top(&bar, (int)((height - thumb) * top / (count - height)));
    area_fill(area_take_top(&bar, (int)thumb), STYLE_FAINT, "█");
}

void table_draw(const Table *table, Area area)
{
    Cursor *cursor = table->cursor;
    const Area bar = area_take_right(&area, 1);
    area_take_right(&area, 1);
    draw_titles(table->columns, &area);
    const size_t height = (size_t)MAX(area.height, 1);
    cursor->rows = area;
    cursor->row = MIN(cursor->row, MAX(table->count, 1) - 1);
    if (cursor->row + 1 < cursor->top || cursor->row > cursor->top + height)
        cursor->top = MAX(cursor->row, height / 2) - height / 2;
    cursor->top = MIN(cursor->top, MIN(cursor->row, MAX(table->count, height) - height));
    if (cursor->row >= cursor->top + height)
        cursor->top = cursor->row - height + 1;
    if (table->count > height)
        draw_scroll_bar((Area){bar.canvas, bar.x, area.y, bar.width, area.height}, cursor->top,
                        table->count);
    cursor->most_shift = 0;
    for (size_t index = cursor->top; index < table->count && area.height > 0; index++) {
        g_auto(Row) row = {0};
        table->fill(table->data, index, &row);
        const int hidden = draw_row(table->columns, &row, area_take_top(&area, 1), cursor->shift,
                                    index == cursor->row && !table->unfocused);
        cursor->most_shift = MAX(cursor->most_shift, hidden);
    }
    cursor->shift = MIN(cursor->shift, cursor->most_shift);
}

void table_move(const Table *table, Motion motion)
{
    Cursor *cursor = table->cursor;
    const size_t page = (size_t)MAX(cursor->rows.height - 1, 1);
    const size_t rows = motion == MOVE_PAGE_UP || motion == MOVE_PAGE_DOWN ? page : 1;
    switch (motion) {
    case MOVE_UP:
    case MOVE_PAGE_UP:
        cursor->row -= MIN(cursor->row, rows);
        break;
    case MOVE_DOWN:
    case MOVE_PAGE_DOWN:
        cursor->row += rows;
        break;
    case MOVE_LEFT:
        cursor->shift = MAX(cursor->shift - SHIFT_STEP, 0);
        break;
    case MOVE_RIGHT:
        cursor->shift = MIN(cursor->shift + SHIFT_STEP, cursor->most_shift);
        break;
    case MOVE_FIRST:
        cursor->row = 0;
        cursor->shift = 0;
        break;
    case MOVE_LAST:
        cursor->row = table->count;
        break;
    }
    cursor->row = MIN(cursor->row, MAX(table->count, 1) - 1);
}

bool table_click(const Table *table, int x, int y)
{
    Cursor *cursor = table->cursor;
    const size_t row = cursor->top + (size_t)(y - cursor->rows.y);
    if (!area_contains(cursor->rows, x, y) || row >= table->count)
        return false;
    cursor->row = row;
    return true;
}

bool text_matches(const char *text, const char *part)
{
    for (const char *c = part; *c; c++)
        if (g_ascii_isupper(*c))
            return strstr(text, part) != NULL;
    return strcasestr(text, part) != NULL;
}

static bool row_matches(const Table *table, size_t index, const char *text)
{
    if (table->matches)
        return table->matches(table->data, index, text);
    g_auto(Row) row = {0};
    table->fill(table->data, index, &row);
    for (size_t i = 0; i < row.count; i++)
        if (text_matches(row.texts[i], text))
            return true;
    return false;
}

bool table_search(const Table *table, const char *text, bool backwards)
{
    for (size_t step = 1; step <= table->count; step++) {
        const size_t offset = backwards ? table->count - step : step;
        const size_t index = (table->cursor->row + offset) % table->count;
        if (row_matches(table, index, text)) {
            table->cursor->row = index;
            return true;
        }
    }
    return false;
}
