#include "trace/observers.h"
#include "trace/pairs.h"
#include <math.h>

static bool is_named_like_an_observer(const char *call)
{
    /* The first word of a name in camelCase or snake_case, by the usual conventions. */
    static const char *const verbs[] = {"get",   "is",       "has",    "can",    "to",
                                        "as",    "contains", "peek",   "size",   "length",
                                        "count", "index",    "hash",   "equals", "compare",
                                        "clone", "keys",     "values", NULL};
    /* Views of a collection end like this. */
    static const char *const views[] = {"terator", "keySet", "KeySet", "entrySet", "IndexOf"};
    if (strchr(call, ' '))
        return false;
    const size_t start = g_ascii_isupper(*call);
    g_autofree char *word =
        g_ascii_strdown(call, (gssize)(start + strspn(call + start, G_CSET_a_2_z)));
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        if (g_str_has_suffix(call, views[i]))
            return true;
    return g_strv_contains(verbs, word);
}

/* An event that follows "before, observer" although it never follows before directly. */
typedef struct {
    SmEvent before, observer, after;
} Enabling;

static int compare_enablings(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Enabling));
}

static SmEvent symbol_at(const SmTree *tree, SmNode node)
{
    return node ? tree->label[node] : (SmEvent)sm_events_count(tree->events);
}

/* A true observer makes nothing possible. So a guess is wrong if some event follows it far too
 * often for that event's absence without it to be chance. */
static void overrule(const SmTree *tree, SmObserver *observers)
{
    const size_t symbols = sm_events_count(tree->events) + 1;
    g_autofree bool *guessed = g_new0(bool, symbols);
    for (SmEvent e = 0; e + 1U < symbols; e++) {
        const SmObserver observer = observers[sm_events_call(tree->events, e)];
        guessed[e] = observer.observes && observer.basis == SM_BY_NAME;
    }
    g_autofree SmPairs *pairs = sm_pairs_new(symbols - 1);
    g_autofree size_t *continued = g_new0(size_t, symbols);
    for (SmNode node = 1; node < tree->size; node++) {
        sm_pairs_add(pairs, symbol_at(tree, tree->parent[node]), tree->label[node]);
        continued[symbol_at(tree, tree->parent[node])]++;
    }
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Enabling));
    for (SmNode node = 1; node < tree->size; node++) {
        const SmNode middle = tree->parent[node];
        const Enabling seen = {symbol_at(tree, tree->parent[middle]), symbol_at(tree, middle),
                               tree->label[node]};
        if (guessed[seen.observer] && !sm_pairs_has(pairs, seen.before, seen.after))
            g_array_append_val(found, seen);
    }
    g_array_sort(found, compare_enablings);
    const double bar = 2 * log((double)symbols) + 3;
    for (size_t i = 0, run = 1; i < found->len; i++, run++) {
        const Enabling *seen = &g_array_index(found, Enabling, i);
        if (i + 1 < found->len && compare_enablings(seen, seen + 1) == 0)
            continue;
        /* Without the observer's effect, as many would follow directly, or more. */
        if ((double)MIN(run, continued[seen->before]) > bar)
            observers[sm_events_call(tree->events, seen->observer)] =
                (SmObserver){false, SM_BY_TRACES};
        run = 0;
    }
}

SmObserver *sm_observers_guess(const SmTree *tree, GHashTable *known)
{
    const size_t calls = sm_events_call_count(tree->events);
    SmObserver *observers = g_new(SmObserver, calls + 1);
    for (size_t call = 0; call < calls; call++) {
        const char *name = sm_events_call_name(tree->events, call);
        void *answer;
        observers[call] = known && g_hash_table_lookup_extended(known, name, NULL, &answer)
                              ? (SmObserver){answer != NULL, SM_BY_BYTECODE}
                              : (SmObserver){is_named_like_an_observer(name), SM_BY_NAME};
    }
    overrule(tree, observers);
    return observers;
}

bool *sm_observers_silent(const SmEvents *events, const SmObserver *observers)
{
    bool *silent = g_new0(bool, sm_events_count(events) + 1);
    for (SmEvent e = 0; e < sm_events_count(events); e++)
        silent[e] = observers[sm_events_call(events, e)].observes && !sm_events_outcome(events, e);
    return silent;
}
