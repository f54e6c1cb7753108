#ifndef SM_TREE_H
#define SM_TREE_H
#include "trace/traces.h"

typedef uint32_t SmNode;
#define SM_NO_NODE UINT32_MAX

/* The prefix tree of positive traces; immutable. Nodes are numbered breadth first from the root,
 * 0, so a parent precedes its children, and siblings are consecutive and sorted by event. */
typedef struct {
    SmEvents *events;
    size_t size;
    bool is_whole;       /* no positive trace is left out or cut */
    SmNode *parent;      /* the root is its own */
    SmEvent *label;      /* the event that leads here; SM_NO_EVENT for the root */
    SmNode *first_child; /* size + 1 entries: children run up to the next node's first child */
    uint32_t *passing;   /* traces with this prefix, repeats included */
    uint32_t *variants;  /* different traces with this prefix */
    uint32_t *ending;    /* traces that end here, repeats included */
    uint32_t *example;   /* one trace with this prefix */
} SmTree;

/* keep says for each group of traces whether it goes in; NULL takes every positive one. */
SmTree *sm_tree_new(const SmTraces *traces, const bool *keep);
/* The same, but traces break off, without ending, after depth events. */
SmTree *sm_tree_new_cut(const SmTraces *traces, const bool *keep, size_t depth);
SmTree *sm_tree_ref(const SmTree *tree);
void sm_tree_unref(SmTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTree, sm_tree_unref)

SmNode sm_tree_child(const SmTree *tree, SmNode node, SmEvent event); /* or SM_NO_NODE */
GArray *sm_tree_prefix(const SmTree *tree, SmNode node);              /* of SmEvent */
#endif
