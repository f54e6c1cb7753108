#include "reachability.h"
#include "base/numeric.h"
#include "base/text.h"
#include <math.h>

static void clear(void *data)
{
    Reachability *state = data;
    g_clear_pointer(&state->snapshot, sm_snapshot_unref);
    g_clear_pointer(&state->candidate, sm_candidate_unref);
    g_clear_pointer(&state->clusters, g_free);
}

const SmSnapshot *reachability_snapshot(const Workbench *workbench, GError **error)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_ORDERING);
    if (snapshot && snapshot->optics && snapshot->optics->count > 0)
        return snapshot;
    sm_fail(error, SM_ERROR_USAGE, "this method makes no plot; :set method default does");
    return NULL;
}

SmEpsRange reachability_range(const Workbench *workbench)
{
    const SmEpsRange range = workbench_request(workbench)->options.eps;
    return range.step > 0 ? range : workbench_snapshot(workbench, SM_STAGE_ORDERING)->suggested;
}

double reachability_eps(Workbench *workbench)
{
    return reachability_of(workbench)->plot.eps;
}

typedef struct {
    SmSnapshot *snapshot;
    double eps;
    SmCandidate *candidate;
} Probe;

static void probe_free(void *data)
{
    Probe *probe = data;
    sm_snapshot_unref(probe->snapshot);
    g_clear_pointer(&probe->candidate, sm_candidate_unref);
    g_free(probe);
}

static bool make_candidate(void *data, G_GNUC_UNUSED const SmProgress *progress,
                           G_GNUC_UNUSED GError **error)
{
    Probe *probe = data;
    probe->candidate = sm_snapshot_candidate_at(probe->snapshot, probe->eps);
    return true;
}

static void take_candidate(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    Reachability *state = workbench_state(workbench, &reachability_view);
    state->candidate = g_steal_pointer(&((Probe *)data)->candidate);
}

static void cluster(Workbench *workbench, Reachability *state)
{
    static const Job job = {NULL, make_candidate, take_candidate, probe_free, false};
    const SmOptics *optics = state->plot.optics;
    state->probed = state->plot.eps;
    state->cluster_count = sm_optics_clusters(optics, state->probed, state->clusters);
    state->outliers = state->points = 0;
    for (size_t rank = 0; rank < optics->count; rank++) {
        state->points += optics->weight[rank];
        state->outliers += state->clusters[rank] == SM_OUTLIER ? optics->weight[rank] : 0;
    }
    g_clear_pointer(&state->candidate, sm_candidate_unref);
    const Probe probe = {sm_snapshot_ref(state->snapshot), state->probed, NULL};
    job_start(workbench, &job, g_memdup2(&probe, sizeof probe));
}

static void adopt(Reachability *state, const SmSnapshot *snapshot)
{
    const SmSnapshot *old = state->snapshot;
    if (!old || old->dataset != snapshot->dataset ||
        old->optics->count != snapshot->optics->count) {
        state->plot.first = state->plot.count = state->plot.cursor = 0;
        state->eps_is_users = false;
    }
    clear(state);
    state->snapshot = sm_snapshot_ref(snapshot);
    state->plot.optics = snapshot->optics;
    state->plot.clusters = state->clusters = g_new(uint32_t, snapshot->optics->count);
    state->plot.interactive = true;
    if (!state->scale_is_users)
        state->plot.logarithmic =
            plot_needs_log(&(Plot){snapshot->optics, .range = snapshot->suggested});
    state->probed = NAN;
}

static const SmCandidate *listed(const Workbench *workbench, bool best)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_CANDIDATES);
    return snapshot ? snapshot->candidates->pdata[best ? snapshot->best : snapshot->chosen] : NULL;
}

/* Well within an interval, the clusters are those that the eye would pick. */
static double middle_of(SmEpsRange range)
{
    return sm_eps_range_value(range, (sm_eps_range_count(range) - 1) / 2);
}

Reachability *reachability_of(Workbench *workbench)
{
    Reachability *state = workbench_state(workbench, &reachability_view);
    const SmSnapshot *snapshot = reachability_snapshot(workbench, NULL);
    if (!snapshot)
        return NULL;
    if (state->snapshot != snapshot)
        adopt(state, snapshot);
    const SmEpsRange range = state->plot.range = reachability_range(workbench);
    const SmCandidate *chosen = listed(workbench, false);
    if (!state->eps_is_users)
        state->plot.eps = chosen && !isnan(chosen->eps)
                              ? middle_of((SmEpsRange){chosen->eps, chosen->last_eps, range.step})
                              : middle_of(range);
    if (state->probed != state->plot.eps)
        cluster(workbench, state);
    return state;
}

static void draw_title(const Reachability *state, Area *area)
{
    const Plot *plot = &state->plot;
    g_autofree char *points = sm_text_count(state->points, "point");
    g_autofree char *values = sm_text_count(sm_eps_range_count(plot->range), "value");
    g_autofree char *zoom =
        plot->count ? g_strdup_printf("; zoom %zu-%zu", plot->first + 1, plot->first + plot->count)
                    : g_strdup("");
    area_line(area, STYLE_BOLD, "Reachability: %s, min-points %zu, %s of eps%s%s", points,
              plot->optics->min_points, values, plot->logarithmic ? "; log" : "", zoom);
}

static void draw_scores(const Workbench *workbench, const Reachability *state, Area area)
{
    g_autofree char *clusters = sm_text_count(state->cluster_count, "cluster");
    g_autofree char *outliers = sm_text_count(state->outliers, "outlier");
    const SmRated *rated = state->candidate ? &state->candidate->rated : NULL;
    g_autofree char *size = rated ? automaton_size_text(rated->automaton) : g_strdup("…");
    g_autoptr(GString) text = g_string_new(NULL);
    if (rated && !isnan(rated->reference.f))
        g_string_printf(text, "; ref. F %.1f", 100 * rated->reference.f);
    area_line(&area, STYLE_BOLD, "eps %.4g: %s, %s → %s%s", state->plot.eps, clusters, outliers,
              size, text->str);
    if (!rated)
        return;
    g_string_printf(text, "precision %.1f, recall %.1f, F %.1f", 100 * rated->estimated.precision,
                    100 * rated->estimated.recall, 100 * rated->estimated.f);
    if (!isnan(rated->length))
        g_string_append_printf(text, ", length %.0f", rated->length);
    const SmCandidate *best = listed(workbench, true);
    const bool is_best = best && best->eps <= state->plot.eps && state->plot.eps <= best->last_eps;
    if (is_best && best->eps == best->last_eps)
        g_string_append(text, "; the best");
    else if (is_best)
        g_string_append_printf(text, "; the best, from %.4g to %.4g", best->eps, best->last_eps);
    else if (best && isnan(best->rated.length))
        g_string_append_printf(text, "; best is %s", best->key);
    else if (best)
        g_string_append_printf(text, "; best is %.0f, at %s", best->rated.length, best->key);
    area_line(&area, STYLE_PLAIN, "%s", text->str);
}

static char *forecast_text(const SmSnapshot *snapshot, size_t rank)
{
    enum { MOST = 10 };
    const SmEvents *events = snapshot->dataset->tree->events;
    const size_t end = sm_events_count(events);
    g_autofree float *left =
        g_memdup2(sm_snapshot_point_forecast(snapshot, rank), (end + 1) * sizeof *left);
    GString *text = g_string_new(NULL);
    for (size_t shown = 0; shown < MOST; shown++) {
        size_t best = 0;
        for (size_t event = 1; event <= end; event++)
            best = left[event] > left[best] ? event : best;
        if (shown > 0 && !(left[best] >= 0.01F))
            break;
        g_string_append_printf(text, "%s%s %.0f%%", shown ? ", " : "",
                               best < end ? sm_events_name(events, (SmEvent)best) : "the end",
                               100.0 * left[best]);
        left[best] = 0;
    }
    return g_string_free(text, false);
}

static void draw_point(const Reachability *state, Area area)
{
    const size_t rank = state->plot.cursor;
    const SmTree *tree = state->snapshot->dataset->tree;
    const uint32_t cluster = state->clusters[rank];
    const Area row = area_take_top(&area, 1);
    int x = area_print(row, 0, 0, STYLE_ACCENT, "▲ point %zu ", rank + 1);
    if (cluster == SM_OUTLIER)
        x = area_print(row, x, 0, STYLE_PLAIN, "(outlier)");
    else
        x = area_print(row, x, 0, style_of_series(cluster), "in %c", plot_cluster_letter(cluster));
    g_autoptr(GArray) prefix = sm_tree_prefix(tree, sm_snapshot_point_node(state->snapshot, rank));
    x = area_print(row, x, 0, STYLE_FAINT,
                   ", height %.2g, after: ", state->plot.optics->reachability[rank]);
    g_autofree char *tail = word_tail(tree->events, sm_word_of(prefix), row.width - x - 1);
    area_print(row, x, 0, STYLE_PLAIN, "%s", prefix->len ? tail : "(the start)");
    g_autofree char *forecast = forecast_text(state->snapshot, rank);
    area_print(area, area_put(area, 2, 0, STYLE_FAINT, "likely next: "), 0, STYLE_PLAIN, "%s",
               forecast);
}

static void draw(Workbench *workbench, G_GNUC_UNUSED void *data, Area area)
{
    g_autoptr(GError) error = NULL;
    if (!view_await(workbench, SM_STAGE_ORDERING, area))
        return;
    if (!reachability_snapshot(workbench, &error)) {
        area_say(&area, STYLE_PLAIN, "%s", error->message);
        return;
    }
    Reachability *state = reachability_of(workbench);
    draw_title(state, &area);
    draw_point(state, area_take_bottom(&area, area.height >= 12 ? 2 : 0));
    draw_scores(workbench, state, area_take_bottom(&area, 2));
    state->frame = plot_draw(&state->plot, area);
}

/* To the next point whose prefix ends in a matching event. */
static bool search(Workbench *workbench, G_GNUC_UNUSED void *data, const char *text, bool backwards)
{
    Reachability *state = reachability_of(workbench);
    const size_t count = state ? state->plot.optics->count : 0;
    for (size_t step = 1; step <= count; step++) {
        const size_t rank = (state->plot.cursor + (backwards ? count - step : step)) % count;
        const SmTree *tree = state->snapshot->dataset->tree;
        const SmEvent last = tree->label[sm_snapshot_point_node(state->snapshot, rank)];
        if (last != SM_NO_EVENT && text_matches(sm_events_name(tree->events, last), text)) {
            plot_put_cursor(&state->plot, rank);
            return true;
        }
    }
    return false;
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *data, GString *text)
{
    const Reachability *state = reachability_of(workbench);
    if (!state)
        return;
    const SmEpsRange range = state->plot.range;
    g_string_append_printf(
        text,
        "Each of the %zu points is a moment in a trace, described by what the LSTM expects next. "
        "OPTICS lines them up so that similar moments stand together, and a bar's height is the "
        "distance to those before it. So a valley is a crowd of moments with the same future: a "
        "state. A column shows its highest bar, so no peak is hidden.\n\nThe eps line cuts the "
        "peaks at %.4g and leaves %zu valleys, lettered below. %zu points have fewer than %zu "
        "within eps: these outliers (×) join the nearest cluster. Lower, and true states split; "
        "higher, and different ones merge. An eps is easy to defend if the clusters stay the same "
        "over a wide band around it.\n\nEach eps from %.4g to %.4g, in steps of %.4g, gives a "
        "candidate in view 3.",
        state->points, state->plot.eps, state->cluster_count, state->outliers,
        state->plot.optics->min_points, range.low, range.high, range.step);
}

/* clang-format off */
static const Binding bindings[] = {
    {"Tab", "line next", .hint = "line", .help = "Hold the next line: eps, low, high, step"},
    {"BTab", "line previous", .help = ""},
    {"↑↓ k/j", "move up", .hint = "move", .help = "Move the line held; the mouse drags one too"},
    {"←→ h/l", "move left", .hint = "cursor", .help = "Move the cursor; PageUp and PageDown pan"},
    {"+ =", "zoom in", .hint = "zoom", .help = "Zoom in around the cursor"},
    {"-", "zoom out", .help = "Zoom out"},
    {"Enter", "sweep", .hint = "sweep"},
    {"c", "take", .hint = "choose"},
    {"s", "log", .hint = "log"},
    {"m", "min-points fewer", .help = "Lower min-points; this reorders without training again"},
    {"M", "min-points more", .help = "Raise min-points"},
    {"r", "eps", .help = "Type the range: LOW HIGH STEP"},
    {"a", "eps auto", .help = "Back to the suggested range"},
    {"p", "point", .help = "Show the traces behind the point at the cursor"},
    {0},
};
/* clang-format on */

const View reachability_view = {
    "Reachability",
    sizeof(Reachability),
    clear,
    draw,
    .move = steering_move,
    .mouse = steering_mouse,
    .search = search,
    .explain = explain,
    .actions = steering_actions,
    .bindings = bindings,
};
