#include "synth/fold.h"

/* A node, and the edge that leads to it in the tree. Merging moves edges from one node's list to
 * another's; only the edge of a merged subtree gets a new target. */
typedef struct {
    SmNode first_edge; /* 0 ends a list, since no edge leads to the root */
    SmNode next_edge;
    SmNode target;
    uint32_t weight; /* of all the subtrees merged below the edge */
    bool is_state;
} Cell;

/* Two edges with one event, whose targets are to become one node. */
typedef struct {
    SmNode kept, merged;
} Match;

/* An edge that went to the head of another node's list. */
typedef struct {
    SmNode node, old_next;
} Move;

struct SmFold {
    const SmProblem *problem;
    Cell *cells;
    GArray *states;          /* their nodes */
    GArray *matches, *moves; /* of the last merge */
};

static SmFold *fold_of(const SmProblem *problem, Cell *cells, GArray *states)
{
    SmFold *fold = g_new(SmFold, 1);
    *fold = (SmFold){problem, cells, states, g_array_new(false, false, sizeof(Match)),
                     g_array_new(false, false, sizeof(Move))};
    return fold;
}

SmFold *sm_fold_new(const SmProblem *problem)
{
    const SmTree *tree = problem->tree;
    Cell *cells = g_new0(Cell, tree->size);
    for (SmNode node = (SmNode)tree->size - 1; node > 0; node--) {
        cells[node].target = node;
        cells[node].weight = problem->weight[node];
        cells[node].next_edge = cells[tree->parent[node]].first_edge;
        cells[tree->parent[node]].first_edge = node;
    }
    SmFold *fold = fold_of(problem, cells, g_array_new(false, false, sizeof(SmNode)));
    sm_fold_settle(fold, 0, SM_NO_STATE);
    return fold;
}

SmFold *sm_fold_copy(const SmFold *fold)
{
    return fold_of(fold->problem, g_memdup2(fold->cells, fold->problem->tree->size * sizeof(Cell)),
                   g_array_copy(fold->states));
}

void sm_fold_free(SmFold *fold)
{
    if (!fold)
        return;
    g_free(fold->cells);
    g_array_unref(fold->states);
    g_array_unref(fold->matches);
    g_array_unref(fold->moves);
    g_free(fold);
}

size_t sm_fold_states(const SmFold *fold)
{
    return fold->states->len;
}

SmNode sm_fold_next(const SmFold *fold)
{
    const Cell *cells = fold->cells;
    SmNode best = SM_NO_NODE;
    uint32_t heaviest = 0;
    for (size_t state = 0; state < fold->states->len; state++)
        for (SmNode edge = cells[g_array_index(fold->states, SmNode, state)].first_edge; edge;
             edge = cells[edge].next_edge)
            if (cells[edge].weight > heaviest && !cells[cells[edge].target].is_state) {
                heaviest = cells[edge].weight;
                best = edge;
            }
    return best;
}

/* The node's edge on the event, 0 if it has none, or SM_NO_NODE if it has one that clashes. */
static SmNode edge_on(const SmFold *fold, SmNode node, SmEvent event)
{
    const SmEvent *label = fold->problem->tree->label;
    for (SmNode edge = fold->cells[node].first_edge; edge; edge = fold->cells[edge].next_edge) {
        if (label[edge] == event)
            return edge;
        if (sm_problem_clash(fold->problem, event, label[edge]))
            return SM_NO_NODE;
    }
    return 0;
}

static bool hand_over_edges(SmFold *fold, SmNode kept, SmNode merged)
{
    Cell *cells = fold->cells;
    for (SmNode edge = cells[merged].first_edge, next; edge; edge = next) {
        next = cells[edge].next_edge;
        const SmNode twin = edge_on(fold, kept, fold->problem->tree->label[edge]);
        if (twin == SM_NO_NODE)
            return false;
        if (twin) {
            g_array_append_vals(fold->matches, &(Match){twin, edge}, 1);
        } else {
            g_array_append_vals(fold->moves, &(Move){kept, next}, 1);
            cells[edge].next_edge = cells[kept].first_edge;
            cells[kept].first_edge = edge;
        }
    }
    return true;
}

static bool merge(SmFold *fold, SmNode subtree, SmState state)
{
    g_array_set_size(fold->matches, 0);
    g_array_set_size(fold->moves, 0);
    fold->cells[subtree].target = g_array_index(fold->states, SmNode, state);
    bool fits = hand_over_edges(fold, fold->cells[subtree].target, subtree);
    for (size_t i = 0; fits && i < fold->matches->len; i++) {
        const Match match = g_array_index(fold->matches, Match, i);
        fits = hand_over_edges(fold, fold->cells[match.kept].target, match.merged);
    }
    return fits;
}

bool sm_fold_try(SmFold *fold, SmNode subtree, SmState state, size_t *evidence)
{
    const bool fits = merge(fold, subtree, state);
    *evidence = fold->matches->len;
    Cell *cells = fold->cells;
    for (size_t i = fold->moves->len; i-- > 0;) {
        const Move move = g_array_index(fold->moves, Move, i);
        const SmNode edge = cells[move.node].first_edge;
        cells[move.node].first_edge = cells[edge].next_edge;
        cells[edge].next_edge = move.old_next;
    }
    cells[subtree].target = subtree;
    return fits;
}

void sm_fold_settle(SmFold *fold, SmNode subtree, SmState state)
{
    if (state == SM_NO_STATE) {
        fold->cells[subtree].is_state = true;
        g_array_append_val(fold->states, subtree);
        return;
    }
    merge(fold, subtree, state);
    for (size_t i = 0; i < fold->matches->len; i++) {
        const Match match = g_array_index(fold->matches, Match, i);
        uint32_t *weight = &fold->cells[match.kept].weight;
        *weight = (uint32_t)MIN((uint64_t)*weight + fold->cells[match.merged].weight, UINT32_MAX);
    }
}

SmColouring *sm_fold_colouring(const SmFold *fold)
{
    const SmTree *tree = fold->problem->tree;
    SmState *node_of = g_new0(SmState, tree->size);
    for (size_t node = 1; node < tree->size; node++)
        node_of[node] =
            fold->cells[edge_on(fold, node_of[tree->parent[node]], tree->label[node])].target;
    return sm_colouring_new(fold->problem, node_of, tree->size);
}
