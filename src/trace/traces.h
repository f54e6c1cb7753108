#ifndef SM_TRACES_H
#define SM_TRACES_H
#include "trace/events.h"

/* An immutable list of traces, in the order read. The alphabet is sorted by name and holds just
 * the events that occur. Made by builder.h. */
typedef struct SmTraces SmTraces;

typedef struct {
    const char *file; /* escaped for display */
    size_t line;      /* from 1; 0 for a trace that comes from no file */
} SmPlace;

/* Which ends of the traces are cuts through a longer run. */
typedef enum {
    SM_PARTIAL_NONE = 0,
    SM_PARTIAL_START = 1,
    SM_PARTIAL_END = 2,
    SM_PARTIAL_BOTH = SM_PARTIAL_START | SM_PARTIAL_END
} SmPartial;

/* Where a trace goes wrong. A position equal to its length means that it ends too early. */
typedef struct {
    size_t trace, position;
} SmBreach;

SmTraces *sm_traces_ref(const SmTraces *traces);
void sm_traces_unref(SmTraces *traces);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTraces, sm_traces_unref)

const SmEvents *sm_traces_events(const SmTraces *traces);
size_t sm_traces_count(const SmTraces *traces); /* with repeats and negative examples */
size_t sm_traces_negative_count(const SmTraces *traces);
size_t sm_traces_total_length(const SmTraces *traces);
size_t sm_traces_occurrences(const SmTraces *traces, SmEvent event);

SmWord sm_traces_word(const SmTraces *traces, size_t trace);
bool sm_traces_is_negative(const SmTraces *traces, size_t trace);
const char *sm_traces_name(const SmTraces *traces, size_t trace); /* its case, or NULL */
/* A position past the end gives the last event's place, or the empty trace's own. */
SmPlace sm_traces_place(const SmTraces *traces, size_t trace, size_t position);

/* Traces with the same events and the same sign, numbered in order of first appearance. */
typedef struct {
    uint32_t first; /* the first trace */
    uint32_t count;
} SmTraceGroup;

size_t sm_traces_group_count(const SmTraces *traces);
SmTraceGroup sm_traces_group(const SmTraces *traces, size_t group);
SmWord sm_traces_group_word(const SmTraces *traces, size_t group);
size_t sm_traces_group_of(const SmTraces *traces, size_t trace);

/* Gives the position at which a word goes wrong, or SIZE_MAX if it does not. */
typedef size_t (*SmWordJudge)(void *data, SmWord word);

/* The positive traces that judge faults, as SmBreach in trace order. It sees each word once. */
GArray *sm_traces_breaches(const SmTraces *traces, SmWordJudge judge, void *data);
#endif
