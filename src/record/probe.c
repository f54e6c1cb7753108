#include "record/probe.h"
#include "automaton/walk.h"

enum {
    MAX_TRIES = 5000,      /* of forbidden calls, in all */
    MAX_TRIES_A_CALL = 60, /* in one state */
    MAX_REPEATS = 12,
    EVIDENCE_A_CALL = 6, /* visits after which every call has most likely followed a transition */
    MAX_USELESS_RUNS = 150, /* in a row */
    MAX_NEW_RUNS = 600
};

/* The spots at which one event has just led to one state. */
typedef struct {
    guint64 key;
    SmState state;
    GArray *spots;
} Arrival;

typedef struct {
    SmExplorer *explorer;
    SmSubject *subject;
    const SmAutomaton *automaton;
    SmWalk *walk;
    GPtrArray *arrivals;
    GHashTable *by_key;
} Probe;

static void arrival_free(void *arrival)
{
    g_array_unref(((Arrival *)arrival)->spots);
    g_free(arrival);
}

static SmEvent event_named(const Probe *probe, const char *name)
{
    return sm_events_find(sm_automaton_events(probe->automaton), name);
}

/* Walks on by a move. NULL if the automaton forbids it. A nondeterministic automaton is taken to
 * be in the first of its possible states; that only steers the search. */
static Arrival *arrive(Probe *probe, const SmMove *move)
{
    const SmEvent event = event_named(probe, sm_move_event(move));
    if (!sm_walk_step(probe->walk, event))
        return NULL;
    const SmState state = *sm_walk_states(probe->walk, &(size_t){0});
    const guint64 key = (guint64)state << 16 | event;
    Arrival *arrival = g_hash_table_lookup(probe->by_key, &key);
    if (!arrival) {
        arrival = g_new(Arrival, 1);
        *arrival = (Arrival){key, state, g_array_new(false, false, sizeof(SmSpot))};
        g_ptr_array_add(probe->arrivals, arrival);
        g_hash_table_insert(probe->by_key, &arrival->key, arrival);
    }
    return arrival;
}

static void add_spots(Probe *probe, const GArray *run)
{
    sm_walk_restart(probe->walk);
    Arrival *arrival;
    for (size_t i = 0; i < run->len && (arrival = arrive(probe, sm_run_move(run, i))); i++)
        g_array_append_vals(arrival->spots, &(SmSpot){run, i + 1}, 1);
}

static bool is_rare(const Probe *probe, const Arrival *arrival)
{
    return arrival->spots->len < EVIDENCE_A_CALL * probe->subject->calls->len;
}

static int compare_rarity(const void *a, const void *b)
{
    return SM_COMPARE((*(Arrival *const *)a)->spots->len, (*(Arrival *const *)b)->spots->len);
}

static GArray *reach(const Probe *probe, const Arrival *arrival)
{
    const SmSpot spot =
        g_array_index(arrival->spots, SmSpot, sm_subject_pick(probe->subject, arrival->spots->len));
    return sm_run_prefix(spot.run, spot.length);
}

/* Where the automaton goes on an event, or SM_NO_STATE. */
static SmState successor(const Probe *probe, SmState state, const char *name)
{
    const SmEvent event = event_named(probe, name);
    const SmEdges edges =
        event == SM_NO_EVENT ? (SmEdges){0} : sm_automaton_edges_on(probe->automaton, state, event);
    return edges.count ? edges.items->target : SM_NO_STATE;
}

static bool allows(const Probe *probe, SmState state, const char *name)
{
    return successor(probe, state, name) != SM_NO_STATE;
}

/* Repeats a call that is said to leave the state as it is. If the class counts such calls, as a
 * buffer does that fills up, this reaches states that no run has. */
static void repeat_a_loop(const Probe *probe, SmState state, GArray *run)
{
    SmSubject *subject = probe->subject;
    const SmCall *call = sm_subject_any_call(subject);
    SmObjectState object = SM_OBJECT_LOST;
    for (size_t left = sm_subject_pick(subject, MAX_REPEATS + 1); left > 0; left--) {
        const guint length = run->len;
        const SmOutcome outcome =
            sm_run_extend(subject, run, sm_move_draw_call(subject, call, run, length), &object);
        if (!sm_succeeded(outcome) || successor(probe, state, call->events[outcome]) != state) {
            g_array_set_size(run, length);
            return;
        }
    }
}

/* Whether the call could do anything in this state that the automaton does not expect. */
static bool could_surprise(const Probe *probe, SmState state, const SmCall *call)
{
    bool any_allowed = false;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++) {
        const bool allowed = allows(probe, state, call->events[i]);
        if (!allowed && call->seen[i])
            return true;
        any_allowed |= allowed;
    }
    return !any_allowed || allows(probe, state, call->events[SM_RETURNED_TRUE]) !=
                               allows(probe, state, call->events[SM_RETURNED_FALSE]);
}

static bool finds_surprise(const Probe *probe, const GPtrArray *ways_in, const SmCall *call,
                           size_t tries)
{
    for (size_t t = 0; t < tries && sm_subject_has_time(probe->subject); t++) {
        const Arrival *arrival = ways_in->pdata[t % ways_in->len];
        g_autoptr(GArray) run = reach(probe, arrival);
        if (sm_subject_pick(probe->subject, 2))
            repeat_a_loop(probe, arrival->state, run);
        const SmOutcome outcome = sm_run_try(probe->subject, run, call);
        if (sm_succeeded(outcome) && !allows(probe, arrival->state, call->events[outcome])) {
            sm_explore_witness(probe->explorer, run);
            return true;
        }
    }
    return false;
}

static size_t try_forbidden_calls(const Probe *probe)
{
    const GPtrArray *calls = probe->subject->calls;
    const size_t size = sm_automaton_size(probe->automaton);
    const size_t tries = CLAMP(MAX_TRIES / (size * calls->len), 1, MAX_TRIES_A_CALL);
    size_t surprises = 0;
    for (SmState state = 0; state < size; state++) {
        if (!sm_subject_proceeds(probe->subject, "challenging the model", sm_share(state, size)))
            break;
        g_autoptr(GPtrArray) ways_in = g_ptr_array_new();
        for (size_t i = 0; i < probe->arrivals->len; i++)
            if (((const Arrival *)probe->arrivals->pdata[i])->state == state)
                g_ptr_array_add(ways_in, probe->arrivals->pdata[i]);
        for (size_t i = 0; i < calls->len && ways_in->len; i++)
            if (could_surprise(probe, state, calls->pdata[i]))
                surprises += finds_surprise(probe, ways_in, calls->pdata[i], tries);
    }
    return surprises;
}

static bool shows_rarity(Probe *probe, const GArray *run)
{
    sm_walk_restart(probe->walk);
    for (size_t i = 0; i < run->len; i++) {
        const Arrival *arrival = arrive(probe, sm_run_move(run, i));
        if (!arrival || is_rare(probe, arrival))
            return true;
    }
    return false;
}

/* Runs that go on from recorded ones would reach rare transitions sooner, but the miner rightly
 * takes shared beginnings for less evidence. So new runs are drawn, and the useful ones kept. */
static void add_evidence(Probe *probe)
{
    for (size_t kept = 0, useless = 0; kept < MAX_NEW_RUNS && useless < MAX_USELESS_RUNS;) {
        if (!sm_subject_proceeds(probe->subject, "visiting rare states",
                                 sm_share(kept, MAX_NEW_RUNS)))
            break;
        g_autoptr(GArray) run = sm_explorer_draw_run(probe->explorer);
        useless = shows_rarity(probe, run) ? 0 : useless + 1;
        if (useless)
            continue;
        sm_explorer_keep(probe->explorer, run);
        add_spots(probe, run);
        kept++;
    }
}

size_t sm_probe_automaton(SmExplorer *explorer, const SmAutomaton *automaton)
{
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    g_autoptr(GPtrArray) arrivals = g_ptr_array_new_with_free_func(arrival_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    Probe probe = {explorer, explorer->subject, automaton, walk, arrivals, by_key};
    for (size_t i = 0; i < explorer->runs->len; i++)
        add_spots(&probe, explorer->runs->pdata[i]);
    g_ptr_array_sort(arrivals, compare_rarity);
    const size_t surprises = try_forbidden_calls(&probe);
    if (arrivals->len && is_rare(&probe, arrivals->pdata[0]))
        add_evidence(&probe);
    return surprises;
}
