#include "automaton/walk.h"

struct SmWalk {
    const SmAutomaton *automaton;
    SmState *starts, *states, *next;
    size_t start_count, count;
    bool *marked; /* all false between calls */
};

SmWalk *sm_walk_new(const SmAutomaton *automaton)
{
    const size_t size = sm_automaton_size(automaton);
    SmWalk *walk = g_new(SmWalk, 1);
    *walk = (SmWalk){.automaton = automaton,
                     .starts = g_new(SmState, size + 1),
                     .states = g_new(SmState, size + 1),
                     .next = g_new(SmState, size + 1),
                     .marked = g_new0(bool, size + 1)};
    for (SmState s = 0; s < size; s++)
        if (sm_automaton_is_start(automaton, s))
            walk->starts[walk->start_count++] = s;
    sm_walk_restart(walk);
    return walk;
}

void sm_walk_free(SmWalk *walk)
{
    g_free(walk->starts);
    g_free(walk->states);
    g_free(walk->next);
    g_free(walk->marked);
    g_free(walk);
}

void sm_walk_restart(SmWalk *walk)
{
    walk->count = walk->start_count;
    memcpy(walk->states, walk->starts, walk->count * sizeof *walk->states);
}

bool sm_walk_step(SmWalk *walk, SmEvent event)
{
    size_t count = 0;
    for (size_t i = 0; i < walk->count; i++) {
        const SmEdges edges = sm_automaton_edges_on(walk->automaton, walk->states[i], event);
        for (size_t j = 0; j < edges.count; j++) {
            const SmState target = edges.items[j].target;
            if (!walk->marked[target])
                walk->next[count++] = target;
            walk->marked[target] = true;
        }
    }
    if (count == 0)
        return false;
    for (size_t i = 0; i < count; i++) {
        walk->marked[walk->next[i]] = false;
        walk->states[i] = walk->next[i];
    }
    walk->count = count;
    return true;
}

size_t sm_walk_follow(SmWalk *walk, SmWord word)
{
    sm_walk_restart(walk);
    size_t taken = 0;
    while (taken < word.length && sm_walk_step(walk, word.events[taken]))
        taken++;
    return taken;
}

bool sm_walk_accepts(SmWalk *walk, SmWord word)
{
    return sm_walk_follow(walk, word) == word.length && sm_walk_can_stop(walk);
}

bool sm_walk_can_stop(const SmWalk *walk)
{
    for (size_t i = 0; i < walk->count; i++)
        if (sm_automaton_is_accepting(walk->automaton, walk->states[i]))
            return true;
    return false;
}

const SmState *sm_walk_states(const SmWalk *walk, size_t *count)
{
    *count = walk->count;
    return walk->states;
}

GArray *sm_walk_allowed(const SmWalk *walk)
{
    GArray *allowed = g_array_new(false, false, sizeof(SmEvent));
    for (SmEvent e = 0; e < sm_events_count(sm_automaton_events(walk->automaton)); e++) {
        size_t i = 0;
        while (i < walk->count && !sm_automaton_edges_on(walk->automaton, walk->states[i], e).count)
            i++;
        if (i < walk->count)
            g_array_append_val(allowed, e);
    }
    return allowed;
}

/* A walk that takes the events of another alphabet. */
typedef struct {
    SmWalk *walk;
    const SmEvent *map;
} Reader;

static size_t first_fault(void *data, SmWord word)
{
    const Reader *reader = data;
    sm_walk_restart(reader->walk);
    for (size_t i = 0; i < word.length; i++)
        if (!sm_walk_step(reader->walk, reader->map[word.events[i]]))
            return i;
    return sm_walk_can_stop(reader->walk) ? SIZE_MAX : word.length;
}

GArray *sm_automaton_breaches(const SmAutomaton *automaton, const SmTraces *traces)
{
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    g_autofree SmEvent *map =
        sm_events_map(sm_traces_events(traces), sm_automaton_events(automaton));
    return sm_traces_breaches(traces, first_fault, &(Reader){walk, map});
}

GPtrArray *sm_automaton_accepted(const SmAutomaton *automaton, const SmTraces *traces)
{
    g_autofree SmEvent *map =
        sm_events_map(sm_traces_events(traces), sm_automaton_events(automaton));
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    GPtrArray *words = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmWord given = sm_traces_group_word(traces, g);
        if (first_fault(&(Reader){walk, map}, given) != SIZE_MAX)
            continue;
        GArray *word = g_array_new(false, false, sizeof(SmEvent));
        for (size_t i = 0; i < given.length; i++)
            g_array_append_val(word, map[given.events[i]]);
        g_ptr_array_add(words, word);
    }
    return words;
}

/* Writes the states of each position of the walk into history, with SM_NO_STATE before each set,
 * and returns how many events were allowed. */
static size_t record_walk(Reader reader, SmWord word, GArray *history)
{
    g_array_set_size(history, 0);
    sm_walk_restart(reader.walk);
    for (size_t taken = 0;; taken++) {
        const guint at = history->len;
        g_array_set_size(history, at + 1 + (guint)reader.walk->count);
        g_array_index(history, SmState, at) = SM_NO_STATE;
        for (size_t i = 0; i < reader.walk->count; i++)
            g_array_index(history, SmState, at + 1 + i) = reader.walk->states[i];
        if (taken == word.length || !sm_walk_step(reader.walk, reader.map[word.events[taken]]))
            return taken;
    }
}

/* Counts one run, an accepting one if there is any, by tracing it back from its end. */
static void count_run(Reader reader, SmWord word, uint32_t times, GArray *history, uint32_t *counts)
{
    const SmAutomaton *automaton = reader.walk->automaton;
    const SmEdge *all = sm_automaton_edges(automaton).items;
    size_t position = record_walk(reader, word, history);
    const SmState *at = &g_array_index(history, SmState, history->len - 1);
    SmState state = *at;
    for (; *at != SM_NO_STATE; at--)
        if (sm_automaton_is_accepting(automaton, *at))
            state = *at;
    while (position-- > 0) {
        const SmEdge *used = NULL;
        for (at--; *at != SM_NO_STATE; at--) {
            const SmEdges edges =
                sm_automaton_edges_on(automaton, *at, reader.map[word.events[position]]);
            for (size_t i = 0; i < edges.count; i++)
                if (edges.items[i].target == state)
                    used = &edges.items[i];
        }
        g_assert(used);
        counts[used - all] += times;
        state = used->source;
    }
}

SmAutomaton *sm_automaton_counted(const SmAutomaton *automaton, const SmTraces *traces)
{
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    g_autofree SmEvent *map =
        sm_events_map(sm_traces_events(traces), sm_automaton_events(automaton));
    g_autoptr(GArray) history = g_array_new(false, false, sizeof(SmState));
    const SmEdges edges = sm_automaton_edges(automaton);
    g_autofree uint32_t *counts = g_new0(uint32_t, edges.count + 1);
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmTraceGroup group = sm_traces_group(traces, g);
        if (!sm_traces_is_negative(traces, group.first))
            count_run((Reader){walk, map}, sm_traces_word(traces, group.first), group.count,
                      history, counts);
    }
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_with_states(automaton);
    for (size_t i = 0; i < edges.count; i++) {
        SmEdge edge = edges.items[i];
        edge.count = counts[i];
        sm_automaton_builder_add_edge(builder, edge);
    }
    return sm_automaton_builder_finish(builder);
}
