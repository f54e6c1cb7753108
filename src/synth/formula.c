#include "synth/formula.h"

enum { PAIRWISE_UP_TO = 6 };

/* Variable 1 is false, and stands for all that the conflicts rule out. */
enum { NEVER = 1 };

/* What a state does on an event. */
typedef struct {
    int used;     /* it has the event; 0 until some node needs to know */
    int *targets; /* for each state: the event leads there */
} Exit;

struct SmFormula {
    const SmProblem *problem;
    const SmConflicts *conflicts;
    const SmNode *clique;
    size_t states, pinned;
    SmLiteralSink sink;
    void *data;
    int variables;
    size_t clauses, nodes;
    int **in_state; /* for each node that was added, and each state: the node is there */
    Exit *exits;    /* for each state and event */
    int *taken;     /* for each state that is not pinned: some node so far is there */
};

static void add_clause(SmFormula *formula, const int *literals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (literals[i] == -NEVER)
            return;
    for (size_t i = 0; i < count; i++)
        if (literals[i] != NEVER)
            formula->sink(formula->data, literals[i]);
    formula->sink(formula->data, 0);
    formula->clauses++;
}

#define CLAUSE(formula, ...)                                                                       \
    add_clause(formula, (const int[]){__VA_ARGS__}, G_N_ELEMENTS(((const int[]){__VA_ARGS__})))

/* Pairwise within short runs, each of which a new variable sums up for the next. */
static void at_most_one(SmFormula *formula, const int *literals)
{
    int run[PAIRWISE_UP_TO];
    size_t length = 0;
    for (size_t i = 0; i < formula->states; i++) {
        if (literals[i] == NEVER)
            continue;
        if (length == PAIRWISE_UP_TO) {
            const int any = ++formula->variables;
            while (length)
                CLAUSE(formula, -run[--length], any);
            run[length++] = any;
        }
        for (size_t earlier = 0; earlier < length; earlier++)
            CLAUSE(formula, -run[earlier], -literals[i]);
        run[length++] = literals[i];
    }
}

static Exit *exit_at(const SmFormula *formula, size_t state, size_t event)
{
    return &formula->exits[state * formula->problem->event_count + event];
}

static const Exit *exit_of(SmFormula *formula, size_t state, SmEvent event)
{
    Exit *exit = exit_at(formula, state, event);
    if (exit->used)
        return exit;
    exit->used = ++formula->variables;
    for (SmEvent other = 0; other < formula->problem->event_count; other++)
        if (sm_problem_clash(formula->problem, event, other) &&
            exit_at(formula, state, other)->used)
            CLAUSE(formula, -exit->used, -exit_at(formula, state, other)->used);
    exit->targets = g_new(int, formula->states);
    for (size_t target = 0; target < formula->states; target++)
        exit->targets[target] = ++formula->variables;
    at_most_one(formula, exit->targets);
    return exit;
}

static int *place_node(SmFormula *formula, SmNode node)
{
    int *in_state = g_new(int, formula->states);
    size_t pin = 0;
    while (pin < formula->pinned && formula->clique[pin] != node)
        pin++;
    for (size_t state = 0; state < formula->states; state++) {
        const bool ruled_out =
            pin < formula->pinned
                ? state != pin
                : state < formula->pinned &&
                      sm_conflicts_between(formula->conflicts, node, formula->clique[state]);
        in_state[state] = ruled_out ? NEVER : ++formula->variables;
    }
    if (formula->problem->weight[node])
        add_clause(formula, in_state, formula->states);
    at_most_one(formula, in_state);
    return in_state;
}

/* The states that are not pinned are interchangeable, so they must come into use in order. */
static void break_symmetry(SmFormula *formula, const int *in_state)
{
    for (size_t state = formula->pinned; state + 1 < formula->states; state++) {
        const int taken = ++formula->variables;
        CLAUSE(formula, -in_state[state + 1], formula->taken[state]);
        CLAUSE(formula, -taken, formula->taken[state], in_state[state]);
        formula->taken[state] = taken;
    }
}

static void join_to_parent(SmFormula *formula, SmNode node)
{
    const SmTree *tree = formula->problem->tree;
    const int *from = formula->in_state[tree->parent[node]], *to = formula->in_state[node];
    for (size_t source = 0; source < formula->states; source++) {
        if (from[source] == NEVER)
            continue;
        const Exit *exit = exit_of(formula, source, tree->label[node]);
        CLAUSE(formula, -from[source], exit->used);
        for (size_t target = 0; target < formula->states; target++) {
            CLAUSE(formula, -from[source], -exit->targets[target], to[target]);
            CLAUSE(formula, -from[source], -to[target], exit->targets[target]);
        }
    }
}

bool sm_formula_add_path(SmFormula *formula, SmNode node)
{
    g_autoptr(GArray) missing = g_array_new(false, false, sizeof(SmNode));
    for (; node && !formula->in_state[node]; node = formula->problem->tree->parent[node])
        g_array_append_val(missing, node);
    for (size_t i = missing->len; i-- > 0;) {
        if (formula->clauses + 2 * formula->states * formula->states > SM_MAX_CLAUSES)
            return false;
        node = g_array_index(missing, SmNode, i);
        formula->in_state[node] = place_node(formula, node);
        break_symmetry(formula, formula->in_state[node]);
        join_to_parent(formula, node);
        formula->nodes++;
    }
    return true;
}

SmFormula *sm_formula_new(const SmProblem *problem, const SmConflicts *conflicts, size_t states,
                          SmLiteralSink sink, void *data)
{
    SmFormula *formula = g_new(SmFormula, 1);
    *formula = (SmFormula){.problem = problem,
                           .conflicts = conflicts,
                           .states = states,
                           .sink = sink,
                           .data = data,
                           .variables = NEVER,
                           .clauses = 1,
                           .nodes = 1,
                           .in_state = g_new0(int *, problem->tree->size),
                           .exits = g_new0(Exit, states * problem->event_count),
                           .taken = g_new(int, states)};
    sink(data, -NEVER);
    sink(data, 0);
    formula->clique = sm_conflicts_clique(conflicts, &formula->pinned);
    formula->pinned = MIN(formula->pinned, states);
    for (size_t state = 0; state < states; state++)
        formula->taken[state] = NEVER;
    formula->in_state[0] = place_node(formula, 0);
    break_symmetry(formula, formula->in_state[0]);
    return formula;
}

void sm_formula_free(SmFormula *formula)
{
    if (!formula)
        return;
    for (size_t node = 0; node < formula->problem->tree->size; node++)
        g_free(formula->in_state[node]);
    for (size_t i = 0; i < formula->states * formula->problem->event_count; i++)
        g_free(formula->exits[i].targets);
    g_free(formula->in_state);
    g_free(formula->exits);
    g_free(formula->taken);
    g_free(formula);
}

size_t sm_formula_nodes(const SmFormula *formula)
{
    return formula->nodes;
}

size_t sm_formula_clauses(const SmFormula *formula)
{
    return formula->clauses;
}

int sm_formula_start(const SmFormula *formula, SmState state)
{
    return formula->in_state[0][state];
}

int sm_formula_transition(const SmFormula *formula, SmState source, SmEvent event, SmState target)
{
    const Exit *exit = exit_at(formula, source, event);
    return exit->used ? exit->targets[target] : 0;
}

static void append_literal(void *text, int literal)
{
    char digits[16];
    g_string_append_len(text, digits,
                        g_snprintf(digits, sizeof digits, "%d%c", literal, literal ? ' ' : '\n'));
}

GString *sm_formula_dimacs(const SmProblem *problem, const SmConflicts *conflicts, size_t states,
                           GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(SmFormula) formula = sm_formula_new(problem, conflicts, states, append_literal, text);
    for (SmNode node = 1; node < problem->tree->size; node++)
        if (!sm_formula_add_path(formula, node)) {
            sm_fail(error, SM_ERROR_LIMIT, "the formula for %zu states has over %d million clauses",
                    states, SM_MAX_CLAUSES / 1000000);
            return NULL;
        }
    g_autofree char *header =
        g_strdup_printf("c satisfiable exactly if a machine of at most %zu states fits\n"
                        "p cnf %d %zu\n",
                        states, formula->variables, formula->clauses);
    g_string_prepend(text, header);
    return g_steal_pointer(&text);
}
