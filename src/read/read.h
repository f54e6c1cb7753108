#ifndef SM_READ_H
#define SM_READ_H
#include "base/progress.h"
#include "trace/traces.h"

/* All zeros is the default: recognise the format and the columns. */
typedef struct {
    const char *format;
    const char *trace_column, *event_column, *time_column;
    const char *pattern, *separator;
} SmReadOptions;

/* What was read, beside the traces themselves. */
typedef struct {
    SmTraces *traces;
    const char *format; /* static; "mixed" if the files differ */
    size_t skipped_lines;
    size_t reordered_traces;
} SmReading;

void sm_reading_free(SmReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmReading, sm_reading_free)

/* Reads the files (NULL-terminated; "-" is standard input) into one list of traces. */
SmReading *sm_read(const char *const *paths, const SmReadOptions *options,
                   const SmProgress *progress, GError **error);
#endif
