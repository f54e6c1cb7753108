#include "reachability.h"
#include <math.h>

enum { FEWEST_SHOWN = 8 };

/* Sums of steps would otherwise show as 0.30000000000000004. */
static double round_to(double value, int digits)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%.*g", digits, value);
    return value < 1e-9 ? 0 : g_ascii_strtod(text, NULL);
}

static bool set_range(Workbench *workbench, SmEpsRange range, GError **error)
{
    g_autofree char *text = g_strdup_printf("%.10g:%.10g:%.10g", range.low, range.high, range.step);
    return workbench_slide(workbench, "eps", text, error);
}

/* The eps line goes with whichever is moved, so that the clusters show what that gives. */
static void put_line(Workbench *workbench, Reachability *state, double value)
{
    const SmEpsRange old = state->plot.range;
    SmEpsRange range = old;
    value = round_to(MAX(value, 0), 6);
    if (state->plot.held == LINE_LOW)
        range = (SmEpsRange){value, MAX(range.high, value), range.step};
    else if (state->plot.held == LINE_HIGH)
        range = (SmEpsRange){MIN(range.low, value), value, range.step};
    else if (state->plot.held == LINE_STEP)
        range.step = round_to(MAX(value - range.low, 0), 4);
    g_autoptr(GError) error = NULL;
    if ((range.low != old.low || range.high != old.high || range.step != old.step) &&
        !set_range(workbench, range, &error)) {
        workbench_complain(workbench, error);
        return;
    }
    state->plot.eps = value;
    state->eps_is_users = true;
}

/* The next of 1, 2, 5, 10 and so on, either way. */
static double next_round_number(double value, bool up)
{
    static const double digits[] = {0.5, 1, 2, 5, 10, 20};
    const double power = pow(10, floor(log10(value)));
    size_t i = 1;
    while (digits[i] * power < value * (up ? 1.001 : 0.999))
        i++;
    return digits[i - !up] * power;
}

static void nudge_line(Workbench *workbench, Reachability *state, bool up)
{
    const SmEpsRange range = state->plot.range;
    const double value = plot_line_value(&state->plot, state->plot.held);
    if (state->plot.held == LINE_STEP) {
        put_line(workbench, state, range.low + next_round_number(range.step, up));
        return;
    }
    /* A range of one value has a step that says nothing about the plot. */
    const double step =
        range.high > range.low ? range.step : MIN(range.step, state->snapshot->suggested.step);
    const double steps = (value - range.low) / step;
    put_line(workbench, state,
             range.low + step * (up ? floor(steps + 1.001) : ceil(steps - 1.001)));
}

/* By a column, to its highest point; or by a point where they are wider than columns. */
static void step_cursor(Reachability *state, bool right)
{
    Plot *plot = &state->plot;
    const int width = state->frame.bars.width;
    const int column = plot_column(plot, width, plot->cursor) + (right ? 1 : -1);
    size_t rank = right ? plot->cursor + 1 : MAX(plot->cursor, 1) - 1;
    if (column >= 0 && column < width && plot_peak(plot, width, column) != plot->cursor)
        rank = plot_peak(plot, width, column);
    plot_put_cursor(plot, rank);
}

static void pan(Plot *plot, bool right)
{
    const size_t half = (plot->count ? plot->count : plot->optics->count / 4) / 2 + 1;
    if (plot->count)
        plot->first = right ? MIN(plot->first + half, plot->optics->count - plot->count)
                            : MAX(plot->first, half) - half;
    plot_put_cursor(plot, right ? plot->cursor + half : MAX(plot->cursor, half) - half);
}

bool steering_move(Workbench *workbench, G_GNUC_UNUSED void *data, Motion motion)
{
    Reachability *state = reachability_of(workbench);
    if (!state)
        return false;
    if (motion == MOVE_UP || motion == MOVE_DOWN)
        nudge_line(workbench, state, motion == MOVE_UP);
    else if (motion == MOVE_LEFT || motion == MOVE_RIGHT)
        step_cursor(state, motion == MOVE_RIGHT);
    else if (motion == MOVE_PAGE_UP || motion == MOVE_PAGE_DOWN)
        pan(&state->plot, motion == MOVE_PAGE_DOWN);
    else
        plot_put_cursor(&state->plot, motion == MOVE_FIRST ? 0 : SIZE_MAX);
    return true;
}

/* The line on that row, the one held first; LINE_COUNT if there is none. */
static PlotLine line_on_row(const Reachability *state, int row)
{
    for (PlotLine i = 0; i < LINE_COUNT; i++) {
        const PlotLine line = (state->plot.held + i) % LINE_COUNT;
        if (plot_line_row(state->frame, plot_line_value(&state->plot, line)) == row)
            return line;
    }
    return LINE_COUNT;
}

/* A press takes hold of the line under it, or else brings the eps line there. */
bool steering_mouse(Workbench *workbench, G_GNUC_UNUSED void *data, Mouse mouse)
{
    Reachability *state = reachability_of(workbench);
    if (!state || state->frame.bars.height == 0)
        return false;
    const Area bars = state->frame.bars;
    const int column = mouse.x - bars.x, row = mouse.y - bars.y;
    if (mouse.kind == MOUSE_PRESS) {
        if (column >= 0 && column < bars.width && row >= 0)
            plot_put_cursor(&state->plot, plot_peak(&state->plot, bars.width, column));
        state->dragging = row >= 0 && row < bars.height;
        const PlotLine line = line_on_row(state, row);
        if (state->dragging)
            state->plot.held = line == LINE_COUNT ? LINE_EPS : line;
        if (line != LINE_COUNT)
            return true;
    }
    state->dragging &= mouse.kind != MOUSE_RELEASE;
    const double share = (bars.height - CLAMP(row, 0, bars.height - 1) - 0.5) / bars.height;
    if (state->dragging)
        put_line(workbench, state, round_to(scale_value(state->frame.scale, share), 2));
    return true;
}

static Reachability *plotted(Workbench *workbench, GError **error)
{
    return reachability_snapshot(workbench, error) ? reachability_of(workbench) : NULL;
}

static bool run_eps(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (arguments->count == 0) {
        workbench_prompt(workbench, "eps ");
        return true;
    }
    const bool is_auto = strcmp(arguments->text, "auto") == 0;
    g_autofree char *value = g_strjoinv(":", (char **)arguments->words);
    if (!workbench_set(workbench, "eps", is_auto ? "" : value, error))
        return false;
    ((Reachability *)workbench_state(workbench, &reachability_view))->eps_is_users = false;
    workbench_say(workbench, "eps is now %s", is_auto ? "as suggested" : value);
    return true;
}

static bool run_line(Workbench *workbench, const Arguments *arguments, GError **error)
{
    enum { NEXT = LINE_COUNT, PREVIOUS };
    Reachability *state = workbench_state(workbench, &reachability_view);
    const int choice = action_choice("line", arguments->words[0], error);
    if (choice >= NEXT)
        state->plot.held = (state->plot.held + (choice == NEXT ? 1 : LINE_COUNT - 1)) % LINE_COUNT;
    else if (choice >= 0)
        state->plot.held = (PlotLine)choice;
    return choice >= 0;
}

static bool run_zoom(Workbench *workbench, const Arguments *arguments, GError **error)
{
    enum { IN, OUT, ALL };
    const int choice = action_choice("zoom", arguments->words[0], error);
    Reachability *state = choice < 0 ? NULL : plotted(workbench, error);
    if (!state)
        return false;
    Plot *plot = &state->plot;
    const size_t all = plot->optics->count, shown = plot->count ? plot->count : all;
    const size_t count = choice == IN ? MAX((shown + 1) / 2, FEWEST_SHOWN) : shown * 2;
    plot->count = choice == ALL || count >= all ? 0 : count;
    plot->first = plot->count ? MIN(MAX(plot->cursor, count / 2) - count / 2, all - count) : 0;
    return true;
}

static bool run_log(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                    G_GNUC_UNUSED GError **error)
{
    Reachability *state = workbench_state(workbench, &reachability_view);
    state->plot.logarithmic = !state->plot.logarithmic;
    state->scale_is_users = true;
    return true;
}

static bool run_min_points(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int choice = action_choice("min-points", arguments->words[0], error);
    const Reachability *state = choice < 0 ? NULL : plotted(workbench, error);
    if (!state)
        return false;
    const size_t now = state->plot.optics->min_points, step = now / 10 + 1;
    g_autofree char *value = g_strdup_printf("%zu", choice ? now + step : MAX(now - step, 1));
    return workbench_set(workbench, "min-points", value, error);
}

static bool run_sweep(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    const Reachability *state = workbench_state(workbench, &reachability_view);
    candidates_select(workbench, state->eps_is_users ? state->plot.eps : NAN);
    workbench_show(workbench, &candidates_view);
    return true;
}

/* The range is shifted and stretched until the eps is one of its values. */
static bool run_take(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments, GError **error)
{
    Reachability *state = plotted(workbench, error);
    if (!state)
        return false;
    const double eps = state->plot.eps;
    const SmEpsRange old = state->plot.range;
    const double steps_below = floor(MAX(eps - old.low, 0) / old.step + 1e-6);
    const SmEpsRange range = {round_to(eps - steps_below * old.step, 10), MAX(old.high, eps),
                              old.step};
    if ((fabs(range.low - old.low) > 1e-9 || range.high != old.high) &&
        !set_range(workbench, range, error))
        return false;
    workbench_run(workbench, "choose %.10g", eps);
    return true;
}

static size_t find_prefix(void *data, SmWord word)
{
    const SmWord *prefix = data;
    const bool found = word.length >= prefix->length &&
                       sm_word_compare((SmWord){word.events, prefix->length}, *prefix) == 0;
    return found ? prefix->length : SIZE_MAX;
}

static bool run_point(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      GError **error)
{
    const Reachability *state = plotted(workbench, error);
    if (!state)
        return false;
    const SmDataset *dataset = state->snapshot->dataset;
    g_autoptr(GArray) events =
        sm_tree_prefix(dataset->tree, sm_snapshot_point_node(state->snapshot, state->plot.cursor));
    SmWord prefix = sm_word_of(events);
    evidence_show(workbench, dataset->traces,
                  sm_traces_breaches(dataset->traces, find_prefix, &prefix), NULL,
                  "through point %zu, with what came next", state->plot.cursor + 1);
    return true;
}

const Action steering_actions[] = {
    {"eps", "[LOW HIGH STEP|VALUE|auto]", "Set the values of eps to try", run_eps, .max_words = 3},
    {"line", "eps|low|high|step|next|previous", "Hold a line of the plot", run_line, 1, 1,
     COMPLETE_CHOICES, .passive = true},
    {"zoom", "in|out|all", "Zoom the plot", run_zoom, 1, 1, COMPLETE_CHOICES, .needs = NEEDS_PLOT},
    {"log", "", "Switch between a linear and a log scale", run_log, .passive = true},
    {"min-points", "fewer|more", "Change min-points by a notch", run_min_points, 1, 1,
     COMPLETE_CHOICES, .needs = NEEDS_PLOT},
    {"sweep", "", "See the candidate of every eps in the range", run_sweep, .passive = true},
    {"take", "", "Choose the candidate at the eps line", run_take, .needs = NEEDS_PLOT},
    {"point", "", "Show the traces behind the plot's cursor", run_point, .needs = NEEDS_PLOT},
    {0},
};
