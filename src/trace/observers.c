#include "trace/observers.h"
#include "base/numeric.h"
#include "trace/dependence.h"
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

static size_t symbol_at(const SmTree *tree, SmNode node)
{
    return node ? tree->label[node] : sm_events_count(tree->events);
}

/* Counts of keys, each made of up to three symbols. */
static size_t count_of(GHashTable *counts, size_t a, size_t b, size_t c)
{
    return GPOINTER_TO_SIZE(
        g_hash_table_lookup(counts, GSIZE_TO_POINTER((a * 8191 + b) * 8191 + c)));
}

static size_t count_up(GHashTable *counts, size_t a, size_t b, size_t c)
{
    const size_t count = count_of(counts, a, b, c) + 1;
    g_hash_table_insert(counts, GSIZE_TO_POINTER((a * 8191 + b) * 8191 + c),
                        GSIZE_TO_POINTER(count));
    return count;
}

/* What the traces show directly, without an observer in between. */
typedef struct {
    const SmTree *tree;
    SmPairs *events;     /* pairs of adjacent symbols */
    SmPairs *calls;      /* of a symbol and the call after it */
    size_t *continued;   /* for each symbol, the steps after it */
    const bool *telling; /* for each event, whether its outcome speaks of the state */
    double bar;          /* so many expected cases, and none seen, is no chance */
} Neighbours;

/* An observer cannot change the outcome of another call: if hasNext:FALSE never comes right after
 * hasNext:TRUE, but often with getNext in between, then getNext is none. */
static void find_changed_outcomes(const Neighbours *seen, const bool *guessed, bool *wrong)
{
    const SmTree *tree = seen->tree;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (SmNode node = 1; node < tree->size; node++) {
        const size_t observer = symbol_at(tree, tree->parent[node]);
        const size_t before = symbol_at(tree, tree->parent[tree->parent[node]]);
        const SmEvent after = tree->label[node];
        if (guessed[observer] && seen->telling[after] &&
            !sm_pairs_has(seen->events, before, after) &&
            sm_pairs_has(seen->calls, before, sm_events_call(tree->events, after)) &&
            (double)MIN(seen->continued[before], count_up(counts, before, observer, after)) >
                seen->bar)
            wrong[observer] = true;
    }
}

/* Where an observer is possible, it is possible again. One that never comes twice in a row,
 * though it is likely wherever it does come, moves the system on, as a system call does. */
static void find_unrepeatable(const Neighbours *seen, const bool *guessed, bool *wrong)
{
    const SmTree *tree = seen->tree;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autofree double *expected = g_new0(double, seen->events->symbols);
    for (SmNode node = 1; node < tree->size; node++) {
        const SmEvent observer = tree->label[node];
        if (!guessed[observer] ||
            sm_pairs_has(seen->calls, observer, sm_events_call(tree->events, observer)))
            continue;
        /* The sum of count x count / steps, over the symbols before it, built up one by one. */
        const size_t before = symbol_at(tree, tree->parent[node]);
        expected[observer] +=
            sm_share(2 * count_up(counts, before, observer, 0) - 2, seen->continued[before]);
        wrong[observer] |= expected[observer] > seen->bar;
    }
}

static void overrule(const SmTree *tree, SmObserver *observers)
{
    const size_t events = sm_events_count(tree->events);
    g_autofree SmPairs *pairs = sm_pairs_new(events), *calls = sm_pairs_new(events);
    g_autofree size_t *continued = g_new0(size_t, events + 1);
    for (SmNode node = 1; node < tree->size; node++) {
        const size_t before = symbol_at(tree, tree->parent[node]);
        if (sm_pairs_add(pairs, before, tree->label[node]))
            sm_pairs_add(calls, before, sm_events_call(tree->events, tree->label[node]));
        continued[before]++;
    }
    /* A test generator has habits, such as looking at a list to find an element to remove. Then
     * only the answers of other observers count. */
    const bool has_habits = sm_doubt_shows_habits(sm_doubt(tree));
    g_autofree bool *guessed = g_new0(bool, 3 * (events + 1));
    bool *telling = guessed + events + 1, *wrong = telling + events + 1;
    for (SmEvent e = 0; e < events; e++) {
        const SmObserver observer = observers[sm_events_call(tree->events, e)];
        guessed[e] = observer.observes && observer.basis == SM_BY_NAME;
        telling[e] = sm_events_outcome(tree->events, e) && (observer.observes || !has_habits);
    }
    const Neighbours seen = {tree,      pairs,   calls,
                             continued, telling, 2 * log((double)events + 1) + 3};
    find_changed_outcomes(&seen, guessed, wrong);
    if (!has_habits)
        find_unrepeatable(&seen, guessed, wrong);
    for (SmEvent e = 0; e < events; e++)
        if (wrong[e])
            observers[sm_events_call(tree->events, e)] = (SmObserver){false, SM_BY_TRACES};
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
    /* Beside peek:NULL, a plain peek is an outcome too. */
    g_autofree bool *has_outcomes = g_new0(bool, sm_events_call_count(events) + 1);
    for (SmEvent e = 0; e < sm_events_count(events); e++)
        has_outcomes[sm_events_call(events, e)] |= sm_events_outcome(events, e) != NULL;
    for (SmEvent e = 0; e < sm_events_count(events); e++)
        silent[e] = observers[sm_events_call(events, e)].observes &&
                    !has_outcomes[sm_events_call(events, e)];
    return silent;
}
