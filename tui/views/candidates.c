#include "candidates.h"
#include "workbench/miner.h"
#include <math.h>

static void clear(void *data)
{
    Candidates *state = data;
    g_clear_pointer(&state->snapshot, sm_snapshot_unref);
    g_clear_pointer(&state->marked, sm_candidate_unref);
    diagram_clear(&state->preview);
}

const SmCandidate *candidates_at(const Candidates *state, size_t row)
{
    return state->snapshot->candidates->pdata[MIN(row, state->snapshot->candidates->len - 1)];
}

size_t candidates_row_of(const Candidates *state, double eps)
{
    const double slack = 1e-9;
    for (size_t row = 0; row < state->snapshot->candidates->len; row++)
        if (candidates_at(state, row)->eps - slack <= eps &&
            eps <= candidates_at(state, row)->last_eps + slack)
            return row;
    return SIZE_MAX;
}

void candidates_select(Workbench *workbench, double eps)
{
    Candidates *state = workbench_state(workbench, &candidates_view);
    state->cursor_is_set = true;
    state->wanted_eps = eps;
}

Candidates *candidates_of(Workbench *workbench)
{
    Candidates *state = workbench_state(workbench, &candidates_view);
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_CANDIDATES);
    if (!snapshot)
        return NULL;
    if (state->snapshot != snapshot) {
        g_clear_pointer(&state->snapshot, sm_snapshot_unref);
        state->snapshot = sm_snapshot_ref(snapshot);
        state->cursor.row = snapshot->chosen;
    }
    if (state->cursor_is_set && miner_has_reached(workbench, SM_STAGE_CANDIDATES)) {
        const size_t row = candidates_row_of(state, state->wanted_eps);
        state->cursor.row = row == SIZE_MAX ? snapshot->chosen : row;
        state->cursor_is_set = false;
    }
    return state;
}

static void fill(const void *data, size_t index, Row *row)
{
    const Candidates *state = data;
    const SmCandidate *candidate = candidates_at(state, index);
    const SmRated *rated = &candidate->rated;
    const bool best = index == state->snapshot->best, chosen = index == state->snapshot->chosen;
    const Style style = chosen ? STYLE_GOOD | STYLE_BOLD : best ? STYLE_GOOD : STYLE_PLAIN;
    if (candidate->last_eps > candidate->eps)
        row_add(row, style, "%s-%.4g", candidate->key, candidate->last_eps);
    else
        row_add(row, style, "%s", candidate->key);
    row_add(row, style, "%s",
            candidate == state->marked ? "marked"
            : best                     ? "best"
            : chosen                   ? "chosen"
                                       : "");
    for (int i = 0; i < 2; i++) {
        if (isnan(candidate->eps))
            row_add(row, style, "-");
        else
            row_add_count(row, style, i ? candidate->outliers : candidate->clusters);
    }
    row_add_count(row, style, sm_automaton_size(rated->automaton));
    row_add_count(row, style, sm_automaton_edges(rated->automaton).count);
    row_add_percent(row, style, rated->estimated.precision);
    row_add_percent(row, style, rated->estimated.recall);
    row_add_percent(row, style, rated->estimated.f);
    row_add(row, style, isnan(rated->length) ? "-" : "%.0f", rated->length);
    row_add_percent(row, style, rated->reference.precision);
    row_add_percent(row, style, rated->reference.recall);
    row_add_percent(row, style, rated->reference.f);
}

/* The reference's columns take the place of those for the clusters in a narrow window. */
static void choose_columns(Candidates *state)
{
    const bool referenced = state->snapshot->request->reference;
    const Column columns[G_N_ELEMENTS(state->columns)] = {
        {.title = "candidate"},
        {"", .width = 6},
        {"clusters", 8, true, referenced ? 86 : 74},
        {"outliers", 8, true, 100},
        {"states", 6, true, 0},
        {"transitions", 11, true, 112},
        {"precision", 9, true, 0},
        {"recall", 6, true, 0},
        {"F", 5, true, 0},
        {"length", 8, true, 0},
        {"ref. P", 6, true, referenced ? 116 : INT_MAX},
        {"ref. R", 6, true, referenced ? 116 : INT_MAX},
        {"ref. F", 6, true, referenced ? 0 : INT_MAX},
    };
    memcpy(state->columns, columns, sizeof columns);
}

static Table table(Workbench *workbench, G_GNUC_UNUSED void *data)
{
    Candidates *state = candidates_of(workbench);
    if (!state)
        return (Table){0};
    choose_columns(state);
    return (Table){&state->cursor, state->columns, state->snapshot->candidates->len, fill,
                   .data = state};
}

static void draw_preview(Workbench *workbench, Candidates *state, Area area)
{
    const SmCandidate *candidate = candidates_at(state, state->cursor.row);
    g_autofree char *size = automaton_size_text(candidate->rated.automaton);
    area_heading(&area, "%s: %s", candidate->key, size);
    const Showing showing = diagram_showing(candidate->rated.automaton);
    diagram_draw(&state->preview, workbench, &showing, area);
}

static void draw_list(const Candidates *state, const Table *list, Area *area, int rows)
{
    const SmSnapshot *snapshot = state->snapshot;
    table_draw(list, area_take_top(area, MIN((int)list->count + 1, rows)));
    area_say_within(area, area->height > 20 ? 4 : 2, STYLE_GOOD,
                    snapshot->why_best ? snapshot->why_best : "");
}

static void draw(Workbench *workbench, void *data, Area area)
{
    Candidates *state = data;
    if (!view_await(workbench, SM_STAGE_CANDIDATES, area))
        return;
    const Table list = table(workbench, state);
    if (area.width >= WIDE && state->panes == BOTH_PANES) {
        Area right = area_take_right(&area, area.width * 2 / 5);
        area_divider(&right);
        draw_list(state, &list, &area, area.height / 2);
        candidates_chart(state, area);
        draw_preview(workbench, state, right);
        return;
    }
    draw_list(state, &list, &area, state->panes == BOTH_PANES ? area.height * 2 / 5 : 4);
    if (state->panes == BOTH_PANES) {
        candidates_chart(state, area_take_left(&area, area.width * 9 / 20));
        area_divider(&area);
    }
    if (state->panes == CHART_ALONE)
        candidates_chart(state, area);
    else
        draw_preview(workbench, state, area);
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *data, Motion motion)
{
    diagram_scroll(&((Candidates *)data)->preview, motion);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *data, GString *text)
{
    const Candidates *state = candidates_of(workbench);
    if (!state)
        return;
    const SmCandidate *candidate = candidates_at(state, state->cursor.row);
    const SmRated *rated = &candidate->rated;
    g_string_append_printf(
        text,
        "Merging the moments of each cluster gives one automaton for each eps; those that come out "
        "equal share a row. The rows that are not of an eps are other methods, for comparison.\n\n"
        "For %s, with %zu states, %.1f%% of the pairs of adjacent events that it allows occur in "
        "the traces (precision), and it accepts %.1f%% of the traces (recall). F joins the two. "
        "These estimates flatter: remembering only the last event scores 100. The length, %.0f "
        "nats, is what it takes to describe the automaton and then the traces with its help, so a "
        "state pays only if it forbids something.\n\n%s",
        candidate->key, sm_automaton_size(rated->automaton), 100 * rated->estimated.precision,
        100 * rated->estimated.recall, rated->length,
        state->snapshot->why_best ? state->snapshot->why_best : "");
}

static const Binding bindings[] = {
    {"Enter", "choose", .hint = "choose"},
    {"d", "diff", .hint = "differences"},
    {"m Space", "mark", .hint = "mark"},
    {"Tab", "panes", .hint = "chart/preview"},
    {"b", "choose best", .help = "Go back to the best candidate"},
    {0},
};

const View candidates_view = {"Candidates",
                              sizeof(Candidates),
                              clear,
                              draw,
                              table,
                              .scroll = scroll,
                              .explain = explain,
                              .actions = choosing_actions,
                              .bindings = bindings};
