#include "synth/solver.h"
#include "synth/formula.h"
#include <ccadical.h>
#include <math.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

struct SmSolver {
    const SmProblem *problem;
    size_t states;
    CCaDiCaL *cadical;
    SmFormula *formula;
    GArray *pending; /* nodes whose paths the formula should take next */
    size_t conflicts;
    const SmProgress *progress;
};

/* A state's transition on an event, as the tree is run through a model. */
typedef struct {
    SmNode user; /* the first node that it leads to, or 0 */
    SmState target;
} Transition;

static void add_literal(void *cadical, int literal)
{
    ccadical_add(cadical, literal);
}

/* The C interface has no counter, but each conflict yields a clause. */
static void count_conflict(void *solver, G_GNUC_UNUSED int *clause)
{
    ((SmSolver *)solver)->conflicts++;
}

static int is_cancelled(void *solver)
{
    return !sm_progress(((SmSolver *)solver)->progress, "solving", NAN, NULL);
}

SmSolver *sm_solver_new(const SmProblem *problem, const SmConflicts *conflicts, size_t states)
{
    SmSolver *solver = g_new(SmSolver, 1);
    *solver = (SmSolver){.problem = problem,
                         .states = states,
                         .cadical = ccadical_init(),
                         .pending = g_array_new(false, false, sizeof(SmNode))};
    ccadical_set_option(solver->cadical, "quiet", 1);
    ccadical_set_learn(solver->cadical, solver, INT_MAX, count_conflict);
    ccadical_set_terminate(solver->cadical, solver, is_cancelled);
    solver->formula = sm_formula_new(problem, conflicts, states, add_literal, solver->cadical);
    size_t count;
    const SmNode *clique = sm_conflicts_clique(conflicts, &count);
    g_array_append_vals(solver->pending, clique, (guint)count);
    return solver;
}

void sm_solver_free(SmSolver *solver)
{
    if (!solver)
        return;
    sm_formula_free(solver->formula);
    ccadical_release(solver->cadical);
    g_array_unref(solver->pending);
    g_free(solver);
}

static bool holds(const SmSolver *solver, int variable)
{
    return variable && ccadical_val(solver->cadical, variable) > 0;
}

static SmState target_in_model(const SmSolver *solver, SmState source, SmEvent event)
{
    for (SmState target = 0; target < solver->states; target++)
        if (holds(solver, sm_formula_transition(solver->formula, source, event, target)))
            return target;
    return SM_NO_STATE;
}

/* The state that the model takes a node to. Where it fails, that is noted as pending. */
static SmState follow(SmSolver *solver, Transition *from_state, SmState source, SmNode node)
{
    const SmProblem *problem = solver->problem;
    const SmEvent event = problem->tree->label[node];
    Transition *transition = &from_state[event];
    if (!transition->user) {
        for (SmEvent other = 0; other < problem->event_count; other++)
            if (from_state[other].user && sm_problem_clash(problem, event, other)) {
                g_array_append_vals(solver->pending, (SmNode[]){node, from_state[other].user}, 2);
                return SM_NO_STATE;
            }
        *transition = (Transition){node, target_in_model(solver, source, event)};
    }
    if (transition->target == SM_NO_STATE && problem->weight[node])
        g_array_append_val(solver->pending, node);
    return transition->target;
}

/* Runs the whole tree through the model. NULL if it fails somewhere. */
static SmColouring *colour_by_model(SmSolver *solver)
{
    const SmProblem *problem = solver->problem;
    g_autofree Transition *transitions = g_new0(Transition, solver->states * problem->event_count);
    g_autofree SmState *state_of = g_new0(SmState, problem->tree->size);
    while (!holds(solver, sm_formula_start(solver->formula, state_of[0])))
        state_of[0]++;
    for (SmNode node = 1; node < problem->tree->size; node++) {
        const SmState source = state_of[problem->tree->parent[node]];
        state_of[node] =
            source == SM_NO_STATE
                ? SM_NO_STATE
                : follow(solver, &transitions[source * problem->event_count], source, node);
    }
    if (solver->pending->len)
        return NULL;
    return sm_colouring_new(problem, g_steal_pointer(&state_of), solver->states);
}

/* The shortest failures first, and no more than lets the formula grow by a share. */
static bool add_pending(SmSolver *solver)
{
    const size_t before = sm_formula_nodes(solver->formula), enough = before + before / 4 + 8;
    for (size_t i = 0; i < solver->pending->len && sm_formula_nodes(solver->formula) < enough; i++)
        if (!sm_formula_add_path(solver->formula, g_array_index(solver->pending, SmNode, i)))
            return false;
    g_array_set_size(solver->pending, 0);
    return true;
}

/* Too few nodes leave too much freedom: a proof can then take a hundred times the conflicts. */
static void add_first_nodes(SmSolver *solver, size_t effort)
{
    const size_t affordable = SM_MAX_CLAUSES / (4 * solver->states * solver->states);
    const size_t count = MIN(MIN(effort, affordable), solver->problem->tree->size);
    for (SmNode node = 1; node < count && !is_cancelled(solver); node++)
        sm_formula_add_path(solver->formula, node);
}

SmVerdict sm_solver_run(SmSolver *solver, size_t effort, const SmProgress *progress,
                        SmColouring **answer)
{
    solver->progress = progress;
    add_first_nodes(solver, effort);
    const size_t last = solver->conflicts + effort;
    while (solver->conflicts < last && !is_cancelled(solver)) {
        if (!add_pending(solver))
            return SM_TOO_LARGE;
        ccadical_limit(solver->cadical, "conflicts", (int)MIN(last - solver->conflicts, INT_MAX));
        const int outcome = ccadical_solve(solver->cadical);
        if (outcome != SATISFIABLE)
            return outcome == UNSATISFIABLE ? SM_IMPOSSIBLE : SM_UNDECIDED;
        if ((*answer = colour_by_model(solver)))
            return SM_FOUND;
    }
    return SM_UNDECIDED;
}

size_t sm_solver_work(const SmSolver *solver)
{
    /* A conflict takes as long as adding some hundred clauses, and longer in a large formula. */
    const size_t clauses = sm_formula_clauses(solver->formula);
    return 2 * clauses + solver->conflicts * (400 + clauses / 128);
}
