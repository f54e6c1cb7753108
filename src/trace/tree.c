#include "trace/tree.h"
#include "base/shared.h"

typedef struct {
    SmWord word;
    SmTraceGroup group;
    bool is_cut;
    SmNode node; /* how far it has been laid into the tree */
} Variant;

static int by_word(const void *a, const void *b)
{
    return sm_word_compare(((const Variant *)a)->word, ((const Variant *)b)->word);
}

static size_t count_nodes(const Variant *variants, size_t count)
{
    size_t nodes = 1;
    for (size_t v = 0; v < count; v++) {
        const SmWord word = variants[v].word, before = v ? variants[v - 1].word : (SmWord){0};
        size_t shared = 0;
        while (shared < before.length && shared < word.length &&
               before.events[shared] == word.events[shared])
            shared++;
        nodes += word.length - shared;
    }
    return nodes;
}

/* With the words sorted, each level's nodes appear in breadth-first order. */
static void lay_levels(SmTree *tree, Variant *variants, size_t count)
{
    SmNode last = 0;
    for (size_t depth = 0; count > 0; depth++) {
        size_t continuing = 0;
        for (size_t v = 0; v < count; v++) {
            Variant variant = variants[v];
            const SmNode node = variant.node;
            tree->passing[node] += variant.group.count;
            if (tree->variants[node]++ == 0)
                tree->example[node] = variant.group.first;
            if (variant.word.length == depth) {
                tree->ending[node] += variant.is_cut ? 0 : variant.group.count;
                continue;
            }
            const SmEvent event = variant.word.events[depth];
            if (tree->parent[last] != node || tree->label[last] != event) {
                tree->parent[++last] = node;
                tree->label[last] = event;
            }
            variant.node = last;
            variants[continuing++] = variant;
        }
        count = continuing;
    }
}

SmTree *sm_tree_new(const SmTraces *traces, const bool *keep)
{
    return sm_tree_new_cut(traces, keep, SIZE_MAX);
}

SmTree *sm_tree_new_cut(const SmTraces *traces, const bool *keep, size_t depth)
{
    g_autofree Variant *variants = g_new(Variant, sm_traces_group_count(traces) + 1);
    size_t count = 0;
    bool is_whole = true;
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmTraceGroup group = sm_traces_group(traces, g);
        const SmWord word = sm_traces_word(traces, group.first);
        const bool positive = !sm_traces_is_negative(traces, group.first);
        const bool kept = keep ? keep[g] : positive, cut = word.length > depth;
        if (kept)
            variants[count++] = (Variant){{word.events, MIN(word.length, depth)}, group, cut, 0};
        is_whole &= !positive || (kept && !cut);
    }
    qsort(variants, count, sizeof *variants, by_word);

    const size_t size = count_nodes(variants, count);
    SmTree *tree = g_atomic_rc_box_new(SmTree);
    *tree = (SmTree){.events = sm_events_ref(sm_traces_events(traces)),
                     .size = size,
                     .is_whole = is_whole,
                     .parent = g_new0(SmNode, size),
                     .label = g_new(SmEvent, size),
                     .first_child = g_new(SmNode, size + 1),
                     .passing = g_new0(uint32_t, size),
                     .variants = g_new0(uint32_t, size),
                     .ending = g_new0(uint32_t, size),
                     .example = g_new0(uint32_t, size)};
    tree->label[0] = SM_NO_EVENT;
    lay_levels(tree, variants, count);
    for (SmNode node = 0, child = 1; node <= size; node++) {
        while (child < size && tree->parent[child] < node)
            child++;
        tree->first_child[node] = child;
    }
    return tree;
}

static void clear_tree(void *data)
{
    SmTree *tree = data;
    sm_events_unref(tree->events);
    g_free(tree->parent);
    g_free(tree->label);
    g_free(tree->first_child);
    g_free(tree->passing);
    g_free(tree->variants);
    g_free(tree->ending);
    g_free(tree->example);
}

SM_DEFINE_SHARED(SmTree, sm_tree, clear_tree)

SmNode sm_tree_child(const SmTree *tree, SmNode node, SmEvent event)
{
    for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++)
        if (tree->label[child] == event)
            return child;
    return SM_NO_NODE;
}

GArray *sm_tree_prefix(const SmTree *tree, SmNode node)
{
    guint depth = 0;
    for (SmNode at = node; at != 0; at = tree->parent[at])
        depth++;
    GArray *word = g_array_set_size(g_array_new(false, false, sizeof(SmEvent)), depth);
    for (SmNode at = node; at != 0; at = tree->parent[at])
        g_array_index(word, SmEvent, --depth) = tree->label[at];
    return word;
}
