#ifndef SM_COLUMNS_H
#define SM_COLUMNS_H
#include "read/reader.h"

/* What a format says about its columns. */
typedef struct {
    /* For each role the usual names, best first, between spaces; NULL for none. */
    const char *usual[SM_ROLE_COUNT];
    bool needs_trace; /* without such a column the file is not simply one trace */
    bool keeps_order; /* the usual time column is used only for --split-gap */
    bool is_open;     /* rows may have columns that the header lacks */
} SmConventions;

extern const SmConventions sm_event_log_conventions;

/* One --where. */
typedef struct {
    size_t column;
    SmSpan value;
    bool excludes;
} SmCondition;

/* Which columns the options and the conventions pick. */
typedef struct {
    GPtrArray *names; /* the header, then what the options add to an open one */
    size_t listed;    /* the header's length */
    size_t of_role[SM_ROLE_COUNT];
    GArray *conditions; /* of SmCondition, sorted by column */
    GArray *used;       /* of size_t: each column that matters, once */
} SmColumns;

/* Takes over header, an array that owns its names. Even after a failure, clear the columns. */
bool sm_columns_choose(SmColumns *columns, SmReader *reader, GPtrArray *header,
                       const SmConventions *conventions, GError **error);
void sm_columns_clear(SmColumns *columns);

/* Whether a header's cell is one of the names between spaces. Letter case, spaces, hyphens and
 * underscores do not matter. */
bool sm_column_is_among(SmSpan cell, const char *names);

/* Whether a row, with a cell for each name, meets the conditions. */
bool sm_columns_admit(const SmColumns *columns, const SmSpan *cells);

/* An SM_ERROR_USAGE: the problem, then the file's columns. */
bool sm_columns_fail(const SmColumns *columns, const SmReader *reader, GError **error,
                     const char *format, ...) G_GNUC_PRINTF(4, 5);
#endif
