#include "support/machines.h"

SmAutomaton *test_file_machine(void)
{
    return test_automaton(
        "0 File 1; 1 isOpen:FALSE 1; 1 open 2; 2 isOpen:TRUE 2; 2 read 2; 2 close 1", "1 2");
}

GString *test_walks(const SmAutomaton *automaton, size_t count, size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        SmState state = 0;
        for (size_t length = 0;; length++) {
            const SmEdges edges = sm_automaton_edges_from(automaton, state);
            if (!edges.count || (length && sm_automaton_is_accepting(automaton, state) &&
                                 gsl_rng_uniform(random) < 0.1))
                break;
            const SmEdge edge = edges.items[gsl_rng_uniform_int(random, edges.count)];
            g_string_append_printf(lines, "%s%s", length ? " " : "",
                                   sm_events_name(sm_automaton_events(automaton), edge.event));
            state = edge.target;
        }
        g_string_append_c(lines, '\n');
    }
    return lines;
}

SmTraces *test_traces_of_lines(const char *lines)
{
    g_autofree char *text = g_strdup(lines);
    if (g_str_has_suffix(text, "\n"))
        text[strlen(text) - 1] = '\0';
    return test_traces(g_strdelimit(text, "\n", ';'));
}

SmTraces *test_walk_traces(const SmAutomaton *automaton, size_t count, size_t seed)
{
    g_autoptr(GString) lines = test_walks(automaton, count, seed);
    return test_traces_of_lines(lines->str);
}

GString *test_with_strays(const char *lines, const char *names, double share, size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_auto(GStrv) strays = g_strsplit(names, " ", 0);
    GString *damaged = g_string_new(NULL);
    for (const char *at = lines; *at; at++) {
        if (at > lines && g_ascii_isspace(*at) && !g_ascii_isspace(at[-1]) &&
            gsl_rng_uniform(random) < share)
            g_string_append_printf(damaged, " %s",
                                   strays[gsl_rng_uniform_int(random, g_strv_length(strays))]);
        g_string_append_c(damaged, *at);
    }
    return damaged;
}

SmSnapshot *test_mine(const SmTraces *traces, SmMineOptions options)
{
    g_autoptr(SmRequest) request = sm_request_new(traces, &options);
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    g_autoptr(GError) error = NULL;
    SmSnapshot *snapshot = sm_pipeline_run(pipeline, request, SM_STAGE_MODEL, NULL, &error);
    cr_assert_not_null(snapshot, "%s", error->message);
    return snapshot;
}

bool test_same_language(const SmAutomaton *a, const SmAutomaton *b)
{
    g_autoptr(GPtrArray) only_a = sm_automaton_surplus(a, b, 1, NULL);
    g_autoptr(GPtrArray) only_b = sm_automaton_surplus(b, a, 1, NULL);
    return only_a->len == 0 && only_b->len == 0;
}
