#include "base/shared.h"
#include "trace/storage.h"

static void clear_traces(void *data)
{
    SmTraces *traces = data;
    sm_events_unref(traces->events);
    g_string_chunk_free(traces->texts);
    g_ptr_array_unref(traces->files);
    g_array_unref(traces->entries);
    g_array_unref(traces->groups);
    g_free(traces->sequence);
    g_free(traces->origins);
    g_free(traces->occurrences);
}

SM_DEFINE_SHARED(SmTraces, sm_traces, clear_traces)

static SmTraceEntry *entry_of(const SmTraces *traces, size_t trace)
{
    return &g_array_index(traces->entries, SmTraceEntry, trace);
}

static guint hash_word(const void *data)
{
    const SmWord *word = data;
    guint hash = 0;
    for (size_t i = 0; i < word->length; i++)
        hash = hash * 1000003 + word->events[i] + 1;
    return hash;
}

static gboolean equal_words(const void *a, const void *b)
{
    return sm_word_compare(*(const SmWord *)a, *(const SmWord *)b) == 0;
}

static void group_traces(SmTraces *traces, bool negative, GHashTable *seen, SmWord *words)
{
    for (uint32_t t = 0; t < traces->entries->len; t++) {
        if (entry_of(traces, t)->negative != negative)
            continue;
        words[t] = sm_traces_word(traces, t);
        const SmWord *first = g_hash_table_lookup(seen, &words[t]);
        if (!first)
            g_hash_table_add(seen, &words[t]);
        entry_of(traces, t)->group = first ? (uint32_t)(first - words) : t;
    }
    g_hash_table_remove_all(seen);
}

void sm_traces_index(SmTraces *traces)
{
    traces->occurrences = g_new0(size_t, sm_events_count(traces->events));
    for (size_t i = 0; i < traces->total_length; i++)
        traces->occurrences[traces->sequence[i]]++;

    /* A trace's group first holds its earliest equal, then that one's number among groups. */
    g_autofree SmWord *words = g_new(SmWord, traces->entries->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_word, equal_words);
    group_traces(traces, false, seen, words);
    group_traces(traces, true, seen, words);
    traces->groups = g_array_new(false, false, sizeof(SmTraceGroup));
    for (uint32_t t = 0; t < traces->entries->len; t++) {
        SmTraceEntry *entry = entry_of(traces, t);
        if (entry->group == t) {
            entry->group = traces->groups->len;
            g_array_append_vals(traces->groups, &(SmTraceGroup){.first = t}, 1);
        } else {
            entry->group = entry_of(traces, entry->group)->group;
        }
        g_array_index(traces->groups, SmTraceGroup, entry->group).count++;
        traces->negative_count += entry->negative;
    }
}

const SmEvents *sm_traces_events(const SmTraces *traces)
{
    return traces->events;
}

size_t sm_traces_count(const SmTraces *traces)
{
    return traces->entries->len;
}

size_t sm_traces_negative_count(const SmTraces *traces)
{
    return traces->negative_count;
}

size_t sm_traces_total_length(const SmTraces *traces)
{
    return traces->total_length;
}

size_t sm_traces_occurrences(const SmTraces *traces, SmEvent event)
{
    return traces->occurrences[event];
}

SmWord sm_traces_word(const SmTraces *traces, size_t trace)
{
    const SmTraceEntry *entry = entry_of(traces, trace);
    return (SmWord){traces->sequence + entry->start, entry->length};
}

bool sm_traces_is_negative(const SmTraces *traces, size_t trace)
{
    return entry_of(traces, trace)->negative;
}

const char *sm_traces_name(const SmTraces *traces, size_t trace)
{
    return entry_of(traces, trace)->name;
}

SmPlace sm_traces_place(const SmTraces *traces, size_t trace, size_t position)
{
    const SmTraceEntry *entry = entry_of(traces, trace);
    const SmOrigin origin = entry->length
                                ? traces->origins[entry->start + MIN(position, entry->length - 1)]
                                : entry->origin;
    return (SmPlace){traces->files->pdata[origin.file], origin.line};
}

size_t sm_traces_group_count(const SmTraces *traces)
{
    return traces->groups->len;
}

SmTraceGroup sm_traces_group(const SmTraces *traces, size_t group)
{
    return g_array_index(traces->groups, SmTraceGroup, group);
}

SmWord sm_traces_group_word(const SmTraces *traces, size_t group)
{
    return sm_traces_word(traces, sm_traces_group(traces, group).first);
}

size_t sm_traces_group_of(const SmTraces *traces, size_t trace)
{
    return entry_of(traces, trace)->group;
}

GArray *sm_traces_breaches(const SmTraces *traces, SmWordJudge judge, void *data)
{
    GArray *breaches = g_array_new(false, false, sizeof(SmBreach));
    g_autofree size_t *verdicts = g_new(size_t, traces->groups->len);
    for (size_t t = 0; t < traces->entries->len; t++) {
        const SmTraceEntry *entry = entry_of(traces, t);
        if (entry->negative)
            continue;
        if (sm_traces_group(traces, entry->group).first == t)
            verdicts[entry->group] = judge(data, sm_traces_word(traces, t));
        if (verdicts[entry->group] != SIZE_MAX)
            g_array_append_vals(breaches, &(SmBreach){t, verdicts[entry->group]}, 1);
    }
    return breaches;
}
