/* The graph of identifiers that the triples make. */
#include "model/graph.h"
#include "prose/triples.h"
#include <stdio.h>

static void count_node(json_t *nodes, json_t *by_name, const char *name)
{
    json_t *node = json_object_get(by_name, name);
    if (!node) {
        node = json_pack("{ss si}", "name", name, "triples", 0);
        json_array_append_new(nodes, node);
        json_object_set(by_name, name, node);
    }
    json_t *count = json_object_get(node, "triples");
    json_integer_set(count, json_integer_value(count) + 1);
}

static void add_edge(json_t *edges, json_t *by_triple, const SmTriple *triple)
{
    g_autofree char *key = g_strjoin("\n", triple->subject, triple->verb, triple->object, NULL);
    json_t *edge = json_object_get(by_triple, key);
    if (!edge) {
        edge = json_pack("{ss ss ss ss? s[]}", "from", triple->subject, "to", triple->object,
                         "verb", triple->verb, "property", triple->property, "sentences");
        json_array_append_new(edges, edge);
        json_object_set(by_triple, key, edge);
    }
    json_array_append_new(json_object_get(edge, "sentences"), sm_passage_json(triple->sentence));
}

json_t *sm_triples_graph_json(const GPtrArray *triples)
{
    json_t *nodes = json_array(), *edges = json_array();
    g_autoptr(json_t) by_name = json_object();
    g_autoptr(json_t) by_triple = json_object();
    for (size_t i = 0; i < triples->len; i++) {
        const SmTriple *triple = triples->pdata[i];
        count_node(nodes, by_name, triple->subject);
        count_node(nodes, by_name, triple->object);
        add_edge(edges, by_triple, triple);
    }
    return json_pack("{so so}", "nodes", nodes, "edges", edges);
}

static char *text_at(const json_t *object, const char *key)
{
    return (char *)json_string_value(json_object_get(object, key));
}

/* Names and verbs are single words, so Graphviz finds no escape in them. */
static void draw_edge(Agraph_t *graph, const json_t *edge)
{
    Agnode_t *from = agnode(graph, text_at(edge, "from"), true);
    Agedge_t *drawn = agedge(graph, from, agnode(graph, text_at(edge, "to"), true), NULL, true);
    g_autofree char *count =
        g_strdup_printf("%zu", json_array_size(json_object_get(edge, "sentences")));
    sm_graph_set(drawn, "label", text_at(edge, "verb"));
    sm_graph_set(drawn, "sentences", count);
    if (text_at(edge, "property"))
        sm_graph_set(drawn, "property", text_at(edge, "property"));
}

char *sm_triples_graph_dot(const GPtrArray *triples)
{
    g_autoptr(json_t) json = sm_triples_graph_json(triples);
    const json_t *edges = json_object_get(json, "edges");
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    sm_graphviz_lock();
    Agraph_t *graph = agopen((char *)"identifiers", Agdirected, NULL);
    sm_graph_set(graph, "rankdir", "LR");
    for (size_t i = 0; i < json_array_size(edges); i++)
        draw_edge(graph, json_array_get(edges, i));
    agwrite(graph, stream);
    agclose(graph);
    sm_graphviz_unlock();
    fclose(stream);
    return text;
}
