/* DOT, and the pictures that Graphviz makes of it. */
#include "model/codecs.h"
#include "model/graph.h"
#include <stdlib.h>

enum {
    PIECE_BYTES = 4000, /* Graphviz cannot scan 16 KiB of a string at once */
    PICTURED_CHARACTERS = 400,
    MAX_LAYERED_BUNDLES = 120,
    MAX_PICTURED_BUNDLES = 10000
};

/* Appends a name so that Graphviz shows it letter for letter. */
static void append_literal(GString *label, const char *name, bool for_picture)
{
    const char *last_semicolon = strrchr(name, ';');
    size_t characters = 0;
    for (const char *c = name; *c; c = g_utf8_next_char(c)) {
        if (for_picture && ++characters > PICTURED_CHARACTERS) {
            g_string_append(label, "...");
            return;
        }
        if (!for_picture && ++characters % (PIECE_BYTES / 5) == 0)
            g_string_append(label, "\\\n");
        if (*c == '\\')
            g_string_append(label, "\\\\");
        else if (*c == '&' && (c[1] == '#' || (last_semicolon && c < last_semicolon)))
            g_string_append(label, "&amp;");
        else
            g_string_append_len(label, c, g_utf8_next_char(c) - c);
    }
}

static void describe_states(const SmGraph *graph, const SmAutomaton *automaton, bool for_picture)
{
    Agnode_t *marker = NULL;
    for (SmState state = 0; state < sm_automaton_size(automaton); state++) {
        g_autoptr(GString) label = g_string_new(NULL);
        append_literal(label, sm_automaton_state_name(automaton, state), for_picture);
        sm_graph_set(graph->nodes[state], "label", label->str);
        if (sm_automaton_is_accepting(automaton, state))
            sm_graph_set(graph->nodes[state], "shape", "doublecircle");
        if (!sm_automaton_is_start(automaton, state))
            continue;
        marker = marker ? marker : agnode(graph->graph, (char *)"__start0", true);
        agedge(graph->graph, marker, graph->nodes[state], NULL, true);
    }
    if (marker) {
        sm_graph_set(marker, "shape", "point");
        sm_graph_set(marker, "label", "");
    }
}

static void describe_bundle(Agedge_t *edge, const SmBundle *bundle, const SmEvents *events,
                            bool for_picture)
{
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (size_t i = 0; i < bundle->edges.count; i++) {
        g_string_append(label, i ? "\\n" : "");
        append_literal(label, sm_events_name(events, bundle->edges.items[i].event), for_picture);
        g_string_append_printf(counts, i ? " %u" : "%u", bundle->edges.items[i].count);
    }
    sm_graph_set(edge, "label", label->str);
    if (bundle->count)
        sm_graph_set(edge, "counts", counts->str);
}

static void set_default(const SmGraph *graph, int kind, const char *name, const char *value)
{
    agattr(graph->graph, kind, (char *)name, (char *)value);
}

static SmGraph *described_graph(const SmModel *model, bool for_picture, GError **error)
{
    g_autoptr(SmAutomaton) automaton =
        for_picture ? sm_automaton_ref(model->automaton) : sm_model_flatten(model, error);
    if (!automaton)
        return NULL;
    SmGraph *graph = sm_graph_new(automaton);
    set_default(graph, AGRAPH, SM_DOT_SIGNATURE, "1");
    set_default(graph, AGRAPH, "rankdir", "LR");
    set_default(graph, AGNODE, "label", "\\N");
    set_default(graph, AGNODE, "shape", "circle");
    set_default(graph, AGNODE, "fontname", "Helvetica");
    set_default(graph, AGEDGE, "fontname", "Helvetica");
    set_default(graph, AGEDGE, "fontsize", "11");
    /* Layers with labelled edges would take minutes, here and in the user's own run of dot. */
    if (graph->bundles->len > MAX_LAYERED_BUNDLES) {
        set_default(graph, AGRAPH, "layout", "sfdp");
        set_default(graph, AGRAPH, "overlap", "scale");
        set_default(graph, AGRAPH, "outputorder", "edgesfirst");
        set_default(graph, AGNODE, "style", "filled");
        set_default(graph, AGNODE, "fillcolor", "white");
        set_default(graph, AGEDGE, "color", "gray60");
    }
    describe_states(graph, automaton, for_picture);
    for (size_t i = 0; i < graph->bundles->len; i++)
        describe_bundle(graph->edges[i], &g_array_index(graph->bundles, SmBundle, i),
                        sm_automaton_events(automaton), for_picture);
    return graph;
}

/* Graphviz writes only to streams. format is NULL for the graph's own text. */
static GString *capture(const SmGraph *graph, const char *format, GError **error)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    bool written = stream && (format ? gvRender(graph->context, graph->graph, format, stream)
                                     : agwrite(graph->graph, stream)) == 0;
    written = stream && fclose(stream) == 0 && written && length;
    GString *result = written ? g_string_new_len(bytes, (gssize)length) : NULL;
    free(bytes);
    if (!result)
        sm_fail(error, SM_ERROR_OUTPUT, "Graphviz cannot write %s: %s", format ? format : "DOT",
                sm_graphviz_messages());
    return result;
}

GString *sm_model_to_dot(const SmModel *model, GError **error)
{
    g_autoptr(SmGraph) graph = described_graph(model, false, error);
    return graph ? capture(graph, NULL, error) : NULL;
}

/* Multiplied in, side rules would make the picture unreadable; so they stand below it. */
static void add_caption(const SmGraph *graph, const GPtrArray *side_rules)
{
    g_autoptr(GString) caption = g_string_new("\\nThese rules hold too:\\l");
    for (size_t i = 0; i < side_rules->len; i++) {
        append_literal(caption, ((const SmRule *)side_rules->pdata[i])->text, true);
        g_string_append(caption, "\\l");
    }
    set_default(graph, AGRAPH, "label", caption->str);
    set_default(graph, AGRAPH, "fontname", "Helvetica");
}

static GString *picture(const SmModel *model, const char *format, const char *inches,
                        GError **error)
{
    g_autoptr(SmGraph) graph = described_graph(model, true, error);
    if (!graph)
        return NULL;
    if (graph->bundles->len > MAX_PICTURED_BUNDLES) {
        sm_fail(error, SM_ERROR_LIMIT, "a picture holds at most %d arrows; write .dot or .json",
                MAX_PICTURED_BUNDLES);
        return NULL;
    }
    if (model->side_rules->len)
        add_caption(graph, model->side_rules);
    set_default(graph, AGRAPH, "size", inches);
    return sm_graph_lay_out(graph, "dot", error) ? capture(graph, format, error) : NULL;
}

GString *sm_model_to_svg(const SmModel *model, GError **error)
{
    return picture(model, "svg", "", error);
}

GString *sm_model_to_png(const SmModel *model, GError **error)
{
    return picture(model, "png", "40,40", error);
}
