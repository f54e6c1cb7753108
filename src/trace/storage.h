#ifndef SM_TRACE_STORAGE_H
#define SM_TRACE_STORAGE_H
#include "trace/traces.h"

/* The layout that builder.c writes and traces.c reads. Private to them. */

typedef struct {
    uint32_t file, line;
} SmOrigin;

typedef struct {
    const char *name;
    uint32_t start, length;
    SmOrigin origin;
    uint32_t group;
    bool negative;
} SmTraceEntry;

struct SmTraces {
    SmEvents *events;
    GStringChunk *texts; /* owns the names of files and cases */
    GPtrArray *files;
    GArray *entries;   /* of SmTraceEntry */
    SmEvent *sequence; /* all traces, end to end */
    SmOrigin *origins; /* beside sequence */
    size_t total_length, negative_count;
    size_t *occurrences;
    GArray *groups; /* of SmTraceGroup */
};

/* Fills in the counts and the groups of otherwise complete traces. */
void sm_traces_index(SmTraces *traces);
#endif
