#include "base/text.h"
#include "board.h"
#include "views/views.h"

enum { SIDE_BY_SIDE = 100, MOST_FINDINGS = 8 };

static const SmTree *tree_of(const Board *board)
{
    return board->synthesis->problem->tree;
}

static SmNode selected_node(const Board *board)
{
    return board->outline[MIN(board->cursor.row, tree_of(board)->size - 1)];
}

static const char *step_to(const SmTree *tree, SmNode node)
{
    return node ? sm_events_name(tree->events, tree->label[node]) : "start";
}

static bool conflicts_with_selected(const Board *board, SmNode node)
{
    return sm_conflicts_between(board->synthesis->conflicts, selected_node(board), node);
}

static bool is_in_clique(const Board *board, SmNode node)
{
    size_t count;
    const SmNode *clique = sm_conflicts_clique(board->synthesis->conflicts, &count);
    for (size_t i = 0; i < count; i++)
        if (clique[i] == node)
            return true;
    return false;
}

/* The lines left of a node. Only a fork indents, so a long scenario runs straight down. */
static char *branches_to(const SmTree *tree, SmNode node)
{
    GString *lines = g_string_new(NULL);
    for (SmNode at = node; at; at = tree->parent[at]) {
        const SmNode *siblings = &tree->first_child[tree->parent[at]];
        const bool is_last = at + 1 == siblings[1];
        if (siblings[1] - siblings[0] > 1)
            g_string_prepend(lines, at == node ? (is_last ? "└ " : "├ ") : (is_last ? "  " : "│ "));
    }
    return g_string_free(lines, false);
}

static void fill_row(const void *data, size_t index, Row *row)
{
    const Board *board = data;
    const SmNode node = board->outline[index], *parting = board->synthesis->contradiction;
    const bool parts = node && (node == parting[0] || node == parting[1]);
    g_autofree char *branches = branches_to(tree_of(board), node);
    row_add(row, STYLE_FAINT, "%zu", index);
    row_add(row, STYLE_ACCENT, "%s", is_in_clique(board, node) ? "*" : "");
    row_add(row, STYLE_BAD, "%s",
            parts                                                 ? "!"
            : board->best && conflicts_with_selected(board, node) ? "x"
                                                                  : "");
    if (board->best)
        row_add(row, style_of_series(board->best->state_of[node]), "%u",
                board->best->state_of[node]);
    else
        row_add(row, STYLE_FAINT, "-");
    row_add(row, parts ? STYLE_BAD : STYLE_PLAIN, "%s%s", branches, step_to(tree_of(board), node));
}

static Table tree_table(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    static const Column columns[] = {
        {"node", .width = 5, .right = true},  {"", .width = 1},     {"", .width = 1},
        {"state", .width = 5, .right = true}, {"step", .width = 0}, {0}};
    Board *board = board_current(workbench);
    if (!board || !board->synthesis)
        return (Table){0};
    return (Table){&board->cursor, columns, tree_of(board)->size, fill_row, .data = board};
}

static void draw_search(const Workbench *workbench, const Board *board, Area *area)
{
    area_heading(area, "Search");
    if (!board->best) {
        g_autofree char *contradiction = sm_synthesis_contradiction(board->synthesis);
        area_say(area, STYLE_BAD, "No machine fits. %s", contradiction);
        return;
    }
    const size_t count = board->findings->len;
    const size_t shown = MIN(count, (size_t)CLAMP(area->height / 2 - 1, 2, MOST_FINDINGS));
    for (size_t i = count - shown; i < count; i++) {
        const SmFinding finding = g_array_index(board->findings, SmFinding, i);
        g_autofree char *text = sm_finding_text(finding);
        area_line(area, finding.found ? STYLE_GOOD : STYLE_PLAIN, "%s, %s", text,
                  sm_finding_reason(finding));
    }
    g_autofree char *states = sm_text_count(board->best->size, "state");
    if (board->at_least == board->best->size)
        area_say(area, STYLE_GOOD | STYLE_BOLD, "%s, proved minimal", states);
    else
        area_say(area, STYLE_WARNING | STYLE_BOLD, "%s, not proved minimal; %s %zu", states,
                 board_is_searching(workbench) ? "now trying" : "stopped at", board->at_least);
}

static size_t row_of(const Board *board, SmNode node)
{
    size_t row = 0;
    while (board->outline[row] != node)
        row++;
    return row;
}

static void draw_step(const Board *board, SmNode node, Area *area)
{
    size_t step;
    g_autofree char *place = place_text(sm_synthesis_place(board->synthesis, node, &step));
    area_line(area, STYLE_FAINT, "  %s, %s step %zu", step_to(tree_of(board), node), place, step);
}

/* Those with the clique say most: each rules out a state. */
static void draw_conflicts(const Board *board, Area *area)
{
    const SmSynthesis *synthesis = board->synthesis;
    const SmNode selected = selected_node(board);
    area_heading(area, "Conflicts of node %zu", row_of(board, selected));
    size_t count, listed = 0;
    const SmNode *clique = sm_conflicts_clique(synthesis->conflicts, &count);
    for (size_t i = 0; i < count && area->height > 0; i++) {
        SmNode ends[2];
        if (!sm_conflicts_witness(synthesis->problem, selected, clique[i], ends))
            continue;
        size_t shared = 0;
        for (SmNode at = ends[0]; (at = tree_of(board)->parent[at]) != selected;)
            shared++;
        g_autofree char *steps = sm_text_count(shared, "equal step");
        area_line(area, STYLE_PLAIN, "node %zu, state %u: %s%s", row_of(board, clique[i]),
                  board->best->state_of[clique[i]], shared ? "after " : "at once",
                  shared ? steps : "");
        draw_step(board, ends[0], area);
        draw_step(board, ends[1], area);
        listed++;
    }
    if (!listed)
        area_say(area, STYLE_FAINT, "None with the nodes of the clique.");
}

static void draw(Workbench *workbench, void *state, Area area)
{
    const Board *board = board_current(workbench);
    if (!board || !board->synthesis) {
        area_say(&area, STYLE_FAINT, "%s",
                 board && board_is_searching(workbench)
                     ? "Searching. Ctrl-C settles for the best machine so far."
                     : "Open a .sc file, or press s to search the open one.");
        return;
    }
    const SmTraces *scenarios = board->synthesis->scenarios;
    g_autofree char *count = sm_text_count(sm_traces_count(scenarios), "scenario"),
                    *steps = sm_text_count(sm_traces_total_length(scenarios), "step"),
                    *nodes = sm_text_count(tree_of(board)->size, "node");
    area_line(&area, STYLE_TITLE, "Scenarios: %s, %s, a tree of %s", count, steps, nodes);
    area_line(&area, STYLE_FAINT, "%s",
              board->best ? "* in the clique   x conflicts with the selected node"
                          : "! where the scenarios part");
    const bool wide = area.width >= SIDE_BY_SIDE;
    Area side = wide ? area_take_right(&area, MIN(area.width / 2, 72))
                     : area_take_bottom(&area, area.height / 2);
    if (wide)
        area_divider(&side);
    const Table table = tree_table(workbench, state);
    table_draw(&table, area);
    draw_search(workbench, board, &side);
    if (board->best)
        draw_conflicts(board, &side);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_string_append(
        text, "Scenarios that begin alike share a path in this tree, and a machine is a way to "
              "give each node a state. Two nodes conflict if the same steps lead from them to one "
              "input with different actions, or to guards that overlap; they then need different "
              "states.");
    const Board *board = board_current(workbench);
    if (!board || !board->best)
        return;
    size_t clique;
    sm_conflicts_clique(board->synthesis->conflicts, &clique);
    g_string_append_printf(
        text,
        "\n\nThe nodes of the clique, %zu here, all conflict with each other, so no machine is "
        "smaller than that. Merging nodes gives machines quickly but proves nothing; a SAT solver "
        "decides the sizes between. It takes at least %zu, and the best machine has %zu.",
        clique, board->at_least, board->best->size);
}

static bool run_conflict(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                         GError **error)
{
    Board *board = board_current(workbench);
    if (!board || !board->synthesis)
        return sm_fail(error, SM_ERROR_USAGE, "no scenarios are open; :open a .sc file");
    const size_t rows = tree_of(board)->size;
    for (size_t ahead = 1; ahead < rows; ahead++) {
        const size_t row = (board->cursor.row + ahead) % rows;
        if (conflicts_with_selected(board, board->outline[row])) {
            board->cursor.row = row;
            return true;
        }
    }
    workbench_say(workbench, "no node conflicts with this one");
    return true;
}

static bool run_synth(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      GError **error)
{
    return board_resume(workbench, error);
}

const View scenarios_view = {
    .title = "Scenarios",
    .state_size = sizeof(Board),
    .clear = board_clear,
    .draw = draw,
    .table = tree_table,
    .explain = explain,
    .actions =
        (const Action[]){
            {"conflict", "", "Go to the next node that conflicts with the selected one",
             .run = run_conflict},
            {"synth", "", "Go on with the search for the smallest machine, or run it again",
             .run = run_synth},
            {0},
        },
    .bindings =
        (const Binding[]){
            {"Enter", "view Automaton", .hint = "machine", .help = "Show the best machine"},
            {"c", "conflict", .hint = "next conflict"},
            {"s", "synth", .hint = "search"},
            {0},
        },
};

const WorkbenchPart synth_workbench = {
    .views = (const View *const[]){&scenarios_view, NULL},
    .open = board_open,
};
