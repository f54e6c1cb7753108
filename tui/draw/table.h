#ifndef TABLE_H
#define TABLE_H
#include "canvas.h"

typedef enum {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PAGE_UP,
    MOVE_PAGE_DOWN,
    MOVE_FIRST,
    MOVE_LAST
} Motion;

/* What a table remembers between frames. All zeros is the top. */
typedef struct {
    size_t row, top;
    int shift;      /* columns that the flexible column is scrolled to the left */
    int most_shift; /* that the rows last drawn had use for */
    Area rows;      /* where they were last drawn, for paging and the mouse */
} Cursor;

typedef struct {
    const char *title;
    int width;  /* 0 shares what the others leave */
    bool right; /* aligned to the right, as numbers are */
    int needs;  /* left out if the table is narrower than this */
} Column;

/* A row's cells, from the left. */
typedef struct Row Row;
void row_add(Row *row, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void row_add_count(Row *row, Style style, size_t count);   /* "4,000" */
void row_add_percent(Row *row, Style style, double share); /* "94.1"; "-" for NAN */

/* Rows are asked for only when they are seen, so there may be millions. A list is a table of one
 * column without a title. */
typedef struct {
    Cursor *cursor;
    const Column *columns; /* ends with a NULL title; if all are "", there is no heading */
    size_t count;
    void (*fill)(const void *data, size_t index, Row *row);
    const void *data;
    /* For searching rows whose cells are cut short. NULL searches the cells. */
    bool (*matches)(const void *data, size_t index, const char *text);
    bool unfocused; /* the cursor is not shown */
} Table;

/* Also brings the cursor's row within the count. */
void table_draw(const Table *table, Area area);
void table_move(const Table *table, Motion motion);

/* Puts the cursor on the row at these canvas coordinates, if there is one. */
bool table_click(const Table *table, int x, int y);

/* Moves to the next row, or the previous, that holds text; wraps around. */
bool table_search(const Table *table, const char *text, bool backwards);

/* Ignores case unless part has a capital. */
bool text_matches(const char *text, const char *part);
#endif
