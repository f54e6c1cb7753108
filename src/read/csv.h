#ifndef SM_CSV_H
#define SM_CSV_H
#include "read/input.h"

/* The rows of a table whose cells stand between commas, semicolons, tabs or bars, quoted as in
 * RFC 4180. Spaces around a cell are dropped, and empty rows are passed over. */
typedef struct SmCsv SmCsv;

/* Valid until the next row is read. */
typedef struct {
    const SmSpan *cells;  /* each with a NUL after it */
    size_t count, filled; /* all cells, and those that are not empty */
    size_t line;          /* where it starts */
} SmRow;

/* The delimiter that splits the first lines most evenly, or 0 if none splits most of them. */
char sm_csv_delimiter(const SmInput *input);

/* Whether it splits nearly all of them alike, and there are several. */
bool sm_csv_is_even(const SmInput *input);

/* Borrows the input. */
SmCsv *sm_csv_new(SmInput *input);
void sm_csv_free(SmCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmCsv, sm_csv_free)

/* Whether the last row read fills no more than half as many cells as the first rows can. */
bool sm_csv_is_title(const SmCsv *csv);

/* The first row that is no title. */
bool sm_csv_header(SmCsv *csv, SmRow *row);

/* Both return false at the end, and on a failure, which sm_csv_finish() then reports. */
bool sm_csv_row(SmCsv *csv, SmRow *row);
bool sm_csv_finish(const SmCsv *csv, GError **error);

/* Appends a cell of text, quoted if need be, and with an apostrophe before it if a spreadsheet
 * would take it for a formula. Not for numbers. */
void sm_csv_append_text(GString *out, const char *text);
#endif
