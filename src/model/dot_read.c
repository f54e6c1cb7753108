/* Our own DOT, and that of AALpy, LearnLib and EFSM-tools. */
#include "base/numeric.h"
#include "model/codecs.h"
#include "model/dot_parse.h"
#include "model/draft.h"
#include "model/graph.h"
#include "read/input.h"

typedef struct {
    Agraph_t *graph;
    SmDraft *draft;
    bool is_ours;       /* then labels are exact, and so are the marks on states */
    GHashTable *states; /* node to state; start markers have none */
} DotReader;

static const char *attribute(void *object, const char *name)
{
    const char *value = agget(object, (char *)name);
    return value ? value : "";
}

/* The lines of a label, with Graphviz's escapes undone. */
static char **label_lines(void *object)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *c = attribute(object, "label"); *c; c++) {
        if (*c == '\\' && c[1] && strchr("nlr\\", c[1]))
            g_string_append_c(text, *++c == '\\' ? '\\' : '\n');
        else
            g_string_append_c(text, *c);
        if (g_str_has_prefix(c, "&amp;"))
            c += strlen("amp;");
    }
    return g_strsplit(text->str, "\n", 0);
}

/* An unseen node whose only job is to point at the start states. */
static bool is_start_marker(Agraph_t *graph, Agnode_t *node)
{
    static const char *const shapes[] = {"none", "point", "plaintext", "plain", NULL};
    if (agfstin(graph, node))
        return false;
    if (g_str_has_prefix(agnameof(node), "__start"))
        return true;
    for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
        if (*attribute(edge, "label"))
            return false;
    return g_strv_contains(shapes, attribute(node, "shape")) ||
           strstr(attribute(node, "style"), "invis");
}

static bool is_accepting(G_GNUC_UNUSED Agraph_t *graph, Agnode_t *node)
{
    return g_str_has_prefix(attribute(node, "shape"), "double") ||
           strcmp(attribute(node, "peripheries"), "2") == 0;
}

static bool is_pointed_at(Agraph_t *graph, Agnode_t *node)
{
    for (Agedge_t *edge = agfstin(graph, node); edge; edge = agnxtin(graph, edge))
        if (!*attribute(edge, "label") && is_start_marker(graph, agtail(edge)))
            return true;
    return false;
}

static bool is_bold(G_GNUC_UNUSED Agraph_t *graph, Agnode_t *node)
{
    return strstr(attribute(node, "style"), "bold");
}

static bool is_numbered_zero(G_GNUC_UNUSED Agraph_t *graph, Agnode_t *node)
{
    return g_strv_contains((const char *const[]){"0", "s0", "q0", NULL}, agnameof(node));
}

static SmState state_of(const DotReader *reader, Agnode_t *node)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->states, node)) - 1;
}

/* Returns whether any state passed the test. */
static bool mark_states(const DotReader *reader, bool (*test)(Agraph_t *, Agnode_t *),
                        void (*mark)(SmAutomatonBuilder *, SmState, bool))
{
    bool any = false;
    for (Agnode_t *node = agfstnode(reader->graph); node; node = agnxtnode(reader->graph, node))
        if (state_of(reader, node) != SM_NO_STATE && test(reader->graph, node)) {
            mark(reader->draft->builder, state_of(reader, node), true);
            any = true;
        }
    return any;
}

static void mark_starts_and_ends(const DotReader *reader)
{
    const bool has_start = mark_states(reader, is_pointed_at, sm_automaton_builder_set_start);
    const bool has_end = mark_states(reader, is_accepting, sm_automaton_builder_set_accepting);
    if (reader->is_ours)
        return;
    if (!has_start && !mark_states(reader, is_bold, sm_automaton_builder_set_start) &&
        !mark_states(reader, is_numbered_zero, sm_automaton_builder_set_start))
        sm_automaton_builder_set_start(reader->draft->builder, 0, true);
    /* A Mealy machine may stop anywhere. */
    for (SmState state = 0; !has_end && state < g_hash_table_size(reader->states); state++)
        sm_automaton_builder_set_accepting(reader->draft->builder, state, true);
}

static int by_number(const void *left, const void *right)
{
    const guint64 a = g_ascii_strtoull(agnameof(*(Agnode_t *const *)left) + 1, NULL, 10);
    const guint64 b = g_ascii_strtoull(agnameof(*(Agnode_t *const *)right) + 1, NULL, 10);
    return SM_COMPARE(a, b);
}

/* Graphviz writes nodes in an order of its own, but ours have their numbers in their names. */
static GPtrArray *state_nodes(const DotReader *reader)
{
    GPtrArray *nodes = g_ptr_array_new();
    bool numbered = reader->is_ours;
    for (Agnode_t *node = agfstnode(reader->graph); node; node = agnxtnode(reader->graph, node))
        if (!is_start_marker(reader->graph, node)) {
            g_ptr_array_add(nodes, node);
            numbered = numbered && *agnameof(node) == 's';
        }
    if (numbered)
        g_ptr_array_sort(nodes, by_number);
    return nodes;
}

static bool read_states(const DotReader *reader, GError **error)
{
    const char *file = reader->draft->file;
    g_autoptr(GPtrArray) nodes = state_nodes(reader);
    for (size_t i = 0; i < nodes->len; i++) {
        Agnode_t *node = nodes->pdata[i];
        g_auto(GStrv) lines = label_lines(node);
        const bool labelled =
            reader->is_ours && lines[0] && strcmp(attribute(node, "label"), "\\N") != 0;
        const char *name = labelled ? lines[0] : agnameof(node);
        const SmState state = sm_draft_state(reader->draft, sm_span(name), 0, error);
        if (state == SM_NO_STATE)
            return false;
        if (state != g_hash_table_size(reader->states))
            return sm_fail_at(error, file, 0, "two states are called \"%.60s\"", name);
        g_hash_table_insert(reader->states, node, GUINT_TO_POINTER(state + 1));
    }
    return reader->is_ours || g_hash_table_size(reader->states) ||
           sm_fail_at(error, file, 0, "the graph has no states");
}

/* Others pad their labels, and write a Mealy step as "input / output" or "input/output". */
static char *tidied(const char *line)
{
    GString *name = g_string_new(NULL);
    SmSpan rest = sm_span_trim(sm_span(line));
    if (sm_span_find(rest, "/")) {
        sm_span_assign(name, sm_span_trim(sm_span_until(&rest, '/')));
        g_string_append_c(name, '/');
        rest = sm_span_trim(rest);
    }
    return g_string_free(g_string_append_len(name, rest.text, (gssize)rest.length), false);
}

static bool read_edge(const DotReader *reader, Agedge_t *arrow, GError **error)
{
    g_auto(GStrv) lines = label_lines(arrow);
    SmSpan counts = sm_span(attribute(arrow, "counts"));
    SmEdge edge = {state_of(reader, agtail(arrow)), state_of(reader, aghead(arrow)), SM_NO_EVENT,
                   0};
    const bool is_html = lines[0] && aghtmlstr(agget(arrow, (char *)"label"));
    for (char **line = lines; *line && !is_html; line++) {
        g_autofree char *name = reader->is_ours ? g_strdup(*line) : tidied(*line);
        if (!*name)
            continue;
        if ((edge.event = sm_draft_event(reader->draft, sm_span(name), 0, error)) == SM_NO_EVENT)
            return false;
        uint64_t count;
        sm_span_number(sm_span_word(&counts), &count);
        edge.count = (uint32_t)MIN(count, UINT32_MAX);
        sm_automaton_builder_add_edge(reader->draft->builder, edge);
    }
    g_autofree char *source = g_strdup(agnameof(agtail(arrow)));
    return edge.event != SM_NO_EVENT ||
           sm_fail_at(error, reader->draft->file, 0,
                      "the edge %.60s -> %.60s needs a label in plain text that names its event",
                      source, agnameof(aghead(arrow)));
}

static bool read_edges(const DotReader *reader, GError **error)
{
    Agraph_t *graph = reader->graph;
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node))
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
            if (state_of(reader, node) != SM_NO_STATE && !read_edge(reader, edge, error))
                return false;
    return true;
}

static SmModel *model_of(Agraph_t *graph, const char *path, GError **error)
{
    if (!agisdirected(graph)) {
        sm_fail_at(error, path, 0, "a model must be a digraph");
        return NULL;
    }
    g_auto(SmDraft) draft = sm_draft(path);
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    const DotReader reader = {graph, &draft, *attribute(graph, SM_DOT_SIGNATURE) != '\0', states};
    if (!read_states(&reader, error) || !read_edges(&reader, error))
        return NULL;
    mark_starts_and_ends(&reader);
    return sm_draft_finish(&draft, NULL, NULL);
}

SmModel *sm_dot_load(const char *path, GError **error)
{
    g_autoptr(GString) text = sm_input_load(path, error);
    if (!text)
        return NULL;
    sm_graphviz_lock();
    Agraph_t *graph = sm_dot_parse(text, path, error);
    SmModel *model = graph ? model_of(graph, path, error) : NULL;
    if (graph)
        agclose(graph);
    sm_graphviz_unlock();
    return model;
}
