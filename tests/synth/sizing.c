#include "synth/sizing.h"
#include "synth/beam.h"
#include "synth/support.h"

/* The oracle shares nothing with the library: guards are truth tables over x and y, and it tries
 * every machine, transition by transition. */
enum { MAX_STEPS = 24, EVENTS = 2, TABLES = 16 };

typedef struct {
    size_t event, table, output;
    bool starts; /* a scenario */
} Step;

typedef struct {
    Step steps[MAX_STEPS];
    size_t count, states;
    struct {
        size_t output, target; /* output 0 for no transition */
    } machine[MAX_STEPS + 1][EVENTS][TABLES];
} Puzzle;

static bool can_finish(Puzzle *puzzle, size_t next, size_t state, size_t used)
{
    if (next == puzzle->count)
        return true;
    const Step step = puzzle->steps[next];
    __auto_type row = puzzle->machine[step.starts ? 0 : state][step.event];
    if (row[step.table].output)
        return row[step.table].output == step.output &&
               can_finish(puzzle, next + 1, row[step.table].target, used);
    for (size_t other = 0; other < TABLES; other++)
        if (row[other].output && other & step.table)
            return false;
    bool finished = false;
    row[step.table].output = step.output;
    for (size_t target = 0; !finished && target <= used && target < puzzle->states; target++) {
        row[step.table].target = target;
        finished = can_finish(puzzle, next + 1, target, MAX(used, target + 1));
    }
    row[step.table].output = 0;
    return finished;
}

static size_t fewest_by_brute_force(Puzzle *puzzle) /* 0 if no machine fits */
{
    for (puzzle->states = 1; puzzle->states <= puzzle->count; puzzle->states++)
        if (can_finish(puzzle, 0, 0, 1))
            return puzzle->states;
    return 0;
}

static char *random_puzzle(gsl_rng *random, Puzzle *puzzle)
{
    static const struct {
        const char *text;
        size_t table;
    } guards[] = {{"1", 15}, {"x|~x", 15}, {"x", 10}, {"!x", 5}, {"x&y", 8}, {"y&x", 8}, {"~y", 3}};
    *puzzle = (Puzzle){.count = 1 + gsl_rng_uniform_int(random, 18)};
    const size_t guard_count = 1 + gsl_rng_uniform_int(random, G_N_ELEMENTS(guards));
    GString *text = g_string_new(NULL);
    g_autoptr(GString) outputs = g_string_new(NULL);
    for (size_t i = 0; i < puzzle->count; i++) {
        const size_t guard = gsl_rng_uniform_int(random, guard_count);
        const Step step = {gsl_rng_uniform_int(random, EVENTS), guards[guard].table,
                           1 + gsl_rng_uniform_int(random, 2), !outputs->len};
        puzzle->steps[i] = step;
        const char *gap = step.starts ? "" : ";";
        g_string_append_printf(text, "%sE%zu[%s]", gap, step.event, guards[guard].text);
        g_string_append_printf(outputs, "%sz%zu", gap, step.output);
        if (i + 1 == puzzle->count || gsl_rng_uniform_int(random, 12) == 0) {
            g_string_append_printf(text, "\n%s\n", outputs->str);
            g_string_truncate(outputs, 0);
        }
    }
    return g_string_free(text, false);
}

static void assert_replays(const SmSynthesis *synthesis, const SmColouring *answer)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SmAutomaton) machine = sm_synthesis_machine(synthesis, answer, &error);
    cr_assert_not_null(machine, "%s", error ? error->message : "");
}

static SmSizing *settled(const SmSynthesis *synthesis, size_t wanted)
{
    SmSizing *sizing = sm_sizing_new(synthesis->problem, synthesis->conflicts, wanted);
    while (sm_sizing_step(sizing, NULL))
        continue;
    cr_assert(sm_sizing_is_settled(sizing));
    assert_replays(synthesis, sizing->best);
    return sizing;
}

/* The solver by itself, as merging would otherwise spare it most sizes. */
static bool solver_finds(const SmSynthesis *synthesis, size_t states)
{
    g_autoptr(SmSolver) solver = sm_solver_new(synthesis->problem, synthesis->conflicts, states);
    g_autoptr(SmColouring) answer = NULL;
    SmVerdict verdict = SM_UNDECIDED;
    for (size_t effort = 1; verdict == SM_UNDECIDED; effort *= 2)
        verdict = sm_solver_run(solver, effort, NULL, &answer);
    if (answer) {
        cr_assert_leq(answer->size, states);
        assert_replays(synthesis, answer);
    }
    return verdict == SM_FOUND;
}

Test(synth_sizing, agrees_with_brute_force)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    size_t contradictory = 0, above_clique = 0;
    for (size_t round = 0; round < 400; round++) {
        Puzzle puzzle;
        g_autofree char *text = random_puzzle(random, &puzzle);
        const size_t fewest = fewest_by_brute_force(&puzzle);
        g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
        cr_assert_eq(synthesis->contradiction[0] != 0, fewest == 0, "%s", text);
        contradictory += fewest == 0;
        if (fewest == 0)
            continue;
        g_autoptr(SmSizing) sizing = settled(synthesis, 0);
        cr_assert(sizing->best->size == fewest && sizing->at_least == fewest, "%s", text);
        for (size_t states = 1; states <= fewest + 2; states++)
            cr_assert_eq(solver_finds(synthesis, states), states >= fewest, "%zu\n%s", states,
                         text);
        size_t clique;
        sm_conflicts_clique(synthesis->conflicts, &clique);
        above_clique += fewest > clique;
    }
    cr_assert(contradictory > 10 && above_clique > 10, "%zu, %zu", contradictory, above_clique);
}

Test(synth_sizing, larger_machines_are_found_again)
{
    for (size_t states = 4; states <= 9; states++) {
        g_autofree char *text = test_random_scenarios(states, states, 8 * states, 3 * states);
        g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
        g_autoptr(SmSizing) sizing = settled(synthesis, 0);
        const size_t fewest = sizing->best->size;
        cr_assert_leq(fewest, states);
        cr_assert(solver_finds(synthesis, fewest));
        g_autoptr(SmSizing) fewer = settled(synthesis, fewest - 1);
        cr_assert_eq(fewer->at_least, fewest);
    }
}

Test(synth_sizing, an_answer_unfolds_to_every_larger_size)
{
    g_autofree char *text = test_random_scenarios(1, 3, 4, 8);
    g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
    g_autoptr(SmSizing) sizing = settled(synthesis, 0);
    const size_t nodes = synthesis->problem->tree->size;
    for (size_t size = sizing->best->size; size <= nodes + 1; size++) {
        g_autoptr(SmColouring) answer = sm_colouring_unfold(synthesis->problem, sizing->best, size);
        cr_assert_eq(answer->size, MIN(size, nodes));
        assert_replays(synthesis, answer);
    }
}

static bool count_down(void *left, G_GNUC_UNUSED const SmProgressNote *note)
{
    return --*(int *)left > 0;
}

Test(synth_sizing, a_cancelled_search_has_an_answer_and_can_go_on)
{
    g_autofree char *text = test_random_scenarios(2, 8, 20, 20);
    g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
    g_autoptr(SmSizing) whole = settled(synthesis, 0);
    for (int patience = 1; patience < 400; patience *= 3) {
        int left = patience;
        g_autoptr(SmSizing) sizing = sm_sizing_new(synthesis->problem, synthesis->conflicts, 0);
        while (sm_sizing_step(sizing, &(SmProgress){count_down, &left}))
            continue;
        assert_replays(synthesis, sizing->best);
        cr_assert(sizing->at_least <= whole->at_least && whole->at_least <= sizing->best->size);
        while (sm_sizing_step(sizing, NULL))
            continue;
        cr_assert_eq(sizing->best->size, whole->best->size);
    }
}

Test(synth_sizing, a_wide_beam_keeps_its_answers_valid)
{
    g_autofree char *text = test_random_scenarios(3, 10, 20, 20);
    g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
    for (size_t width = 1; width <= 256; width *= 4) {
        g_autoptr(SmColouring) answer =
            sm_beam_search(synthesis->problem, (SmBeam){width, 5, SIZE_MAX}, NULL, &(size_t){0});
        assert_replays(synthesis, answer);
    }
}

Test(synth_sizing, conflicts_have_witnesses)
{
    g_autofree char *text = test_random_scenarios(4, 5, 6, 10);
    g_autoptr(SmSynthesis) synthesis = test_synthesis(text);
    const SmTree *tree = synthesis->problem->tree;
    for (SmNode a = 0; a < tree->size; a++)
        for (SmNode b = 0; b < tree->size; b++) {
            SmNode ends[2];
            const bool conflict = sm_conflicts_witness(synthesis->problem, a, b, ends);
            cr_assert_eq(sm_conflicts_between(synthesis->conflicts, a, b), conflict);
            cr_assert(!conflict || sm_problem_clash(synthesis->problem, tree->label[ends[0]],
                                                    tree->label[ends[1]]));
        }
}
