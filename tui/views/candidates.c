#include "diagram.h"
#include "draw/chart.h"
#include "views.h"
#include "workbench/miner.h"
#include <gsl/gsl_statistics_double.h>
#include <math.h>

typedef enum { BOTH_PANES, CHART_ALONE, PREVIEW_ALONE, PANE_CHOICES } Panes;

typedef struct {
    SmSnapshot *snapshot; /* that is listed */
    Cursor cursor;
    bool cursor_is_set; /* by candidates_select(), for when the list is there */
    double wanted_eps;
    SmCandidate *marked;
    Panes panes;
    Diagram preview;
} Candidates;

static void clear(void *data)
{
    Candidates *state = data;
    g_clear_pointer(&state->snapshot, sm_snapshot_unref);
    g_clear_pointer(&state->marked, sm_candidate_unref);
    diagram_clear(&state->preview);
}

static const SmCandidate *candidate_at(const Candidates *state, size_t row)
{
    return state->snapshot->candidates->pdata[MIN(row, state->snapshot->candidates->len - 1)];
}

static size_t row_of_eps(const Candidates *state, double eps)
{
    const double slack = 1e-9;
    for (size_t row = 0; row < state->snapshot->candidates->len; row++)
        if (candidate_at(state, row)->eps - slack <= eps &&
            eps <= candidate_at(state, row)->last_eps + slack)
            return row;
    return SIZE_MAX;
}

void candidates_select(Workbench *workbench, double eps)
{
    Candidates *state = workbench_state(workbench, &candidates_view);
    state->cursor_is_set = true;
    state->wanted_eps = eps;
}

static Candidates *keep_up(Workbench *workbench)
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
        const size_t row = row_of_eps(state, state->wanted_eps);
        state->cursor.row = row == SIZE_MAX ? snapshot->chosen : row;
        state->cursor_is_set = false;
    }
    return state;
}

static void fill(const void *data, size_t index, Row *row)
{
    const Candidates *state = data;
    const SmCandidate *candidate = candidate_at(state, index);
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

static Table table(Workbench *workbench, G_GNUC_UNUSED void *data)
{
#define COLUMNS(clusters, reference)                                                               \
    {.title = "candidate"}, {"", .width = 6}, {"clusters", 8, true, clusters},                     \
        {"outliers", 8, true, 100}, {"states", 6, true, 0}, {"transitions", 11, true, 112},        \
        {"precision", 9, true, 0}, {"recall", 6, true, 0}, {"F", 5, true, 0},                      \
        {"length", 8, true, 0}, {"ref. P", 6, true, MAX(reference, 126)},                          \
        {"ref. R", 6, true, MAX(reference, 126)}, {"ref. F", 6, true, reference},                  \
    {                                                                                              \
        0                                                                                          \
    }
    static const Column columns[2][14] = {{COLUMNS(76, INT_MAX)}, {COLUMNS(86, 0)}};
    Candidates *state = keep_up(workbench);
    if (!state)
        return (Table){0};
    return (Table){&state->cursor, columns[state->snapshot->request->reference != NULL],
                   state->snapshot->candidates->len, fill, .data = state};
}

enum { EPS, PRECISION, RECALL, F, REFERENCE, LENGTH, SERIES };

/* Each row of the table gives a point at either end of its interval. */
static size_t gather(const Candidates *state, double *series[SERIES])
{
    size_t count = 0;
    for (size_t i = 0; i < 2 * state->snapshot->candidates->len; i++) {
        const SmCandidate *candidate = candidate_at(state, i / 2);
        const SmRated *rated = &candidate->rated;
        const double values[SERIES] = {i % 2 ? candidate->last_eps : candidate->eps,
                                       100 * rated->estimated.precision,
                                       100 * rated->estimated.recall,
                                       100 * rated->estimated.f,
                                       100 * rated->reference.f,
                                       rated->length};
        for (size_t s = 0; s < SERIES; s++)
            series[s][count] = values[s];
        count += isnan(candidate->eps) ? 0U : 1U;
    }
    return count;
}

/* Onto the span from the lowest score to 100, so that both fit one chart. */
static void rescale(double *lengths, size_t count, const double *scores)
{
    const Scale from = {gsl_stats_min(lengths, 1, count), gsl_stats_max(lengths, 1, count), false};
    const Scale to = {fmin(gsl_stats_min(scores, 1, count), 90), 100, false};
    for (size_t i = 0; i < count; i++)
        lengths[i] = scale_value(to, scale_share(from, lengths[i]));
}

static void draw_charts(const Candidates *state, Area area)
{
    const size_t room = 2 * state->snapshot->candidates->len;
    g_autofree double *values = g_new(double, SERIES *room);
    double *series[SERIES];
    for (size_t s = 0; s < SERIES; s++)
        series[s] = values + s * room;
    const size_t count = gather(state, series);
    const bool referenced = state->snapshot->request->reference;
    const Curve curves[] = {
        {NULL, "L", STYLE_ACCENT, series[EPS], series[LENGTH], count},
        {NULL, "R", style_of_series(4), series[EPS], series[RECALL], count},
        {NULL, "P", style_of_series(3), series[EPS], series[PRECISION], count},
        {NULL, "F", style_of_series(2), series[EPS], series[F], count},
        {NULL, "*", style_of_series(1), series[EPS], series[REFERENCE], count},
    };
    const double eps = candidate_at(state, state->cursor.row)->eps;
    Chart chart = {curves + 1, 4, .x_title = "eps", .has_cursor = !isnan(eps), .cursor = eps};
    const bool has_length = count > 0 && !isnan(series[LENGTH][0]);
    Area below = area_take_bottom(&area, has_length && area.height >= 14 ? area.height / 2 + 1 : 0);
    const bool shared = has_length && below.height == 0;
    if (shared) {
        rescale(series[LENGTH], count, series[F]);
        chart = (Chart){curves, 5, .x_title = "eps", .has_cursor = !isnan(eps), .cursor = eps};
    }
    chart.bare = below.height > 0;
    area_heading(&area, "P R F%s%s", referenced ? ", * ref. F" : "",
                 shared ? ", L length" : " over eps");
    if (count > 0)
        chart_draw(&chart, area);
    area_heading(&below, "length: shorter is better");
    chart_draw(&(Chart){curves, 1, .x_title = "eps", .has_cursor = chart.has_cursor, .cursor = eps},
               below);
}

static void draw_preview(Workbench *workbench, Candidates *state, Area area)
{
    const SmCandidate *candidate = candidate_at(state, state->cursor.row);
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
        draw_charts(state, area);
        draw_preview(workbench, state, right);
        return;
    }
    draw_list(state, &list, &area, state->panes == BOTH_PANES ? area.height * 2 / 5 : 4);
    if (state->panes == BOTH_PANES) {
        draw_charts(state, area_take_left(&area, area.width * 9 / 20));
        area_divider(&area);
    }
    if (state->panes == CHART_ALONE)
        draw_charts(state, area);
    else
        draw_preview(workbench, state, area);
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *data, Motion motion)
{
    diagram_scroll(&((Candidates *)data)->preview, motion);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *data, GString *text)
{
    const Candidates *state = keep_up(workbench);
    if (!state)
        return;
    const SmCandidate *candidate = candidate_at(state, state->cursor.row);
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

/* By its key, by an eps in its interval, or "best". */
static const SmCandidate *find(const Candidates *state, const char *name, GError **error)
{
    for (size_t row = 0; row < state->snapshot->candidates->len; row++)
        if (strcmp(candidate_at(state, row)->key, name) == 0)
            return candidate_at(state, row);
    const char *number = g_str_has_prefix(name, "eps ") ? name + strlen("eps ") : name;
    char *end;
    const double eps = g_ascii_strtod(number, &end);
    const size_t row = strcmp(name, "best") == 0 ? state->snapshot->best
                       : end > number && !*end   ? row_of_eps(state, eps)
                                                 : SIZE_MAX;
    if (row == SIZE_MAX)
        sm_fail(error, SM_ERROR_USAGE, "no candidate '%s' is listed", name);
    return row == SIZE_MAX ? NULL : candidate_at(state, row);
}

static bool run_choose(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Candidates *state = keep_up(workbench);
    const char *name = arguments->count == 1 ? arguments->words[0] : arguments->text;
    const SmCandidate *candidate =
        arguments->count ? find(state, name, error) : candidate_at(state, state->cursor.row);
    if (!candidate)
        return false;
    const SmCandidate *chosen = candidate_at(state, state->snapshot->chosen);
    if (candidate == chosen)
        workbench_say(workbench, "%s is the chosen candidate", candidate->key);
    else
        view_decide(workbench, SM_DECIDE_CANDIDATE, candidate->key, NULL,
                    candidate != candidate_at(state, state->snapshot->best), "choose %s",
                    candidate->key);
    if (arguments->count == 0)
        workbench_show(workbench, &automaton_view);
    return true;
}

static bool run_mark(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    Candidates *state = keep_up(workbench);
    const SmCandidate *candidate = candidate_at(state, state->cursor.row);
    const bool was_marked = state->marked == candidate;
    g_clear_pointer(&state->marked, sm_candidate_unref);
    if (!was_marked) {
        state->marked = sm_candidate_ref(candidate);
        workbench_say(workbench, "marked %s; d on another row tells the two apart", candidate->key);
    }
    return true;
}

static bool run_diff(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Candidates *state = keep_up(workbench);
    const SmCandidate *pair[2] = {candidate_at(state, state->cursor.row),
                                  state->marked ? state->marked
                                                : candidate_at(state, state->snapshot->chosen)};
    for (size_t i = 0; i < arguments->count; i++) {
        pair[i] = find(state, arguments->words[i], error);
        if (!pair[i])
            return false;
    }
    if (pair[0] == pair[1])
        return sm_fail(error, SM_ERROR_USAGE, "select another row to compare with %s",
                       pair[1]->key);
    workbench_compare(workbench, pair[0]->rated.automaton, pair[0]->key, pair[1]->rated.automaton,
                      pair[1]->key);
    return true;
}

static bool run_panes(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    Candidates *state = workbench_state(workbench, &candidates_view);
    state->panes = (state->panes + 1) % PANE_CHOICES;
    return true;
}

/* clang-format off */
static const Action actions[] = {
    {"choose", "[EPS|NAME|best]", "Make a candidate the one to refine", run_choose, 0, 3,
     .needs = NEEDS_CANDIDATES},
    {"mark", "", "Mark the selected candidate, to compare another with", run_mark,
     .needs = NEEDS_CANDIDATES},
    {"diff", "[CANDIDATE [CANDIDATE]]",
     "Tell the selected candidate from the marked one, or else from the chosen one", run_diff, 0, 2,
     .needs = NEEDS_CANDIDATES},
    {"panes", "", "Show the charts, the preview, or both", run_panes, .passive = true},
    {0},
};

static const Binding bindings[] = {
    {"Enter", "choose", .hint = "choose"},
    {"d", "diff", .hint = "differences"},
    {"m Space", "mark", .hint = "mark"},
    {"Tab", "panes", .hint = "chart/preview"},
    {"b", "choose best", .help = "Go back to the best candidate"},
    {0},
};
/* clang-format on */

const View candidates_view = {"Candidates",
                              sizeof(Candidates),
                              clear,
                              draw,
                              table,
                              .scroll = scroll,
                              .explain = explain,
                              .actions = actions,
                              .bindings = bindings};
