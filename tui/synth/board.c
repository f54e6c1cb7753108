#include "board.h"
#include "synth/scenarios.h"

/* Commands wait for this much of a search, so that a script sees the end of all but hard ones. */
enum { OPENING_WORK = 10000000 };

/* A stretch of the search, after which the board is brought up to date. */
typedef struct {
    SmTraces *scenarios; /* in the first round only */
    SmSynthesis *synthesis;
    SmSizing *sizing;
    size_t states_before;
    SmAutomaton *machine; /* if it is smaller than before */
    bool goes_on;
} Round;

static void round_free(void *data)
{
    Round *round = data;
    g_clear_pointer(&round->machine, sm_automaton_unref);
    sm_sizing_free(round->sizing);
    g_clear_pointer(&round->synthesis, sm_synthesis_unref);
    g_clear_pointer(&round->scenarios, sm_traces_unref);
    g_free(round);
}

void board_clear(void *state)
{
    Board *board = state;
    sm_sizing_free(board->paused);
    sm_colouring_free(board->best);
    g_clear_pointer(&board->findings, g_array_unref);
    g_free(board->outline);
    g_clear_pointer(&board->synthesis, sm_synthesis_unref);
    g_strfreev(board->paths);
    *board = (Board){0};
}

Board *board_current(Workbench *workbench)
{
    Board *board = workbench_state(workbench, &scenarios_view);
    const char *const *paths = (const char *const *)board->paths;
    return paths && g_strv_equal(paths, workbench_paths(workbench)) ? board : NULL;
}

static bool search(void *data, const SmProgress *progress, GError **error)
{
    Round *round = data;
    if (round->scenarios) {
        round->synthesis = sm_synthesis_new(round->scenarios, error);
        if (!round->synthesis || round->synthesis->contradiction[0])
            return round->synthesis != NULL;
        round->sizing = sm_sizing_new(round->synthesis->problem, round->synthesis->conflicts, 0);
    }
    SmSizing *sizing = round->sizing;
    const size_t known = sizing->findings->len;
    do
        round->goes_on = sm_sizing_step(sizing, progress);
    while (round->goes_on &&
           (round->scenarios ? sizing->work < OPENING_WORK : sizing->findings->len == known));
    if (sizing->best->size == round->states_before)
        return true;
    round->machine = sm_synthesis_machine(round->synthesis, sizing->best, error);
    return round->machine != NULL;
}

static SmNode *outline_of(const SmProblem *problem)
{
    const SmTree *tree = problem->tree;
    SmNode *outline = g_new0(SmNode, tree->size);
    g_autofree size_t *next_row = g_new(size_t, tree->size); /* for a node's next child */
    next_row[0] = 1;
    for (SmNode node = 1; node < tree->size; node++) {
        const size_t row = next_row[tree->parent[node]];
        outline[row] = node;
        next_row[node] = row + 1;
        next_row[tree->parent[node]] += problem->weight[node];
    }
    return outline;
}

static void take_results(Workbench *workbench, Board *board, const Round *round)
{
    g_clear_pointer(&board->findings, g_array_unref);
    board->findings = g_array_copy(round->sizing->findings);
    board->at_least = round->sizing->at_least;
    if (!round->machine)
        return;
    sm_colouring_free(board->best);
    board->best = sm_colouring_unfold(round->synthesis->problem, round->sizing->best, 0);
    const SmModel *saved = workbench_saved_model(workbench);
    if (saved && sm_automaton_size(saved->automaton) <= sm_automaton_size(round->machine))
        return;
    g_autoptr(SmModel) model = sm_model_new(round->machine, NULL, NULL);
    g_autofree char *name = g_path_get_basename(board->paths[0]);
    workbench_use_model(workbench, model, name);
}

static void finish_round(Workbench *workbench, void *data, const GError *error);

static const Job first_round = {"searching", search, finish_round, round_free, true};
static const Job later_round = {"searching", search, finish_round, round_free, false};

static void go_on(Workbench *workbench, Board *board)
{
    const Round round = {.synthesis = sm_synthesis_ref(board->synthesis),
                         .sizing = g_steal_pointer(&board->paused),
                         .states_before = board->best->size};
    job_start(workbench, &later_round, g_memdup2(&round, sizeof round));
}

static void finish_round(Workbench *workbench, void *data, const GError *error)
{
    Round *round = data;
    Board *board = board_current(workbench);
    if (error)
        workbench_complain(workbench, error);
    if (error || !board)
        return;
    if (!board->synthesis) {
        board->synthesis = sm_synthesis_ref(round->synthesis);
        board->outline = outline_of(round->synthesis->problem);
    }
    if (!round->sizing)
        return;
    take_results(workbench, board, round);
    if (round->sizing->too_large)
        workbench_say(workbench, "the search stopped early: the formula would not fit in memory");
    else if (!sm_sizing_is_settled(round->sizing))
        board->paused = g_steal_pointer(&round->sizing);
    if (round->goes_on)
        go_on(workbench, board);
}

bool board_open(Workbench *workbench, const char *const *paths, GError **error)
{
    /* Read here, as scenario files are short, and a bad one must leave the workbench as it was. */
    const Round round = {.scenarios = sm_scenarios_read(paths, NULL, error)};
    if (!round.scenarios)
        return false;
    Board *board = workbench_state(workbench, &scenarios_view);
    board_clear(board);
    board->paths = g_strdupv((char **)paths);
    job_drop(workbench, &later_round);
    job_start(workbench, &first_round, g_memdup2(&round, sizeof round));
    workbench_show(workbench, &scenarios_view);
    return true;
}

bool board_is_searching(const Workbench *workbench)
{
    return job_is_running(workbench, &first_round) || job_is_running(workbench, &later_round);
}

bool board_resume(Workbench *workbench, GError **error)
{
    const char *const *paths = workbench_paths(workbench);
    if (!*paths || !sm_scenarios_recognise(*paths))
        return sm_fail(error, SM_ERROR_USAGE, "no scenarios are open; :open a .sc file");
    Board *board = board_current(workbench);
    if (board && board->paused)
        go_on(workbench, board);
    else if (!board || !board_is_searching(workbench))
        return board_open(workbench, paths, error);
    return true;
}
