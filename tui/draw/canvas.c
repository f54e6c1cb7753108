#include "canvas.h"

static const Cell blank = {" ", STYLE_PLAIN};

Canvas *canvas_new(int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    Canvas *canvas = g_malloc(sizeof *canvas + count * sizeof(Cell));
    canvas->width = width;
    canvas->height = height;
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = blank;
    return canvas;
}

char *canvas_text(const Canvas *canvas)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            g_string_append(text, canvas->cells[y * canvas->width + x].text);
        while (text->len && text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}

Area canvas_area(Canvas *canvas)
{
    return (Area){canvas, 0, 0, canvas->width, canvas->height};
}

Area area_take_top(Area *area, int rows)
{
    Area strip = *area;
    strip.height = CLAMP(rows, 0, area->height);
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

Area area_take_bottom(Area *area, int rows)
{
    Area strip = *area;
    *area = area_take_top(&strip, area->height - rows);
    return strip;
}

Area area_take_left(Area *area, int columns)
{
    Area strip = *area;
    strip.width = CLAMP(columns, 0, area->width);
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

Area area_take_right(Area *area, int columns)
{
    Area strip = *area;
    *area = area_take_left(&strip, area->width - columns);
    return strip;
}

bool area_contains(Area area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

static Cell *cell_at(Area area, int x, int y)
{
    return &area.canvas->cells[(area.y + y) * area.canvas->width + area.x + x];
}

/* Half of a wide character cannot stay when the other half is overwritten. */
static void set_cell(Area area, int x, int y, Style style, const char *text, int width)
{
    if (x < 0 || x + width > area.width)
        return;
    Cell *cell = cell_at(area, x, y);
    if (!*cell->text)
        cell[-1] = blank;
    if (area.x + x + width < area.canvas->width && !*cell[width].text)
        cell[width] = blank;
    g_strlcpy(cell->text, text, sizeof cell->text);
    cell->style = (guint8)style;
    if (width == 2)
        cell[1] = (Cell){"", (guint8)style};
}

static void add_mark(Area area, int x, int y, const char *mark)
{
    if (x < 0 || x >= area.width)
        return;
    Cell *cell = cell_at(area, x, y);
    cell -= !*cell->text;
    if (strlen(cell->text) + strlen(mark) < sizeof cell->text)
        g_strlcat(cell->text, mark, sizeof cell->text);
}

int area_put(Area area, int x, int y, Style style, const char *text)
{
    if (y < 0 || y >= area.height)
        return x;
    while (*text && x <= area.width) {
        const Glyph glyph = glyph_next(&text);
        if (glyph.width == 0)
            add_mark(area, x - 1, y, glyph.text);
        else if (g_ascii_isprint(*glyph.text))
            for (int i = 0; i < glyph.width; i++)
                set_cell(area, x + i, y, style, (char[]){glyph.text[i], 0}, 1);
        else
            set_cell(area, x, y, style, glyph.text, glyph.width);
        x += glyph.width;
    }
    return x;
}

#define FORMAT_INTO(text, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                 \
    va_end(arguments)

int area_print(Area area, int x, int y, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    g_autofree char *fitting = text_shorten(text, area.width - x);
    return area_put(area, x, y, style, fitting);
}

void area_fill(Area area, Style style, const char *character)
{
    const Glyph glyph = glyph_next(&character);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            set_cell(area, x, y, style, glyph.text, 1);
}

void area_say(Area *area, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    g_autoptr(GPtrArray) lines = text_wrap(text, area->width);
    for (size_t i = 0; i < lines->len && area->height > 0; i++) {
        const bool is_cut = area->height == 1 && i + 1 < lines->len;
        area_line(area, style, "%s%s", (char *)lines->pdata[i], is_cut ? " …" : "");
    }
}

void area_say_within(Area *area, int rows, Style style, const char *text)
{
    Area part = *area;
    part.height = MIN(part.height, rows);
    area_say(&part, style, "%s", text);
    area_take_top(area, part.y - area->y);
}

void area_line(Area *area, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    area_print(area_take_top(area, 1), 0, 0, style, "%s", text);
}

void area_heading(Area *area, const char *format, ...)
{
    FORMAT_INTO(title, format);
    const Area row = area_take_top(area, 1);
    area_fill(row, STYLE_FAINT, "─");
    if (*title)
        area_print(row, 1, 0, STYLE_BOLD, " %s ", title);
}

void area_divider(Area *area)
{
    area_take_left(area, 1);
    area_fill(area_take_left(area, 1), STYLE_FAINT, "│");
    area_take_left(area, 1);
}

Area area_box(Area area, const char *title)
{
    area_fill(area, STYLE_PLAIN, " ");
    Area left = area_take_left(&area, 1), right = area_take_right(&area, 1);
    area_fill(left, STYLE_FAINT, "│");
    area_fill(right, STYLE_FAINT, "│");
    area_put(left, 0, 0, STYLE_FAINT, "┌");
    area_put(right, 0, 0, STYLE_FAINT, "┐");
    area_put(left, 0, left.height - 1, STYLE_FAINT, "└");
    area_put(right, 0, right.height - 1, STYLE_FAINT, "┘");
    area_heading(&area, "%s", title);
    area_fill(area_take_bottom(&area, 1), STYLE_FAINT, "─");
    area_take_left(&area, 1);
    area_take_right(&area, 1);
    return area;
}
