#ifndef CANVAS_H
#define CANVAS_H
#include "glyphs.h"

/* A colour, or-ed with any emphasis. Colour never carries a meaning alone. */
typedef unsigned Style;
enum {
    STYLE_PLAIN,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_FAINT,
    STYLE_SERIES, /* the first of SERIES_COLOURS that tell clusters or curves apart */
    SERIES_COLOURS = 6,
    STYLE_COLOUR_MASK = 15,
    STYLE_BOLD = 16,
    STYLE_REVERSE = 32,
    STYLE_UNDERLINE = 64,
    STYLE_TITLE = STYLE_ACCENT | STYLE_BOLD
};

static inline Style style_of_series(size_t index)
{
    return STYLE_SERIES + (Style)(index % SERIES_COLOURS);
}

typedef struct {
    char text[15]; /* a character with its marks; empty for the right half of a wide one */
    guint8 style;
} Cell;

/* A screenful of cells. It knows nothing of curses, so it can be printed or tested too. */
typedef struct {
    int width, height;
    Cell cells[]; /* row by row */
} Canvas;

Canvas *canvas_new(int width, int height); /* blank; free with g_free() */

/* Its lines without styles or trailing spaces. Free with g_free(). */
char *canvas_text(const Canvas *canvas);

/* A rectangle of a canvas. Coordinates are relative to it, and whatever falls outside is cut
 * off, so drawing is safe at any size, even 0 by 0. */
typedef struct {
    Canvas *canvas;
    int x, y, width, height;
} Area;

Area canvas_area(Canvas *canvas);

/* Each cuts a strip off *area, as much of it as there is, and returns the strip. */
Area area_take_top(Area *area, int rows);
Area area_take_bottom(Area *area, int rows);
Area area_take_left(Area *area, int columns);
Area area_take_right(Area *area, int columns);

/* Whether it holds a cell given in the canvas's coordinates, as the mouse's are. */
bool area_contains(Area area, int x, int y);

/* These return the column after the text. */
int area_put(Area area, int x, int y, Style style, const char *text);
/* Ends in an ellipsis if it does not fit. */
int area_print(Area area, int x, int y, Style style, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Fills with a character, which must be one column wide. */
void area_fill(Area area, Style style, const char *character);

/* Wraps text at the top of *area, and cuts off the rows that it took. */
void area_say(Area *area, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Likewise, on at most so many rows. */
void area_say_within(Area *area, int rows, Style style, const char *text);
/* Likewise, but on one row, with an ellipsis if need be. */
void area_line(Area *area, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Likewise, a rule across the area with a title in it. */
void area_heading(Area *area, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Draws a vertical rule at the left, and cuts it off with a space on either side. */
void area_divider(Area *area);

/* Clears the area, frames it and returns the inside. */
Area area_box(Area area, const char *title);
#endif
