#include "prose/protocol.h"

/* Fewer states than this that share a way out are no sign of anything. */
enum { LEAST_SOURCES = 4 };

static GHashTable *set_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_hash_table_unref);
}

static GHashTable *set_at(GHashTable *table, const char *key)
{
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, g_strdup(key), g_hash_table_new(g_str_hash, g_str_equal));
    return g_hash_table_lookup(table, key);
}

/* Adds to the set under key, and returns how large that is. */
static size_t count_state(GHashTable *table, const char *key, char *state)
{
    GHashTable *states = set_at(table, key);
    g_hash_table_add(states, state);
    return g_hash_table_size(states);
}

/* The states that the transitions name, in order. The array borrows them. */
static GPtrArray *states_of(const GPtrArray *transitions)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *states = g_ptr_array_new();
    for (size_t i = 0; i < transitions->len; i++) {
        const SmTransition *transition = transitions->pdata[i];
        if (transition->from && g_hash_table_add(seen, transition->from))
            g_ptr_array_add(states, transition->from);
        if (g_hash_table_add(seen, transition->to))
            g_ptr_array_add(states, transition->to);
    }
    return states;
}

/* Writes out each transition from any state as one from every other state. */
static GPtrArray *spell_out(const GPtrArray *transitions)
{
    g_autoptr(GPtrArray) states = states_of(transitions);
    GPtrArray *all = sm_transition_list_new();
    for (size_t i = 0; i < transitions->len && all->len <= SM_MAX_TRANSITIONS; i++) {
        const SmTransition *t = transitions->pdata[i];
        if (t->from)
            g_ptr_array_add(all, sm_transition_new(t->from, t->to, t->events, t->passage));
        for (size_t s = 0; !t->from && s < states->len; s++)
            if (!g_str_equal(states->pdata[s], t->to))
                g_ptr_array_add(all,
                                sm_transition_new(states->pdata[s], t->to, t->events, t->passage));
    }
    return all;
}

/* Where the text does not say: the state that many others fall back to, or else the first. */
static const char *guess_initial(const GPtrArray *transitions)
{
    g_autoptr(GHashTable) sources = set_table();
    const char *first = ((const SmTransition *)transitions->pdata[0])->from, *initial = first;
    size_t most = LEAST_SOURCES - 1;
    for (size_t i = 0; i < transitions->len; i++) {
        const SmTransition *transition = transitions->pdata[i];
        if (g_str_equal(transition->from, transition->to))
            continue;
        const size_t count = count_state(sources, transition->to, transition->from);
        if (count > most || (count == most && g_str_equal(transition->to, first))) {
            most = count;
            initial = transition->to;
        }
    }
    return initial;
}

static bool gives_up(const SmProtocol *protocol, const SmTransition *transition)
{
    return g_str_equal(transition->to, protocol->initial) &&
           !g_str_equal(transition->from, protocol->initial);
}

static void set_aborts_aside(SmProtocol *protocol)
{
    g_autoptr(GPtrArray) all = g_steal_pointer(&protocol->transitions);
    g_autoptr(GPtrArray) states = states_of(all);
    g_autoptr(GHashTable) sources = set_table(); /* of the transitions that give up, by event */
    for (size_t i = 0; i < all->len; i++) {
        const SmTransition *transition = all->pdata[i];
        for (char **event = transition->events; *event && gives_up(protocol, transition); event++)
            count_state(sources, *event, transition->from);
    }
    const size_t most_states = MAX(LEAST_SOURCES, states->len / 2 + 1);
    protocol->transitions = sm_transition_list_new();
    for (size_t i = 0; i < all->len; i++) {
        SmTransition *transition = g_steal_pointer(&all->pdata[i]);
        bool aborts = false;
        for (char **event = transition->events; *event && gives_up(protocol, transition); event++)
            aborts |= g_hash_table_size(set_at(sources, *event)) >= most_states;
        g_ptr_array_add(aborts ? protocol->aborts : protocol->transitions, transition);
    }
}

static bool has_state(const GPtrArray *transitions, const char *state)
{
    g_autoptr(GPtrArray) states = states_of(transitions);
    return state && g_ptr_array_find_with_equal_func(states, state, g_str_equal, NULL);
}

SmProtocol *sm_protocol_extract(const SmDocument *document, const char *initial, bool keep_aborts,
                                GError **error)
{
    g_autoptr(SmTerms) terms = sm_terms_new(document);
    const char *stated = NULL;
    g_autoptr(GPtrArray) found = sm_transitions_collect(document, terms, &stated);
    g_autoptr(SmProtocol) protocol = g_new0(SmProtocol, 1);
    protocol->transitions = spell_out(found);
    protocol->aborts = sm_transition_list_new();
    if (protocol->transitions->len > SM_MAX_TRANSITIONS) {
        sm_fail(error, SM_ERROR_LIMIT, "the text states more than %d transitions; read it in parts",
                SM_MAX_TRANSITIONS);
        return NULL;
    }
    if (initial && !has_state(protocol->transitions, initial)) {
        sm_fail(error, SM_ERROR_USAGE, "no transition in the text has the state %s", initial);
        return NULL;
    }
    if (!initial && protocol->transitions->len)
        initial = has_state(protocol->transitions, stated) ? stated
                                                           : guess_initial(protocol->transitions);
    protocol->initial = g_strdup(initial);
    if (!keep_aborts)
        set_aborts_aside(protocol);
    return g_steal_pointer(&protocol);
}

void sm_protocol_free(SmProtocol *protocol)
{
    if (!protocol)
        return;
    g_ptr_array_unref(protocol->transitions);
    g_ptr_array_unref(protocol->aborts);
    g_free(protocol->initial);
    g_free(protocol);
}
