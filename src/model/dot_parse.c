#include "model/dot_parse.h"
#include "read/input.h"
#include <errno.h>

enum {
    MAX_MIB = 32,        /* Graphviz takes some fifty times the text's size in memory */
    MAX_GROUPING_KIB = 4 /* {a b} -> {c d} makes edges by the square of its length */
};

static bool joins_groups(const GString *text)
{
    g_autoptr(GRegex) regex = g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|"
                                          "\\}\\s*+->|,\\s*+\\w++\\s*+->|->\\s*+subgraph",
                                          G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(regex, text->str, (gssize)text->len, 0, 0, NULL, NULL);
}

static bool check_size(const GString *text, const char *path, GError **error)
{
    if (text->len >> 20 >= MAX_MIB)
        return sm_fail(error, SM_ERROR_LIMIT, "%s: more than %d MiB of DOT; use .fsm or .json",
                       path, MAX_MIB);
    if (text->len >> 10 >= MAX_GROUPING_KIB && joins_groups(text))
        return sm_fail(error, SM_ERROR_LIMIT, "%s: past %d KiB, an edge must join two single nodes",
                       path, MAX_GROUPING_KIB);
    return sm_check_nesting(sm_span_of(text), path, 1, error);
}

static bool parses_as(const char *text, const char *name)
{
    Agraph_t *graph = agmemread(text);
    const bool matches = graph && strcmp(agnameof(graph), name) == 0;
    if (graph)
        agclose(graph);
    return matches;
}

/* A file that ends inside a comment or a string leaves Graphviz's global scanner there, where it
 * would swallow the next file. Nothing resets it but the missing closer. */
static void reset_scanner(void)
{
    static const char *const closers[] = {"*/", "\"", ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>"};
    for (size_t i = 0; !parses_as("graph probe {}", "probe"); i++)
        parses_as(closers[i % G_N_ELEMENTS(closers)], "");
}

static Agraph_t *parse(FILE *stream, const char *path, GError **error)
{
    agreadline(1);
    Agraph_t *graph = agread(stream, NULL);
    size_t count = graph != NULL;
    for (Agraph_t *further; count && (further = agread(stream, NULL)); count++)
        agclose(further);
    const char *failure = strstr(sm_graphviz_messages(), "Error: ");
    if (count == 1 && !failure)
        return graph;
    if (graph)
        agclose(graph);
    if (failure)
        sm_fail_at(error, path, 0, "not valid DOT: %.*s", (int)strcspn(failure, "\n") - 7,
                   failure + 7);
    else
        sm_fail_at(error, path, 0, "expected one graph, but found %zu", count);
    return NULL;
}

Agraph_t *sm_dot_parse(const GString *text, const char *path, GError **error)
{
    if (!check_size(text, path, error))
        return NULL;
    FILE *stream = fmemopen(text->str, text->len, "r");
    if (!stream) {
        sm_fail_at(error, path, 0, "%s", g_strerror(errno));
        return NULL;
    }
    Agraph_t *graph = parse(stream, path, error);
    fclose(stream);
    reset_scanner();
    return graph;
}
