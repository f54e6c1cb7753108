#include "synth/conflicts.h"
#include "base/numeric.h"
#include "synth/clique.h"

enum { LOOK_AHEAD = 128 }; /* pairs of nodes, outside the stored graph */
#define NO_VERTEX UINT16_MAX

struct SmConflicts {
    const SmProblem *problem;
    GArray *nodes;       /* of the vertices, heaviest first */
    uint16_t *vertex_of; /* for each node, or NO_VERTEX */
    SmVertices *neighbours;
    GArray *clique;
};

/* Steps both nodes on through their siblings, up to the ends, until they have the same event. */
static bool next_match(const SmTree *tree, SmNode pair[2], const SmNode ends[2])
{
    while (pair[0] < ends[0] && pair[1] < ends[1]) {
        if (tree->label[pair[0]] == tree->label[pair[1]])
            return true;
        pair[tree->label[pair[0]] > tree->label[pair[1]]]++;
    }
    return false;
}

static bool look_up(const SmConflicts *conflicts, SmNode a, SmNode b, size_t *budget);

static bool look_below(const SmConflicts *conflicts, SmNode a, SmNode b, size_t *budget)
{
    const SmTree *tree = conflicts->problem->tree;
    SmNode pair[2];
    if (sm_problem_clashing_children(conflicts->problem, a, b, pair))
        return true;
    const SmNode ends[2] = {tree->first_child[a + 1], tree->first_child[b + 1]};
    for (pair[0] = tree->first_child[a], pair[1] = tree->first_child[b];
         next_match(tree, pair, ends); pair[0]++)
        if (look_up(conflicts, pair[0], pair[1], budget))
            return true;
    return false;
}

static bool look_up(const SmConflicts *conflicts, SmNode a, SmNode b, size_t *budget)
{
    const size_t left = conflicts->vertex_of[a], right = conflicts->vertex_of[b];
    if (left != NO_VERTEX && right != NO_VERTEX)
        return sm_vertices_have(&conflicts->neighbours[left], right);
    if (!*budget || (!conflicts->problem->weight[a] && !conflicts->problem->weight[b]))
        return false;
    --*budget;
    return look_below(conflicts, a, b, budget);
}

bool sm_conflicts_between(const SmConflicts *conflicts, SmNode a, SmNode b)
{
    size_t budget = LOOK_AHEAD;
    return look_up(conflicts, a, b, &budget);
}

bool sm_conflicts_witness(const SmProblem *problem, SmNode a, SmNode b, SmNode ends[2])
{
    const SmTree *tree = problem->tree;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(SmNode));
    g_array_append_vals(queue, (SmNode[]){a, b}, 2);
    for (size_t head = 0; head < queue->len; head += 2) {
        a = g_array_index(queue, SmNode, head);
        b = g_array_index(queue, SmNode, head + 1);
        if (sm_problem_clashing_children(problem, a, b, ends))
            return true;
        const SmNode last[2] = {tree->first_child[a + 1], tree->first_child[b + 1]};
        for (SmNode pair[2] = {tree->first_child[a], tree->first_child[b]};
             next_match(tree, pair, last); pair[0]++)
            g_array_append_vals(queue, pair, 2);
    }
    return false;
}

static int heavier_first(const void *left, const void *right, void *data)
{
    const uint32_t *weight = data;
    return SM_COMPARE(weight[*(const SmNode *)right], weight[*(const SmNode *)left]);
}

static void choose_vertices(SmConflicts *conflicts)
{
    const SmProblem *problem = conflicts->problem;
    GArray *nodes = conflicts->nodes = g_array_new(false, false, sizeof(SmNode));
    conflicts->vertex_of = g_new(uint16_t, problem->tree->size);
    for (SmNode node = 0; node < problem->tree->size; node++) {
        conflicts->vertex_of[node] = NO_VERTEX;
        if (problem->weight[node])
            g_array_append_val(nodes, node);
    }
    g_array_sort_with_data(nodes, heavier_first, problem->weight);
    g_array_set_size(nodes, MIN(nodes->len, SM_MAX_VERTICES));
    for (size_t vertex = 0; vertex < nodes->len; vertex++)
        conflicts->vertex_of[g_array_index(nodes, SmNode, vertex)] = (uint16_t)vertex;
}

/* Children are lighter than their parents, so their pairs are settled first. */
static void connect_vertices(SmConflicts *conflicts)
{
    const GArray *nodes = conflicts->nodes;
    conflicts->neighbours = g_new0(SmVertices, nodes->len);
    for (size_t a = nodes->len; a-- > 0;)
        for (size_t b = a + 1; b < nodes->len; b++) {
            size_t budget = LOOK_AHEAD;
            if (look_below(conflicts, g_array_index(nodes, SmNode, a),
                           g_array_index(nodes, SmNode, b), &budget)) {
                sm_vertices_add(&conflicts->neighbours[a], b);
                sm_vertices_add(&conflicts->neighbours[b], a);
            }
        }
}

static int ascending(const void *left, const void *right)
{
    return SM_COMPARE(*(const SmNode *)left, *(const SmNode *)right);
}

SmConflicts *sm_conflicts_new(const SmProblem *problem)
{
    SmConflicts *conflicts = g_new(SmConflicts, 1);
    conflicts->problem = problem;
    choose_vertices(conflicts);
    connect_vertices(conflicts);
    conflicts->clique = sm_clique_find(conflicts->neighbours, conflicts->nodes->len);
    for (size_t i = 0; i < conflicts->clique->len; i++) {
        uint32_t *member = &g_array_index(conflicts->clique, uint32_t, i);
        *member = g_array_index(conflicts->nodes, SmNode, *member);
    }
    g_array_sort(conflicts->clique, ascending);
    return conflicts;
}

void sm_conflicts_free(SmConflicts *conflicts)
{
    if (!conflicts)
        return;
    g_array_unref(conflicts->nodes);
    g_array_unref(conflicts->clique);
    g_free(conflicts->vertex_of);
    g_free(conflicts->neighbours);
    g_free(conflicts);
}

const SmNode *sm_conflicts_clique(const SmConflicts *conflicts, size_t *count)
{
    *count = conflicts->clique->len;
    return &g_array_index(conflicts->clique, SmNode, 0);
}
