#ifndef SM_READ_H
#define SM_READ_H
#include "base/progress.h"
#include "trace/traces.h"

/* How to take 01/02/2024. By default the file's other dates must tell, where it matters. */
typedef enum { SM_DATES_AUTO, SM_DATES_DAY_FIRST, SM_DATES_MONTH_FIRST } SmDateOrder;

/* What a time that is a bare number counts. By default the first one's size tells. */
typedef enum { SM_UNIT_AUTO, SM_UNIT_S, SM_UNIT_MS, SM_UNIT_US, SM_UNIT_NS } SmTimeUnit;

/* All zeros is the default: recognise the format and the columns. */
typedef struct {
    const char *format;
    const char *trace_column, *event_column, *time_column; /* "none" does without */
    const char *label_column;                              /* readable names for event codes */
    const char *pattern, *separator;
    const char *const *where; /* "COLUMN=VALUE" or "COLUMN!=VALUE"; NULL-terminated, or NULL */
    const char *split_gap;    /* a duration, such as "30m" */
    SmDateOrder date_order;
    SmTimeUnit time_unit;
    bool outcomes; /* add to a call how it ended: "open:ENOENT" */
} SmReadOptions;

/* What was read, beside the traces themselves. */
typedef struct {
    SmTraces *traces;
    const char *format; /* static; "mixed" if the files differ */
    size_t skipped_lines;
    size_t filtered_events; /* left out by `where` */
    size_t reordered_traces;
    GPtrArray *notes; /* of char *: escaped sentences on all this, which the user should see */
} SmReading;

void sm_reading_free(SmReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmReading, sm_reading_free)

/* Reads the files (NULL-terminated; "-" is standard input) into one list of traces, which is
 * never empty. SM_ERROR_USAGE means that other options may help: a format, a column, a pattern. */
SmReading *sm_read(const char *const *paths, const SmReadOptions *options,
                   const SmProgress *progress, GError **error);
#endif
