#include "automaton/search.h"
#include "base/numeric.h"

struct SmSearch {
    GArray *visits;
    GHashTable *numbers; /* of pairs, + 1 */
};

SmSearch *sm_search_new(void)
{
    SmSearch *search = g_new(SmSearch, 1);
    *search = (SmSearch){g_array_new(false, false, sizeof(SmVisit)),
                         g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return search;
}

void sm_search_free(SmSearch *search)
{
    g_array_unref(search->visits);
    g_hash_table_unref(search->numbers);
    g_free(search);
}

uint32_t sm_search_add(SmSearch *search, SmVisit visit)
{
    g_array_append_val(search->visits, visit);
    return search->visits->len - 1;
}

uint32_t sm_search_reach(SmSearch *search, SmVisit visit)
{
    const uint64_t key = sm_pair_key(visit.state, visit.watcher);
    const uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(search->numbers, &key));
    if (known)
        return known - 1;
    const uint32_t number = sm_search_add(search, visit);
    g_hash_table_insert(search->numbers, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(number + 1));
    return number;
}

size_t sm_search_count(const SmSearch *search)
{
    return search->visits->len;
}

SmVisit sm_search_visit(const SmSearch *search, size_t number)
{
    return g_array_index(search->visits, SmVisit, number);
}

GArray *sm_search_path(const SmSearch *search, size_t number, GArray *states)
{
    guint length = 0;
    for (SmVisit at = sm_search_visit(search, number); at.from != SM_NO_VISIT; length++)
        at = sm_search_visit(search, at.from);
    GArray *word = g_array_set_size(g_array_new(false, false, sizeof(SmEvent)), length);
    if (states)
        g_array_set_size(states, length + 1);
    for (SmVisit at = sm_search_visit(search, number);; at = sm_search_visit(search, at.from)) {
        if (states)
            g_array_index(states, SmState, length) = at.state;
        if (length == 0)
            return word;
        g_array_index(word, SmEvent, --length) = at.event;
    }
}
