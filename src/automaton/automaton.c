#include "automaton/automaton.h"
#include "base/numeric.h"
#include "base/shared.h"
#include "base/text.h"

typedef struct {
    char *name;
    bool start, accepting;
} State;

struct SmAutomatonBuilder {
    SmEvents *events;
    GArray *states, *edges;
};

struct SmAutomaton {
    SmAutomatonBuilder parts;
    uint32_t *first_edge; /* for each state, and one past the last */
};

static State *state_of(const SmAutomatonBuilder *parts, SmState state)
{
    g_assert(state < parts->states->len);
    return &g_array_index(parts->states, State, state);
}

static void clear_state(void *state)
{
    g_free(((State *)state)->name);
}

static void clear_parts(SmAutomatonBuilder *parts)
{
    sm_events_unref(parts->events);
    g_array_unref(parts->states);
    g_array_unref(parts->edges);
}

static void clear_automaton(void *data)
{
    SmAutomaton *automaton = data;
    clear_parts(&automaton->parts);
    g_free(automaton->first_edge);
}

SM_DEFINE_SHARED(SmAutomaton, sm_automaton, clear_automaton)

const SmEvents *sm_automaton_events(const SmAutomaton *automaton)
{
    return automaton->parts.events;
}

size_t sm_automaton_size(const SmAutomaton *automaton)
{
    return automaton->parts.states->len;
}

bool sm_automaton_is_start(const SmAutomaton *automaton, SmState state)
{
    return state_of(&automaton->parts, state)->start;
}

bool sm_automaton_is_accepting(const SmAutomaton *automaton, SmState state)
{
    return state_of(&automaton->parts, state)->accepting;
}

const char *sm_automaton_state_name(const SmAutomaton *automaton, SmState state)
{
    return state_of(&automaton->parts, state)->name;
}

SmEdges sm_automaton_edges(const SmAutomaton *automaton)
{
    const GArray *edges = automaton->parts.edges;
    return (SmEdges){&g_array_index(edges, SmEdge, 0), edges->len};
}

SmEdges sm_automaton_edges_from(const SmAutomaton *automaton, SmState state)
{
    const uint32_t *first = automaton->first_edge + state;
    return (SmEdges){sm_automaton_edges(automaton).items + first[0], first[1] - first[0]};
}

SmEdges sm_edges_on(SmEdges all, SmEvent event)
{
    if (all.count == 0)
        return all;
    size_t low = 0;
    for (size_t span = all.count; span > 1; span -= span / 2)
        low += all.items[low + span / 2 - 1].event < event ? span / 2 : 0;
    size_t high = low;
    while (high < all.count && all.items[high].event == event)
        high++;
    return (SmEdges){all.items + low, high - low};
}

SmEdges sm_automaton_edges_on(const SmAutomaton *automaton, SmState state, SmEvent event)
{
    return sm_edges_on(sm_automaton_edges_from(automaton, state), event);
}

bool sm_automaton_is_deterministic(const SmAutomaton *automaton)
{
    size_t starts = 0;
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        starts += sm_automaton_is_start(automaton, s);
    const SmEdges edges = sm_automaton_edges(automaton);
    for (size_t i = 1; i < edges.count; i++)
        if (edges.items[i].source == edges.items[i - 1].source &&
            edges.items[i].event == edges.items[i - 1].event)
            return false;
    return starts <= 1;
}

SmAutomatonBuilder *sm_automaton_builder_new(const SmEvents *events)
{
    SmAutomatonBuilder *builder = g_new(SmAutomatonBuilder, 1);
    *builder = (SmAutomatonBuilder){sm_events_ref(events), g_array_new(false, false, sizeof(State)),
                                    g_array_sized_new(false, false, sizeof(SmEdge), 16)};
    g_array_set_clear_func(builder->states, clear_state);
    return builder;
}

SmAutomatonBuilder *sm_automaton_builder_with_states(const SmAutomaton *automaton)
{
    SmAutomatonBuilder *builder = sm_automaton_builder_new(automaton->parts.events);
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        sm_automaton_builder_copy_state(builder, automaton, s);
    return builder;
}

void sm_automaton_builder_free(SmAutomatonBuilder *builder)
{
    clear_parts(builder);
    g_free(builder);
}

SmState sm_automaton_builder_add_state(SmAutomatonBuilder *builder, bool start, bool accepting)
{
    g_array_append_vals(builder->states, &(State){NULL, start, accepting}, 1);
    return builder->states->len - 1;
}

SmState sm_automaton_builder_copy_state(SmAutomatonBuilder *builder, const SmAutomaton *automaton,
                                        SmState state)
{
    const State *old = state_of(&automaton->parts, state);
    const SmState copy = sm_automaton_builder_add_state(builder, old->start, old->accepting);
    state_of(builder, copy)->name = g_strdup(old->name);
    return copy;
}

void sm_automaton_builder_set_start(SmAutomatonBuilder *builder, SmState state, bool start)
{
    state_of(builder, state)->start = start;
}

void sm_automaton_builder_set_accepting(SmAutomatonBuilder *builder, SmState state, bool accepting)
{
    state_of(builder, state)->accepting = accepting;
}

void sm_automaton_builder_set_name(SmAutomatonBuilder *builder, SmState state, const char *name)
{
    g_free(state_of(builder, state)->name);
    state_of(builder, state)->name = sm_text_escape(name, strlen(name));
}

void sm_automaton_builder_add_edge(SmAutomatonBuilder *builder, SmEdge edge)
{
    g_array_append_val(builder->edges, edge);
}

static int edge_order(const void *first, const void *second)
{
    const SmEdge *a = first, *b = second;
    if (a->source != b->source)
        return SM_COMPARE(a->source, b->source);
    return a->event != b->event ? SM_COMPARE(a->event, b->event) : SM_COMPARE(a->target, b->target);
}

static void sort_and_merge(GArray *array)
{
    SmEdge *edges = &g_array_index(array, SmEdge, 0);
    for (size_t i = 1; i < array->len; i++) {
        if (edge_order(&edges[i - 1], &edges[i]) > 0) {
            g_array_sort(array, edge_order);
            break;
        }
    }
    guint kept = 0;
    for (size_t i = 0; i < array->len; i++) {
        if (kept > 0 && edge_order(&edges[kept - 1], &edges[i]) == 0)
            edges[kept - 1].count += edges[i].count;
        else
            edges[kept++] = edges[i];
    }
    g_array_set_size(array, kept);
}

/* Gives each state without a name one that no other has. */
static void name_the_rest(SmAutomatonBuilder *builder)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (SmState s = 0; s < builder->states->len; s++)
        if (state_of(builder, s)->name)
            g_hash_table_add(taken, state_of(builder, s)->name);
    for (SmState s = 0; s < builder->states->len; s++) {
        State *state = state_of(builder, s);
        for (size_t number = s; !state->name; number += builder->states->len) {
            state->name = g_strdup_printf("s%zu", number);
            if (g_hash_table_contains(taken, state->name))
                g_clear_pointer(&state->name, g_free);
        }
    }
}

SmAutomaton *sm_automaton_builder_finish(SmAutomatonBuilder *builder)
{
    sort_and_merge(builder->edges);
    name_the_rest(builder);
    SmAutomaton *automaton = g_atomic_rc_box_new(SmAutomaton);
    automaton->parts = (SmAutomatonBuilder){
        sm_events_ref(builder->events), g_array_ref(builder->states), g_array_ref(builder->edges)};
    const SmEdges edges = sm_automaton_edges(automaton);
    automaton->first_edge = g_new(uint32_t, builder->states->len + 1);
    for (uint32_t s = 0, edge = 0; s <= builder->states->len; s++) {
        while (edge < edges.count && edges.items[edge].source < s)
            edge++;
        automaton->first_edge[s] = edge;
    }
    return automaton;
}
