#include "trace/events.h"
#include "base/limits.h"
#include "base/shared.h"
#include "base/text.h"

typedef struct {
    const char *bytes;
    size_t length;
} Key;

typedef struct {
    Key name; /* first, so that an entry is its own key */
    char *outcome;
    size_t call;
    SmEvent number;
} Entry;

struct SmEvents {
    GPtrArray *entries;
    GHashTable *by_name;
    GPtrArray *calls; /* their names */
    GHashTable *call_numbers;
};

/* Every event read passes through here, so it takes eight bytes at a time. */
static guint hash_key(const void *data)
{
    const Key *key = data;
    uint64_t hash = key->length;
    size_t at = 0;
    for (uint64_t chunk; at + sizeof chunk <= key->length; at += sizeof chunk) {
        memcpy(&chunk, key->bytes + at, sizeof chunk);
        hash = (hash ^ chunk ^ (hash >> 29)) * 0x9e3779b97f4a7c15;
    }
    for (; at < key->length; at++)
        hash = hash * 131 + (unsigned char)key->bytes[at];
    return (guint)((hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 >> 32);
}

static gboolean equal_keys(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    return a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

static void free_entry(void *data)
{
    Entry *entry = data;
    g_free((char *)entry->name.bytes);
    g_free(entry->outcome);
    g_free(entry);
}

SmEvents *sm_events_new(void)
{
    SmEvents *events = g_atomic_rc_box_new(SmEvents);
    *events = (SmEvents){
        g_ptr_array_new_with_free_func(free_entry), g_hash_table_new(hash_key, equal_keys),
        g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal)};
    return events;
}

static void clear_events(void *data)
{
    SmEvents *events = data;
    g_hash_table_unref(events->by_name);
    g_hash_table_unref(events->call_numbers);
    g_ptr_array_unref(events->entries);
    g_ptr_array_unref(events->calls);
}

SM_DEFINE_SHARED(SmEvents, sm_events, clear_events)

/* The length of the name's call; *outcome is set if there is one. */
static size_t split_name(const char *name, char **outcome)
{
    const char *actions = strstr(name, "] (");
    if (actions && g_str_has_suffix(name, ")")) {
        *outcome = g_strndup(actions + 3, strlen(actions + 3) - 1);
        return (size_t)(actions + 1 - name);
    }
    /* A mark at an edge, doubled or beside a space belongs to a path, a scope or a sentence. */
    for (const char *at = name; (at = strpbrk(at, ":/")); at++) {
        if (at > name && at[1] && !strchr(":/ ", at[-1]) && !strchr(":/ ", at[1])) {
            *outcome = g_strdup(at + 1);
            return (size_t)(at - name);
        }
    }
    return strlen(name);
}

static SmEvent add_name(SmEvents *events, const char *name)
{
    Entry *entry = g_new0(Entry, 1);
    entry->name = (Key){g_strdup(name), strlen(name)};
    entry->number = (SmEvent)events->entries->len;
    g_autofree char *call = g_strndup(name, split_name(name, &entry->outcome));
    void *known;
    if (g_hash_table_lookup_extended(events->call_numbers, call, NULL, &known)) {
        entry->call = GPOINTER_TO_SIZE(known);
    } else {
        entry->call = events->calls->len;
        g_hash_table_insert(events->call_numbers, call, GSIZE_TO_POINTER(entry->call));
        g_ptr_array_add(events->calls, g_steal_pointer(&call));
    }
    g_ptr_array_add(events->entries, entry);
    g_hash_table_add(events->by_name, entry);
    return entry->number;
}

static SmEvent find_key(const SmEvents *events, Key key)
{
    const Entry *entry = g_hash_table_lookup(events->by_name, &key);
    return entry ? entry->number : SM_NO_EVENT;
}

SmEvent sm_events_intern(SmEvents *events, const char *bytes, size_t length, GError **error)
{
    SmEvent event = find_key(events, (Key){bytes, length});
    if (event != SM_NO_EVENT)
        return event;
    if (length == 0) {
        sm_fail(error, SM_ERROR_INPUT, "an event has no name");
        return SM_NO_EVENT;
    }
    g_autofree char *name = sm_text_escape(bytes, MIN(length, SM_MAX_WORD_BYTES + 1));
    if (strlen(name) > SM_MAX_WORD_BYTES) {
        sm_fail(error, SM_ERROR_LIMIT, "an event name is over 1 MiB; shorten it with --pattern");
        return SM_NO_EVENT;
    }
    event = sm_events_find(events, name);
    if (event != SM_NO_EVENT)
        return event;
    if (events->entries->len < SM_MAX_EVENT_NAMES)
        return add_name(events, name);
    sm_fail(error, SM_ERROR_LIMIT,
            "more than 5,000 event names; normalise them with --pattern, "
            "so that numbers and identifiers are left out");
    return SM_NO_EVENT;
}

SmEvents *sm_events_union(const SmEvents *first, const SmEvents *second)
{
    SmEvents *both = sm_events_new();
    for (SmEvent e = 0; e < sm_events_count(first); e++)
        add_name(both, sm_events_name(first, e));
    for (SmEvent e = 0; e < sm_events_count(second); e++)
        if (sm_events_find(first, sm_events_name(second, e)) == SM_NO_EVENT)
            add_name(both, sm_events_name(second, e));
    return both;
}

SmEvent *sm_events_map(const SmEvents *from, const SmEvents *to)
{
    SmEvent *map = g_new(SmEvent, sm_events_count(from) + 1);
    for (SmEvent e = 0; e < sm_events_count(from); e++)
        map[e] = sm_events_find(to, sm_events_name(from, e));
    return map;
}

static const Entry *entry_of(const SmEvents *events, SmEvent event)
{
    return events->entries->pdata[event];
}

size_t sm_events_count(const SmEvents *events)
{
    return events->entries->len;
}

const char *sm_events_name(const SmEvents *events, SmEvent event)
{
    return entry_of(events, event)->name.bytes;
}

SmEvent sm_events_find(const SmEvents *events, const char *name)
{
    return find_key(events, (Key){name, strlen(name)});
}

size_t sm_events_call_count(const SmEvents *events)
{
    return events->calls->len;
}

size_t sm_events_call(const SmEvents *events, SmEvent event)
{
    return entry_of(events, event)->call;
}

const char *sm_events_call_name(const SmEvents *events, size_t call)
{
    return events->calls->pdata[call];
}

const char *sm_events_outcome(const SmEvents *events, SmEvent event)
{
    return entry_of(events, event)->outcome;
}
