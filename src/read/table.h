#ifndef SM_TABLE_H
#define SM_TABLE_H
#include "read/columns.h"

/* Turns rows with named columns into events: it filters, labels, groups and times them. Every
 * format whose records have fields goes through here, so the options mean the same in all. */
typedef struct SmTable SmTable;

/* Takes over header, an array that owns its names. */
SmTable *sm_table_new(SmReader *reader, GPtrArray *header, const SmConventions *conventions,
                      GError **error);
void sm_table_free(SmTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTable, sm_table_free)

/* Only the columns in `used` are read from a row, so a reader need fill in no others. */
size_t sm_table_used_count(const SmTable *table);
const char *sm_table_used_name(const SmTable *table, size_t used);
size_t sm_table_used_column(const SmTable *table, size_t used);

/* Sets a cell of the next row. The text must last until the row is added. */
void sm_table_set(SmTable *table, size_t used, SmSpan text);

/* A row that lacks its event or its trace is skipped and counted. */
bool sm_table_add_row(SmTable *table, size_t line, GError **error);

/* Ends all traces: later rows start new ones. */
void sm_table_break(SmTable *table);

/* From here on, rows without a trace column go to a new trace of this name, which may be empty. */
void sm_table_start(SmTable *table, SmSpan name);

/* Call it after the last row. */
bool sm_table_finish(SmTable *table, GError **error);

/* A header, from names between spaces. */
GPtrArray *sm_header_new(const char *names);

/* Adds a name that is not yet there, unless there are very many. */
void sm_header_add(GPtrArray *header, const char *name);
#endif
