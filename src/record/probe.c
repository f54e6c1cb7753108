#include "record/probe.h"
#include "automaton/walk.h"

enum {
    MAX_TRIES = 5000,      /* in all */
    MAX_TRIES_A_CALL = 60, /* in one state */
    MAX_REPEATS = 12,
    EVIDENCE_A_CALL = 6, /* visits after which every call has most likely followed a transition */
    MAX_GROWTH = 4       /* the runs grow by at most this fraction */
};

/* The spots at which one event has just led to one state. */
typedef struct {
    SmState state;
    GArray *spots;
} Arrival;

static void arrival_free(void *arrival)
{
    g_array_unref(((Arrival *)arrival)->spots);
    g_free(arrival);
}

static void add_spot(GPtrArray *arrivals, GHashTable *index, SmState state, SmEvent event,
                     SmSpot spot)
{
    const guint64 key = (guint64)state << 16 | event;
    Arrival *arrival = g_hash_table_lookup(index, &key);
    if (!arrival) {
        arrival = g_new(Arrival, 1);
        *arrival = (Arrival){state, g_array_new(false, false, sizeof(SmSpot))};
        g_ptr_array_add(arrivals, arrival);
        g_hash_table_insert(index, g_memdup2(&key, sizeof key), arrival);
    }
    g_array_append_val(arrival->spots, spot);
}

static int compare_rarity(const void *a, const void *b)
{
    return SM_COMPARE((*(Arrival *const *)a)->spots->len, (*(Arrival *const *)b)->spots->len);
}

/* Rarest first. A nondeterministic automaton is taken to be in the first of its possible states;
 * that only steers the search. */
static GPtrArray *find_arrivals(const GPtrArray *runs, const SmAutomaton *automaton)
{
    GPtrArray *arrivals = g_ptr_array_new_with_free_func(arrival_free);
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    for (size_t r = 0; r < runs->len; r++) {
        const GArray *run = runs->pdata[r];
        sm_walk_restart(walk);
        for (size_t i = 0, count; i < run->len; i++) {
            const SmEvent event =
                sm_events_find(sm_automaton_events(automaton), sm_move_event(sm_run_move(run, i)));
            if (!sm_walk_step(walk, event))
                break;
            add_spot(arrivals, index, *sm_walk_states(walk, &count), event, (SmSpot){run, i + 1});
        }
    }
    g_ptr_array_sort(arrivals, compare_rarity);
    return arrivals;
}

static GArray *reach(SmSubject *subject, const Arrival *arrival)
{
    const SmSpot spot =
        g_array_index(arrival->spots, SmSpot, sm_subject_pick(subject, arrival->spots->len));
    return sm_run_prefix(spot.run, spot.length);
}

static bool allows(const SmAutomaton *automaton, SmState state, const char *name)
{
    const SmEvent event = sm_events_find(sm_automaton_events(automaton), name);
    return event != SM_NO_EVENT && sm_automaton_edges_on(automaton, state, event).count;
}

static bool loops(const SmAutomaton *automaton, SmState state, const char *name)
{
    const SmEvent event = sm_events_find(sm_automaton_events(automaton), name);
    const SmEdges edges =
        event == SM_NO_EVENT ? (SmEdges){0} : sm_automaton_edges_on(automaton, state, event);
    return edges.count == 1 && edges.items->target == state;
}

/* Repeats a call that is said to leave the state as it is. If the class counts such calls, as a
 * buffer does that fills up, this reaches states that no run has. */
static void repeat_a_loop(SmSubject *subject, const SmAutomaton *automaton, SmState state,
                          GArray *run)
{
    const SmCall *call = subject->calls->pdata[sm_subject_pick(subject, subject->calls->len)];
    SmObjectState object = SM_OBJECT_LOST;
    for (size_t left = sm_subject_pick(subject, MAX_REPEATS + 1); left > 0; left--) {
        const guint length = run->len;
        const SmOutcome outcome =
            sm_run_extend(subject, run, sm_move_draw_call(subject, call, run, length), &object);
        if (!sm_succeeded(outcome) || !loops(automaton, state, call->events[outcome])) {
            g_array_set_size(run, length);
            return;
        }
    }
}

/* Whether the call could do anything in this state that the automaton does not expect. */
static bool could_surprise(const SmAutomaton *automaton, SmState state, const SmCall *call)
{
    bool any_allowed = false;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++) {
        const bool allowed = allows(automaton, state, call->events[i]);
        if (!allowed && call->seen[i])
            return true;
        any_allowed |= allowed;
    }
    return !any_allowed || allows(automaton, state, call->events[SM_RETURNED_TRUE]) !=
                               allows(automaton, state, call->events[SM_RETURNED_FALSE]);
}

static bool finds_surprise(SmExplorer *explorer, const SmAutomaton *automaton,
                           const GPtrArray *ways_in, const SmCall *call, size_t tries)
{
    SmSubject *subject = explorer->subject;
    for (size_t t = 0; t < tries && g_get_monotonic_time() < subject->deadline; t++) {
        const Arrival *arrival = ways_in->pdata[t % ways_in->len];
        g_autoptr(GArray) run = reach(subject, arrival);
        if (t % 2)
            repeat_a_loop(subject, automaton, arrival->state, run);
        const SmOutcome outcome = sm_run_try(subject, run, call);
        if (sm_succeeded(outcome) && !allows(automaton, arrival->state, call->events[outcome])) {
            sm_explore_witness(explorer, run);
            return true;
        }
    }
    return false;
}

static size_t try_forbidden_calls(SmExplorer *explorer, const SmAutomaton *automaton,
                                  const GPtrArray *arrivals)
{
    SmSubject *subject = explorer->subject;
    const GPtrArray *calls = subject->calls;
    const size_t size = sm_automaton_size(automaton);
    const size_t tries = CLAMP(MAX_TRIES / (size * calls->len), 1, MAX_TRIES_A_CALL);
    size_t surprises = 0;
    for (SmState state = 0; state < size && sm_subject_proceeds(subject, "challenging the model",
                                                                sm_share(state, size));
         state++) {
        g_autoptr(GPtrArray) ways_in = g_ptr_array_new();
        for (size_t i = 0; i < arrivals->len; i++)
            if (((const Arrival *)arrivals->pdata[i])->state == state)
                g_ptr_array_add(ways_in, arrivals->pdata[i]);
        for (size_t i = 0; i < calls->len && ways_in->len; i++)
            if (could_surprise(automaton, state, calls->pdata[i]))
                surprises += finds_surprise(explorer, automaton, ways_in, calls->pdata[i], tries);
    }
    return surprises;
}

static void add_evidence(SmExplorer *explorer, const GPtrArray *arrivals)
{
    SmSubject *subject = explorer->subject;
    const size_t wanted = EVIDENCE_A_CALL * subject->calls->len;
    const size_t limit = explorer->runs->len + explorer->runs->len / MAX_GROWTH;
    for (size_t visits = 1; visits < wanted; visits++) {
        for (size_t i = 0; i < arrivals->len; i++) {
            const Arrival *arrival = arrivals->pdata[i];
            if (arrival->spots->len > visits)
                break;
            if (explorer->runs->len >= limit ||
                !sm_subject_proceeds(subject, "visiting rare states", sm_share(visits, wanted)))
                return;
            g_autoptr(GArray) run = reach(subject, arrival);
            sm_explore_from(explorer, run, SM_OBJECT_LOST);
        }
    }
}

size_t sm_probe_automaton(SmExplorer *explorer, const SmAutomaton *automaton)
{
    g_autoptr(GPtrArray) arrivals = find_arrivals(explorer->runs, automaton);
    const size_t surprises = try_forbidden_calls(explorer, automaton, arrivals);
    add_evidence(explorer, arrivals);
    return surprises;
}
