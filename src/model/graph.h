#ifndef SM_MODEL_GRAPH_H
#define SM_MODEL_GRAPH_H
#include "automaton/automaton.h"
#include <gvc.h>

/* Graphviz is not thread-safe, so every call into it is made under this lock, which is not
 * recursive. Meanwhile its messages are collected instead of printed. */
void sm_graphviz_lock(void);
void sm_graphviz_unlock(void);
const char *sm_graphviz_messages(void); /* since the lock was taken */

/* All the transitions from one state to another. */
typedef struct {
    SmState source, target;
    SmEdges edges; /* by event */
    size_t count;  /* the sum of their counts */
} SmBundle;

/* An array of SmBundle, sorted by source and then target, that owns what they point to. */
GArray *sm_automaton_bundles(const SmAutomaton *automaton);

/* An automaton as a graph without attributes: a node for each state, an edge for each bundle.
 * It holds the lock from sm_graph_new() to sm_graph_free(), which must run on one thread. */
typedef struct {
    Agraph_t *graph;
    Agnode_t **nodes; /* for each state */
    GArray *bundles;  /* of SmBundle */
    Agedge_t **edges; /* for each bundle */
    GVC_t *context;   /* NULL until it is laid out */
} SmGraph;

SmGraph *sm_graph_new(const SmAutomaton *automaton);
void sm_graph_free(SmGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmGraph, sm_graph_free)

/* Sets an attribute of a graph, a node or an edge. */
void sm_graph_set(void *object, const char *name, const char *value);

/* Once. Afterwards ND_coord(), ED_spl() and the like hold the layout. engine is such as "dot",
 * whose time grows steeply past 150 bundles. */
bool sm_graph_lay_out(SmGraph *graph, const char *engine, GError **error);
#endif
