#ifndef SM_TRACE_BUILDER_H
#define SM_TRACE_BUILDER_H
#include "trace/traces.h"

/* The one way to make traces. Events of different traces may arrive interleaved. */
typedef struct SmTraceBuilder SmTraceBuilder;

#define SM_NO_TRACE SIZE_MAX
#define SM_NO_TIME INT64_MIN

SmTraceBuilder *sm_trace_builder_new(void);
void sm_trace_builder_free(SmTraceBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTraceBuilder, sm_trace_builder_free)

/* Names the file of all lines that follow. Cases of earlier files stay open. */
void sm_trace_builder_set_file(SmTraceBuilder *builder, const char *file);

/* Starts a trace, which is kept even if it stays empty. SM_NO_TRACE past the limit. */
size_t sm_trace_builder_open(SmTraceBuilder *builder, size_t line, bool negative, GError **error);

/* The open trace of this case, started as above if there is none. */
size_t sm_trace_builder_case(SmTraceBuilder *builder, const char *name, size_t length, size_t line,
                             bool negative, GError **error);

/* From here on, a case that was seen before starts a new trace. */
void sm_trace_builder_close_cases(SmTraceBuilder *builder);

/* Appends an event. time is in nanoseconds, or SM_NO_TIME to stay behind the trace's previous
 * event. Errors name the file and the line. */
bool sm_trace_builder_add(SmTraceBuilder *builder, size_t trace, const char *name, size_t length,
                          size_t line, int64_t time, GError **error);

/* What a copy changes. A NULL member changes nothing. */
typedef struct {
    const char *const *names; /* for each event: its new name, or NULL to hide it */
    const bool *keep;         /* for each trace */
    bool as_negative;
} SmTraceCopy;

/* Appends finished traces, with their places and case names. */
bool sm_trace_builder_copy(SmTraceBuilder *builder, const SmTraces *traces, SmTraceCopy how,
                           GError **error);

/* Sorts each trace by time, stably; then cuts it wherever more than gap nanoseconds pass (0:
 * never). *reordered, if given, counts the traces that sorting changed. Afterwards the builder
 * can only be freed. */
SmTraces *sm_trace_builder_finish(SmTraceBuilder *builder, int64_t gap, size_t *reordered);
#endif
