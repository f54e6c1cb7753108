#ifndef GLYPHS_H
#define GLYPHS_H
#include <glib.h>
#include <stdbool.h>

/* Everything is drawn as UTF-8. In ASCII mode, lines, arrows and blocks turn into look-alikes
 * and any other character into \uXXXX, so drawing code need not know which mode it is in. */

/* Like the locale, the mode belongs to the process. It is always on outside a UTF-8 locale. */
void glyphs_use_ascii(bool ascii);
bool glyphs_are_ascii(void);

/* What stands on the screen for one character. */
typedef struct {
    char text[12];
    int width; /* in columns; 0 for a combining mark */
} Glyph;

/* Reads a character and advances *text, which must not be at its end. Control characters and
 * invalid bytes come back as visible escapes. */
Glyph glyph_next(const char **text);

int text_width(const char *text);

/* A copy of at most width columns, which ends in an ellipsis if it was cut. */
char *text_shorten(const char *text, int width);

/* The same, but cut in the middle: the end of a class's name or of a place tells the most. */
char *text_squeeze(const char *text, int width);

/* The lines of a text, broken at newlines and, past width, at spaces. */
GPtrArray *text_wrap(const char *text, int width);

typedef enum { LINK_UP = 1, LINK_RIGHT = 2, LINK_DOWN = 4, LINK_LEFT = 8 } Link;

/* The line character that joins a set of Links. */
const char *glyph_of_links(unsigned links);

/* A block that fills 0 to 8 eighths of a cell from below. */
const char *glyph_of_eighths(int eighths);
#endif
