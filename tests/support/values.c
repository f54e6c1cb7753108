#include "support/support.h"
#include "trace/builder.h"

static char **words_of(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    return g_strsplit(stripped, " ", 0);
}

SmTraces *test_traces(const char *text)
{
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    sm_trace_builder_set_file(builder, "test");
    g_auto(GStrv) lines = g_strsplit(text, ";", 0);
    for (size_t i = 0; lines[i]; i++) {
        const bool negative = *g_strstrip(lines[i]) == '!';
        const size_t trace = sm_trace_builder_open(builder, i + 1, negative, NULL);
        g_auto(GStrv) words = words_of(lines[i] + negative);
        for (char **word = words; *word; word++)
            cr_assert(sm_trace_builder_add(builder, trace, *word, strlen(*word), i + 1, SM_NO_TIME,
                                           NULL));
    }
    return sm_trace_builder_finish(builder, 0, NULL);
}

static SmState state_numbered(SmAutomatonBuilder *builder, size_t *size, const char *number)
{
    const SmState state = (SmState)g_ascii_strtoull(number, NULL, 10);
    for (; *size <= state; ++*size)
        sm_automaton_builder_add_state(builder, *size == 0, false);
    return state;
}

SmAutomaton *test_automaton(const char *edges, const char *accepting)
{
    g_autoptr(SmEvents) events = sm_events_new();
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    size_t size = 0;
    state_numbered(builder, &size, "0");
    g_auto(GStrv) lines = g_strsplit(edges, ";", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = words_of(*line);
        cr_assert_eq(g_strv_length(words), 3, "not an edge: %s", *line);
        SmEdge edge = {.event = sm_events_intern(events, words[1], strlen(words[1]), NULL)};
        edge.source = state_numbered(builder, &size, words[0]);
        edge.target = state_numbered(builder, &size, words[2]);
        sm_automaton_builder_add_edge(builder, edge);
    }
    g_auto(GStrv) finals = words_of(accepting);
    for (char **number = finals; *number; number++)
        sm_automaton_builder_set_accepting(builder, state_numbered(builder, &size, *number), true);
    return sm_automaton_builder_finish(builder);
}

SmAutomaton *test_random_automaton(gsl_rng *random, size_t states, size_t events,
                                   bool deterministic)
{
    g_autoptr(SmEvents) names = sm_events_new();
    for (size_t e = 0; e < events; e++)
        sm_events_intern(names, &(char){(char)('a' + e)}, 1, NULL);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(names);
    for (size_t s = 0; s < states; s++) {
        const bool start = s == 0 || (!deterministic && gsl_rng_uniform(random) < 0.2);
        sm_automaton_builder_add_state(builder, start, gsl_rng_uniform(random) < 0.5);
    }
    for (size_t i = 0; i < states * events * (deterministic ? 1 : 2); i++) {
        const SmEdge edge = {.source = (SmState)(i / events % states),
                             .target = (SmState)gsl_rng_uniform_int(random, states),
                             .event = (SmEvent)(i % events)};
        if (gsl_rng_uniform(random) < (deterministic ? 0.75 : 0.5))
            sm_automaton_builder_add_edge(builder, edge);
    }
    return sm_automaton_builder_finish(builder);
}

bool test_accepts(const SmAutomaton *automaton, const char *sequence)
{
    const size_t size = sm_automaton_size(automaton);
    const SmEdges edges = sm_automaton_edges(automaton);
    g_autofree bool *current = g_new0(bool, size + 1);
    for (SmState s = 0; s < size; s++)
        current[s] = sm_automaton_is_start(automaton, s);
    g_auto(GStrv) words = words_of(sequence);
    for (char **word = words; *word; word++) {
        const SmEvent event = sm_events_find(sm_automaton_events(automaton), *word);
        bool *next = g_new0(bool, size + 1);
        for (size_t i = 0; i < edges.count; i++)
            next[edges.items[i].target] |=
                current[edges.items[i].source] && edges.items[i].event == event;
        g_free(current);
        current = next;
    }
    for (SmState s = 0; s < size; s++)
        if (current[s] && sm_automaton_is_accepting(automaton, s))
            return true;
    return false;
}

GPtrArray *test_all_sequences(size_t events, size_t length)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(all, g_strdup(""));
    for (size_t i = 0; i < all->len; i++) {
        const char *prefix = all->pdata[i];
        for (size_t e = 0; e < events && (strlen(prefix) + 1) / 2 < length; e++)
            g_ptr_array_add(all, g_strdup_printf("%s%s%c", prefix, i ? " " : "", (int)('a' + e)));
    }
    return all;
}
