#ifndef SM_EVENTS_H
#define SM_EVENTS_H
#include "base/error.h"
#include <stdint.h>

/* An alphabet of interned names, numbered from 0. Do not add to one that is already shared. */
typedef struct SmEvents SmEvents;
typedef uint16_t SmEvent;
#define SM_NO_EVENT UINT16_MAX

SmEvents *sm_events_new(void);
SmEvents *sm_events_ref(const SmEvents *events);
void sm_events_unref(SmEvents *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmEvents, sm_events_unref)

/* Finds or adds a name, escaping it as sm_text_escape() does. Returns SM_NO_EVENT for an empty
 * name or one past a limit; the message names no file, so the caller adds its place. */
SmEvent sm_events_intern(SmEvents *events, const char *bytes, size_t length, GError **error);

/* The names of both, those of first keeping their numbers. Not bound by the limit on names. */
SmEvents *sm_events_union(const SmEvents *first, const SmEvents *second);

/* For each event of from, its number in to, or SM_NO_EVENT. Free with g_free(). */
SmEvent *sm_events_map(const SmEvents *from, const SmEvents *to);

size_t sm_events_count(const SmEvents *events);
const char *sm_events_name(const SmEvents *events, SmEvent event);
SmEvent sm_events_find(const SmEvents *events, const char *name); /* or SM_NO_EVENT */

/* An event is a call, which the tester chose, and perhaps an outcome, which the system chose:
 * "isEmpty:TRUE", "SYN/ACK", or a guarded step with its actions, "T [x0&~x1] (z5, z6)".
 * Calls are numbered from 0 too. */
size_t sm_events_call_count(const SmEvents *events);
size_t sm_events_call(const SmEvents *events, SmEvent event);
const char *sm_events_call_name(const SmEvents *events, size_t call);
const char *sm_events_outcome(const SmEvents *events, SmEvent event); /* NULL if it has none */

/* A sequence of events that someone else owns. Owned ones are GArrays of SmEvent. */
typedef struct {
    const SmEvent *events;
    size_t length;
} SmWord;

static inline SmWord sm_word_of(const GArray *events)
{
    return (SmWord){(const SmEvent *)(const void *)events->data, events->len};
}

/* Orders words event by event; a prefix comes first. */
int sm_word_compare(SmWord a, SmWord b);

/* The names between spaces, quoted as sm_text_tokens() reads them. Free with g_free(). */
char *sm_word_text(const SmEvents *events, SmWord word);

/* The reverse. Returns NULL for a name that is not in events. */
GArray *sm_word_parse(const SmEvents *events, const char *text, GError **error);
#endif
