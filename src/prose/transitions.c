#include "prose/transitions.h"
#include "prose/steps.h"

typedef struct {
    GPtrArray *all;      /* of SmTransition; from is NULL for any state */
    GHashTable *between; /* "FROM TO" to a GPtrArray that borrows those from the sentences */
    GHashTable *seen;    /* the set of "FROM TO EVENTS" */
} Collection;

static void transition_free(void *data)
{
    SmTransition *transition = data;
    if (!transition)
        return;
    g_free(transition->from);
    g_free(transition->to);
    g_strfreev(transition->events);
    g_free(transition);
}

GPtrArray *sm_transition_list_new(void)
{
    return g_ptr_array_new_with_free_func(transition_free);
}

SmTransition *sm_transition_new(const char *from, const char *to, char **events,
                                const SmPassage *passage)
{
    const SmTransition transition = {g_strdup(from), g_strdup(to), g_strdupv(events), passage};
    return g_memdup2(&transition, sizeof transition);
}

static char **step_events(const SmStep *step)
{
    char **events = g_new0(char *, step->received->count + step->sent->count + 1), **next = events;
    for (const char *const *name = step->received->items; *name; name++)
        *next++ = g_strconcat(*name, g_str_equal(*name, SM_TIMEOUT) ? "" : "?", NULL);
    for (const char *const *name = step->sent->items; *name; name++)
        *next++ = g_strconcat(*name, "!", NULL);
    return events;
}

static size_t shared_events(char **a, char **b)
{
    size_t shared = 0;
    for (; *a; a++)
        if (g_strv_contains((const char *const *)b, *a))
            shared++;
    return shared;
}

/* Whether one of the known transitions between the same states is this one again. Sentences often
 * give a part of the events, so the fuller account is kept. A chart is only an example, and yields
 * to a sentence with any of its events. */
static bool merge(const GPtrArray *known, const SmStep *step, char **events)
{
    for (size_t i = 0; i < known->len; i++) {
        SmTransition *other = known->pdata[i];
        const size_t shared = shared_events(events, other->events);
        if (shared == g_strv_length(events) || (step->from_chart && shared))
            return true;
        if (shared == g_strv_length(other->events)) {
            g_strfreev(other->events);
            other->events = g_strdupv(events);
            other->passage = step->passage;
            return true;
        }
    }
    return false;
}

static void collect(void *data, const SmStep *step)
{
    Collection *collection = data;
    if (collection->all->len > SM_MAX_TRANSITIONS)
        return;
    g_auto(GStrv) events = step_events(step);
    g_autofree char *pair = g_strjoin(" ", step->from ? step->from : "", step->to, NULL);
    g_autofree char *joined = g_strjoinv(" ", events);
    if ((!*events && g_strcmp0(step->from, step->to) == 0) ||
        !g_hash_table_add(collection->seen, g_strjoin(" ", pair, joined, NULL)))
        return;
    GPtrArray *known = g_hash_table_lookup(collection->between, pair);
    if (!known)
        g_hash_table_insert(collection->between, g_strdup(pair), known = g_ptr_array_new());
    if (merge(known, step, events))
        return;
    SmTransition *transition = sm_transition_new(step->from, step->to, events, step->passage);
    g_ptr_array_add(collection->all, transition);
    if (!step->from_chart)
        g_ptr_array_add(known, transition);
}

GPtrArray *sm_transitions_collect(const SmDocument *document, SmTerms *terms, const char **initial)
{
    g_autoptr(GHashTable) between =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Collection collection = {sm_transition_list_new(), between, seen};
    if (sm_terms_state_count(terms)) {
        *initial = sm_steps_from_outline(document, terms, collect, &collection);
        sm_steps_from_charts(document, terms, collect, &collection);
    }
    return collection.all;
}
