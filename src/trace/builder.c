#include "trace/builder.h"
#include "base/limits.h"
#include "base/numeric.h"
#include "base/text.h"
#include "trace/storage.h"

typedef struct {
    uint32_t trace;
    SmOrigin origin;
    SmEvent event;
} Record;

struct SmTraceBuilder {
    SmEvents *events; /* in order of appearance */
    GStringChunk *texts;
    GPtrArray *files;
    uint32_t file;
    GHashTable *cases; /* name to trace */
    GString *key;
    GArray *entries;
    Record *records; /* in order of arrival */
    int64_t *times;  /* beside records; NULL until one has a time */
    size_t count, capacity;
};

SmTraceBuilder *sm_trace_builder_new(void)
{
    SmTraceBuilder *builder = g_new0(SmTraceBuilder, 1);
    builder->events = sm_events_new();
    builder->texts = g_string_chunk_new(4096);
    builder->files = g_ptr_array_new();
    builder->cases = g_hash_table_new(g_str_hash, g_str_equal);
    builder->key = g_string_new(NULL);
    builder->entries = g_array_new(false, false, sizeof(SmTraceEntry));
    sm_trace_builder_set_file(builder, "(no file)");
    return builder;
}

void sm_trace_builder_free(SmTraceBuilder *builder)
{
    sm_events_unref(builder->events);
    g_clear_pointer(&builder->texts, g_string_chunk_free);
    g_ptr_array_unref(builder->files);
    g_hash_table_unref(builder->cases);
    g_string_free(builder->key, true);
    g_array_unref(builder->entries);
    g_free(builder->records);
    g_free(builder->times);
    g_free(builder);
}

void sm_trace_builder_set_file(SmTraceBuilder *builder, const char *file)
{
    g_autofree char *name = sm_text_escape(file, strlen(file));
    builder->file = builder->files->len;
    g_ptr_array_add(builder->files, g_string_chunk_insert(builder->texts, name));
}

static SmOrigin origin_at(const SmTraceBuilder *builder, size_t line)
{
    return (SmOrigin){builder->file, (uint32_t)MIN(line, UINT32_MAX)};
}

static bool name_place(const SmTraceBuilder *builder, SmOrigin origin, GError **error)
{
    g_prefix_error(error, "%s:%u: ", (char *)builder->files->pdata[origin.file], origin.line);
    return false;
}

static bool refuse_more(const SmTraceBuilder *builder, SmOrigin origin, const char *what,
                        GError **error)
{
    sm_fail(error, SM_ERROR_LIMIT, "more than 20 million %s; use a part of the input", what);
    return name_place(builder, origin, error);
}

static size_t open_trace(SmTraceBuilder *builder, SmTraceEntry entry, GError **error)
{
    if (builder->entries->len >= SM_MAX_EVENTS) {
        refuse_more(builder, entry.origin, "traces", error);
        return SM_NO_TRACE;
    }
    g_array_append_val(builder->entries, entry);
    return builder->entries->len - 1;
}

size_t sm_trace_builder_open(SmTraceBuilder *builder, size_t line, bool negative, GError **error)
{
    const SmTraceEntry entry = {.origin = origin_at(builder, line), .negative = negative};
    return open_trace(builder, entry, error);
}

size_t sm_trace_builder_case(SmTraceBuilder *builder, const char *name, size_t length, size_t line,
                             bool negative, GError **error)
{
    if (length > SM_MAX_WORD_BYTES) {
        sm_fail(error, SM_ERROR_LIMIT, "the name of a trace is over 1 MiB");
        name_place(builder, origin_at(builder, line), error);
        return SM_NO_TRACE;
    }
    /* Most names need no escaping, so the bytes are looked up as they are first. */
    const char *raw =
        g_string_append_len(g_string_truncate(builder->key, 0), name, (gssize)length)->str;
    void *known;
    if (strlen(raw) == length && g_hash_table_lookup_extended(builder->cases, raw, NULL, &known))
        return GPOINTER_TO_SIZE(known);
    g_autofree char *key = sm_text_escape(name, length);
    if (g_hash_table_lookup_extended(builder->cases, key, NULL, &known))
        return GPOINTER_TO_SIZE(known);
    char *kept = g_string_chunk_insert(builder->texts, key);
    const SmTraceEntry entry = {kept, .origin = origin_at(builder, line), .negative = negative};
    const size_t trace = open_trace(builder, entry, error);
    if (trace != SM_NO_TRACE)
        g_hash_table_insert(builder->cases, kept, GSIZE_TO_POINTER(trace));
    return trace;
}

void sm_trace_builder_close_cases(SmTraceBuilder *builder)
{
    g_hash_table_remove_all(builder->cases);
}

static bool append(SmTraceBuilder *builder, Record record, int64_t time, GError **error)
{
    if (record.event == SM_NO_EVENT)
        return name_place(builder, record.origin, error);
    if (builder->count == SM_MAX_EVENTS)
        return refuse_more(builder, record.origin, "events", error);
    if (builder->count == builder->capacity) {
        builder->capacity = MAX(1024, 2 * builder->capacity);
        builder->records = g_renew(Record, builder->records, builder->capacity);
        if (builder->times)
            builder->times = g_renew(int64_t, builder->times, builder->capacity);
    }
    if (time != SM_NO_TIME && !builder->times) {
        builder->times = g_new(int64_t, builder->capacity);
        for (size_t i = 0; i < builder->count; i++)
            builder->times[i] = SM_NO_TIME;
    }
    if (builder->times)
        builder->times[builder->count] = time;
    builder->records[builder->count++] = record;
    g_array_index(builder->entries, SmTraceEntry, record.trace).length++;
    return true;
}

bool sm_trace_builder_add(SmTraceBuilder *builder, size_t trace, const char *name, size_t length,
                          size_t line, int64_t time, GError **error)
{
    const SmEvent event = sm_events_intern(builder->events, name, length, error);
    return append(builder, (Record){(uint32_t)trace, origin_at(builder, line), event}, time, error);
}

bool sm_trace_builder_copy(SmTraceBuilder *builder, const SmTraces *traces, SmTraceCopy how,
                           GError **error)
{
    const uint32_t first_file = builder->files->len;
    for (size_t i = 0; i < traces->files->len; i++)
        g_ptr_array_add(builder->files,
                        g_string_chunk_insert(builder->texts, traces->files->pdata[i]));
    /* Filled on first use, so that events of traces left out do not join the alphabet. */
    g_autoptr(SmEvents) none = sm_events_new();
    g_autofree SmEvent *map = sm_events_map(traces->events, none);

    for (size_t t = 0; t < traces->entries->len; t++) {
        if (how.keep && !how.keep[t])
            continue;
        const SmTraceEntry old = g_array_index(traces->entries, SmTraceEntry, t);
        const SmTraceEntry entry = {
            .name = old.name ? g_string_chunk_insert(builder->texts, old.name) : NULL,
            .origin = {first_file + old.origin.file, old.origin.line},
            .negative = old.negative || how.as_negative};
        const size_t trace = open_trace(builder, entry, error);
        if (trace == SM_NO_TRACE)
            return false;
        for (size_t i = old.start; i < old.start + old.length; i++) {
            const SmEvent e = traces->sequence[i];
            if (how.names && !how.names[e])
                continue;
            if (map[e] == SM_NO_EVENT) {
                const char *name = how.names ? how.names[e] : sm_events_name(traces->events, e);
                map[e] = sm_events_intern(builder->events, name, strlen(name), error);
            }
            const SmOrigin origin = {first_file + traces->origins[i].file, traces->origins[i].line};
            if (!append(builder, (Record){(uint32_t)trace, origin, map[e]}, SM_NO_TIME, error))
                return false;
        }
    }
    return true;
}

/* The records' indices, trace by trace. Sets each entry's start. */
static uint32_t *gather(SmTraceBuilder *builder)
{
    g_autofree uint32_t *next = g_new(uint32_t, builder->entries->len);
    uint32_t start = 0;
    for (size_t t = 0; t < builder->entries->len; t++) {
        SmTraceEntry *entry = &g_array_index(builder->entries, SmTraceEntry, t);
        next[t] = entry->start = start;
        start += entry->length;
    }
    uint32_t *order = g_new(uint32_t, builder->count + 1);
    for (uint32_t i = 0; i < builder->count; i++)
        order[next[builder->records[i].trace]++] = i;
    return order;
}

static int earlier(const void *a, const void *b, void *data)
{
    const int64_t *times = data;
    return SM_COMPARE(times[*(const uint32_t *)a], times[*(const uint32_t *)b]);
}

/* Returns whether the order changed. */
static bool sort_by_time(uint32_t *order, size_t length, int64_t *times)
{
    bool sorted = true;
    for (size_t i = 1; i < length; i++) {
        if (times[order[i]] == SM_NO_TIME)
            times[order[i]] = times[order[i - 1]];
        sorted = sorted && times[order[i - 1]] <= times[order[i]];
    }
    if (!sorted)
        g_qsort_with_data(order, (int)length, sizeof *order, earlier, times);
    return !sorted;
}

static GArray *split_at_gaps(const SmTraceBuilder *builder, const uint32_t *order, uint64_t gap)
{
    GArray *pieces = g_array_new(false, false, sizeof(SmTraceEntry));
    for (size_t t = 0; t < builder->entries->len; t++) {
        SmTraceEntry piece = g_array_index(builder->entries, SmTraceEntry, t);
        const uint32_t end = piece.start + piece.length;
        for (uint32_t i = piece.start + 1; i < end; i++) {
            const int64_t before = builder->times[order[i - 1]], now = builder->times[order[i]];
            if (before == SM_NO_TIME || (uint64_t)now - (uint64_t)before <= gap)
                continue;
            piece.length = i - piece.start;
            g_array_append_val(pieces, piece);
            piece.start = i;
        }
        piece.length = end - piece.start;
        g_array_append_val(pieces, piece);
    }
    return pieces;
}

/* Sorted, so that event numbers do not depend on the order of the input. */
static SmEvents *sorted_alphabet(const SmEvents *events)
{
    const size_t count = sm_events_count(events);
    g_autofree const char **names = g_new(const char *, count + 1);
    for (SmEvent e = 0; e < count; e++)
        names[e] = sm_events_name(events, e);
    qsort(names, count, sizeof *names, sm_text_compare_entries);
    SmEvents *sorted = sm_events_new();
    for (size_t i = 0; i < count; i++)
        sm_events_intern(sorted, names[i], strlen(names[i]), NULL);
    return sorted;
}

SmTraces *sm_trace_builder_finish(SmTraceBuilder *builder, int64_t gap, size_t *reordered)
{
    g_autofree uint32_t *order = gather(builder);
    size_t changed = 0;
    for (size_t t = 0; builder->times && t < builder->entries->len; t++) {
        const SmTraceEntry entry = g_array_index(builder->entries, SmTraceEntry, t);
        changed += sort_by_time(order + entry.start, entry.length, builder->times);
    }
    if (reordered)
        *reordered = changed;

    SmTraces *traces = g_atomic_rc_box_new0(SmTraces);
    traces->events = sorted_alphabet(builder->events);
    traces->texts = g_steal_pointer(&builder->texts);
    traces->files = g_ptr_array_ref(builder->files);
    traces->entries = gap > 0 && builder->times ? split_at_gaps(builder, order, (uint64_t)gap)
                                                : g_array_ref(builder->entries);
    traces->total_length = builder->count;
    traces->sequence = g_new(SmEvent, builder->count + 1);
    traces->origins = g_new(SmOrigin, builder->count);
    g_autofree SmEvent *map = sm_events_map(builder->events, traces->events);
    for (size_t i = 0; i < builder->count; i++) {
        traces->sequence[i] = map[builder->records[order[i]].event];
        traces->origins[i] = builder->records[order[i]].origin;
    }
    g_clear_pointer(&builder->records, g_free);
    sm_traces_index(traces);
    return traces;
}
