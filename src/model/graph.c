#include "model/graph.h"
#include "base/numeric.h"
#include <stdlib.h>

/* Graphviz's own state is global, so its guard has to be. */
static GMutex lock;
static char messages[512];
static GVC_t *context; /* kept, because each new one loads the plug-ins again */

static int collect(char *message)
{
    g_strlcat(messages, message, sizeof messages);
    return 0;
}

void sm_graphviz_lock(void)
{
    g_mutex_lock(&lock);
    messages[0] = '\0';
    agseterrf(collect);
    agreseterrors();
}

void sm_graphviz_unlock(void)
{
    g_mutex_unlock(&lock);
}

const char *sm_graphviz_messages(void)
{
    return messages;
}

static int by_ends(const void *left, const void *right)
{
    const SmEdge *a = left, *b = right;
    return a->source != b->source   ? SM_COMPARE(a->source, b->source)
           : a->target != b->target ? SM_COMPARE(a->target, b->target)
                                    : SM_COMPARE(a->event, b->event);
}

static void clear_bundle(void *bundle)
{
    g_free((SmEdge *)((SmBundle *)bundle)->edges.items);
}

GArray *sm_automaton_bundles(const SmAutomaton *automaton)
{
    const SmEdges all = sm_automaton_edges(automaton);
    g_autofree SmEdge *edges = g_memdup2(all.items, all.count * sizeof *edges);
    if (edges)
        qsort(edges, all.count, sizeof *edges, by_ends);
    GArray *bundles = g_array_new(false, false, sizeof(SmBundle));
    g_array_set_clear_func(bundles, clear_bundle);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        SmBundle bundle = {.source = edges[first].source, .target = edges[first].target};
        while (end < all.count && edges[end].source == bundle.source &&
               edges[end].target == bundle.target)
            bundle.count += edges[end++].count;
        bundle.edges =
            (SmEdges){g_memdup2(edges + first, (end - first) * sizeof *edges), end - first};
        g_array_append_val(bundles, bundle);
    }
    return bundles;
}

SmGraph *sm_graph_new(const SmAutomaton *automaton)
{
    SmGraph *graph = g_new0(SmGraph, 1);
    graph->bundles = sm_automaton_bundles(automaton);
    graph->nodes = g_new(Agnode_t *, sm_automaton_size(automaton));
    graph->edges = g_new(Agedge_t *, graph->bundles->len);
    sm_graphviz_lock();
    graph->graph = agopen((char *)"model", Agdirected, NULL);
    for (SmState state = 0; state < sm_automaton_size(automaton); state++) {
        g_autofree char *id = g_strdup_printf("s%u", state);
        graph->nodes[state] = agnode(graph->graph, id, true);
    }
    for (size_t i = 0; i < graph->bundles->len; i++) {
        const SmBundle *bundle = &g_array_index(graph->bundles, SmBundle, i);
        graph->edges[i] = agedge(graph->graph, graph->nodes[bundle->source],
                                 graph->nodes[bundle->target], NULL, true);
    }
    return graph;
}

void sm_graph_free(SmGraph *graph)
{
    if (!graph)
        return;
    if (graph->context)
        gvFreeLayout(graph->context, graph->graph);
    agclose(graph->graph);
    sm_graphviz_unlock();
    g_array_unref(graph->bundles);
    g_free(graph->nodes);
    g_free(graph->edges);
    g_free(graph);
}

void sm_graph_set(void *object, const char *name, const char *value)
{
    agsafeset(object, (char *)name, (char *)value, (char *)"");
}

bool sm_graph_lay_out(SmGraph *graph, const char *engine, GError **error)
{
    if (!context)
        context = gvContext();
    if (gvLayout(context, graph->graph, engine) != 0)
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "Graphviz cannot lay out the model: %s",
                       g_strstrip(messages));
    graph->context = context;
    return true;
}
