#include "synth/problem.h"

SmProblem *sm_problem_new(const SmTree *tree, bool *clashes, const bool *optional)
{
    SmProblem *problem = g_new(SmProblem, 1);
    problem->tree = sm_tree_ref(tree);
    problem->event_count = sm_events_count(tree->events);
    problem->clashes = clashes;
    problem->weight = g_new0(uint32_t, tree->size);
    for (size_t node = tree->size - 1; node > 0; node--)
        if (!optional || !optional[node])
            problem->weight[tree->parent[node]] += ++problem->weight[node];
    problem->weight[0]++;
    return problem;
}

void sm_problem_free(SmProblem *problem)
{
    if (!problem)
        return;
    sm_tree_unref(problem->tree);
    g_free(problem->clashes);
    g_free(problem->weight);
    g_free(problem);
}

bool sm_problem_clashing_children(const SmProblem *problem, SmNode a, SmNode b, SmNode children[2])
{
    const SmTree *tree = problem->tree;
    for (SmNode left = tree->first_child[a]; left < tree->first_child[a + 1]; left++)
        for (SmNode right = tree->first_child[b]; right < tree->first_child[b + 1]; right++)
            if (sm_problem_clash(problem, tree->label[left], tree->label[right])) {
                children[0] = left;
                children[1] = right;
                return true;
            }
    return false;
}

bool sm_problem_contradiction(const SmProblem *problem, SmNode siblings[2])
{
    for (SmNode node = 0; node < problem->tree->size; node++)
        if (sm_problem_clashing_children(problem, node, node, siblings))
            return true;
    return false;
}

SmColouring *sm_colouring_new(const SmProblem *problem, SmState *state_of, size_t limit)
{
    SmColouring *colouring = g_new(SmColouring, 1);
    *colouring = (SmColouring){0, state_of};
    g_autofree SmState *rank = g_new0(SmState, limit); /* from 1, by first use */
    for (size_t node = 0; node < problem->tree->size; node++) {
        if (!problem->weight[node]) {
            state_of[node] = SM_NO_STATE;
            continue;
        }
        if (!rank[state_of[node]])
            rank[state_of[node]] = (SmState)++colouring->size;
        state_of[node] = rank[state_of[node]] - 1;
    }
    return colouring;
}

void sm_colouring_free(SmColouring *colouring)
{
    if (colouring)
        g_free(colouring->state_of);
    g_free(colouring);
}

SmColouring *sm_colouring_unfold(const SmProblem *problem, const SmColouring *colouring,
                                 size_t size)
{
    const size_t nodes = problem->tree->size;
    SmState *state_of = g_memdup2(colouring->state_of, nodes * sizeof *state_of);
    g_autofree size_t *members = g_new0(size_t, colouring->size);
    for (size_t node = 0; node < nodes; node++)
        if (problem->weight[node])
            members[state_of[node]]++;
    /* Parents leave their states before their children, so each event keeps a single target. */
    size_t states = colouring->size;
    for (size_t node = 0; node < nodes && states < size; node++)
        if (problem->weight[node] && --members[state_of[node]] > 0)
            state_of[node] = (SmState)states++;
    return sm_colouring_new(problem, state_of, states);
}

SmAutomatonBuilder *sm_colouring_merge(const SmProblem *problem, const SmColouring *colouring,
                                       bool accepting)
{
    const SmTree *tree = problem->tree;
    SmAutomatonBuilder *builder = sm_automaton_builder_new(tree->events);
    for (size_t state = 0; state < colouring->size; state++)
        sm_automaton_builder_add_state(builder, state == 0, accepting);
    for (size_t node = 1; node < tree->size; node++)
        if (problem->weight[node])
            sm_automaton_builder_add_edge(
                builder, (SmEdge){.source = colouring->state_of[tree->parent[node]],
                                  .target = colouring->state_of[node],
                                  .event = tree->label[node],
                                  .count = tree->passing[node]});
    return builder;
}
