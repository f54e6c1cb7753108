#include "traces.h"
#include "base/text.h"
#include "draw/chart.h"
#include "mining.h"
#include "pipeline/quality.h"
#include "reading.h"
#include "rules.h"
#include "workbench/history.h"
#include "workbench/miner.h"
#include <math.h>

static void clear(void *data)
{
    TracesState *state = data;
    trace_list_clear(state);
    g_clear_pointer(&state->assessed, sm_snapshot_unref);
}

typedef struct {
    SmSnapshot *snapshot;
    double share;
} Assessment;

static void assessment_free(void *data)
{
    sm_snapshot_unref(((Assessment *)data)->snapshot);
    g_free(data);
}

static bool assess(void *data, const SmProgress *progress, GError **error)
{
    Assessment *assessment = data;
    return sm_held_out_acceptance(assessment->snapshot, &assessment->share, progress, error);
}

static void take_assessment(Workbench *workbench, void *data, const GError *error)
{
    TracesState *state = workbench_state(workbench, &traces_view);
    state->held_out = error ? NAN : ((Assessment *)data)->share;
    state->held_out_known = true;
}

/* It mines five times over, so it starts only when this view is up and nothing else runs. */
static void keep_assessing(Workbench *workbench, TracesState *state)
{
    static const Job job = {NULL, assess, take_assessment, assessment_free, false};
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_MODEL);
    if (!miner_has_reached(workbench, SM_STAGE_MODEL) ||
        (state->assessed == snapshot && (state->held_out_known || job_is_running(workbench, &job))))
        return;
    g_clear_pointer(&state->assessed, sm_snapshot_unref);
    state->assessed = sm_snapshot_ref(snapshot);
    state->held_out_known = false;
    job_start_idly(workbench, &job,
                   g_memdup2(&(Assessment){sm_snapshot_ref(snapshot), NAN}, sizeof(Assessment)));
}

static void append_percent(GString *text, const char *before, double share)
{
    if (isnan(share))
        g_string_append_printf(text, "%s-", before);
    else
        g_string_append_printf(text, "%s%.1f%%", before, 100 * share);
}

static void draw_quality(Workbench *workbench, TracesState *state, Area row)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_MODEL);
    const JobStatus status = jobs_status(workbench);
    if (!snapshot) {
        if (status.title)
            chart_bar(area_take_right(&row, row.width - 14), STYLE_ACCENT, status.done);
        area_line(&row, STYLE_ACCENT, "%s", status.title ? status.task : "");
        return;
    }
    keep_assessing(workbench, state);
    g_autoptr(GString) text = g_string_new("Held-out traces accepted: ");
    if (state->assessed == snapshot && state->held_out_known)
        append_percent(text, "", state->held_out);
    else
        g_string_append(text, "testing…");
    append_percent(text, "   Shuffled traces rejected: ", snapshot->shuffled);
    area_line(&row, STYLE_PLAIN, "%s", text->str);
}

static void append_setting(GString *text, const Workbench *workbench, const SettingGroup *group,
                           const char *only)
{
    g_autoptr(Settings) defaults = settings_new();
    for (const Setting *setting = group->settings; setting->name; setting++) {
        g_autofree char *value = settings_text(workbench_settings(workbench), group, setting);
        g_autofree char *usual = settings_text(defaults, group, setting);
        if (strcmp(value, usual) != 0 && (!only || strcmp(setting->name, only) == 0))
            g_string_append_printf(text, "; %s %s", setting->name, g_strdelimit(value, "\n", ' '));
    }
}

static void draw_summary(const Workbench *workbench, const TracesState *state, Area *area)
{
    const SmReading *reading = workbench_reading(workbench);
    g_autofree char *count = sm_text_count(sm_traces_count(state->traces), "");
    g_autofree char *distinct = sm_text_count(sm_traces_group_count(state->traces), "");
    g_autofree char *length = sm_text_count(sm_traces_total_length(state->traces), "event");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Traces: %s, %s distinct, %s", count, distinct, length);
    if (state->set_aside->len > 0)
        g_string_append_printf(text, "; %u distinct set aside", state->set_aside->len);
    if (reading)
        g_string_append_printf(text, "; read as %s", reading->format);
    append_setting(text, workbench, &mining_settings, "partial");
    append_setting(text, workbench, &mining_settings, "noise");
    append_setting(text, workbench, &reading_settings, NULL);
    area_line(area, STYLE_BOLD, "%s", text->str);
}

/* The array borrows them. */
static GPtrArray *gather_notes(const Workbench *workbench)
{
    GPtrArray *notes = g_ptr_array_new();
    const SmReading *reading = workbench_reading(workbench);
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_MODEL);
    char *warning = workbench_version(workbench)->source->warning;
    if (warning)
        g_ptr_array_add(notes, warning);
    if (snapshot && snapshot->notes)
        g_ptr_array_extend(notes, (GPtrArray *)snapshot->notes, NULL, NULL);
    if (reading && reading->notes)
        g_ptr_array_extend(notes, reading->notes, NULL, NULL);
    return notes;
}

static void draw_notes(const Workbench *workbench, Area *area)
{
    g_autoptr(GPtrArray) notes = gather_notes(workbench);
    const size_t shown = MIN(notes->len, (size_t)MAX(area->height / 8, 1));
    bool cut = notes->len > shown;
    for (size_t i = 0; i < shown; i++) {
        Area row = area_take_top(area, 1);
        const char *note = notes->pdata[i];
        cut |= text_width(note) + 2 > row.width;
        if (i + 1 == shown && cut)
            area_put(area_take_right(&row, 8), 1, 0, STYLE_ACCENT, "m notes");
        area_line(&row, STYLE_WARNING, "! %s", note);
    }
}

static void draw_training(const Workbench *workbench, Area area)
{
    const SmSnapshot *trained = workbench_snapshot(workbench, SM_STAGE_TRAINING);
    g_autoptr(GArray) live = jobs_losses(workbench);
    const GArray *losses = live->len || !trained || !trained->losses ? live : trained->losses;
    if (losses->len == 0) {
        area_heading(&area, "Training");
        return;
    }
    const Curve curve = {NULL, "•", STYLE_ACCENT, .y = (const double *)(const void *)losses->data,
                         .count = losses->len};
    area_heading(&area, "Training: loss %.3f", curve.y[curve.count - 1]);
    chart_draw(&(Chart){&curve, 1, .bare = true}, area);
}

static void draw(Workbench *workbench, void *data, Area area)
{
    TracesState *state = data;
    if (!workbench_request(workbench)) {
        view_await(workbench, SM_STAGE_TRACES, area);
        return;
    }
    const Table traces = trace_list_table(workbench, state);
    const Table events = event_list_table(workbench, state);
    draw_summary(workbench, state, &area);
    draw_quality(workbench, state, area_take_top(&area, 1));
    draw_notes(workbench, &area);
    const int lower = area.height < 12 ? 0 : CLAMP(area.height / 4, 6, 12);
    const int side =
        area.width >= WIDE ? area.width / 3 : area.width * (state->on_events ? 7 : 6) / 12;
    Area right = area_take_right(&area, side);
    area_divider(&right);
    draw_training(workbench, area_take_bottom(&right, lower));
    const Area details = area_take_bottom(&area, lower);
    table_draw(&traces, area);
    table_draw(&events, right);
    if (state->on_events)
        event_list_draw_selected(workbench, state, details);
    else
        trace_list_draw_selected(state, details);
}

static Table table(Workbench *workbench, void *data)
{
    TracesState *state = data;
    if (!workbench_request(workbench))
        return (Table){0};
    return (state->on_events ? event_list_table : trace_list_table)(workbench, state);
}

static bool mouse(Workbench *workbench, void *data, Mouse mouse)
{
    TracesState *state = data;
    const Cursor *other = state->on_events ? &state->trace_cursor : &state->event_cursor;
    if (mouse.kind != MOUSE_PRESS || !area_contains(other->rows, mouse.x, mouse.y))
        return false;
    state->on_events = !state->on_events;
    const Table focused = table(workbench, state);
    return !focused.cursor || table_click(&focused, mouse.x, mouse.y);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *data, GString *text)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_TRACES);
    if (!snapshot)
        return;
    const SmTraces *traces = snapshot->dataset->traces;
    g_string_append_printf(
        text,
        "A trace is the events of one run, in order. These %zu traces, of which %zu differ, are "
        "all that the method knows. An LSTM, a small neural network, learns from them to predict "
        "the next event; the loss is its surprise in nats an event, where blind guessing among %zu "
        "names and the end would give %.2f.\n\nAn observer, such as size, only looks at the state. "
        "Correct a wrong guess with o, and hide events that are noise with Space.\n\nA good model "
        "accepts traces that were held out of its mining, and rejects traces whose events were "
        "shuffled. Both shares are for the method's model.",
        sm_traces_count(traces), sm_traces_group_count(traces),
        sm_events_count(sm_traces_events(traces)),
        log((double)sm_events_count(sm_traces_events(traces)) + 1));
}

static bool run_list(Workbench *workbench, const Arguments *arguments, GError **error)
{
    TracesState *state = workbench_state(workbench, &traces_view);
    const int list =
        arguments->count ? action_choice("list", arguments->words[0], error) : !state->on_events;
    state->on_events = list < 0 ? state->on_events : list;
    return list >= 0;
}

static bool run_places(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    TracesState *state = workbench_state(workbench, &traces_view);
    if (state->on_events)
        event_list_show_places(workbench, state);
    else
        trace_list_show_places(workbench, state);
    return true;
}

static bool run_notes(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) notes = gather_notes(workbench);
    g_autoptr(GString) text = g_string_new(notes->len ? "" : "There are none.");
    for (size_t i = 0; i < notes->len; i++)
        g_string_append_printf(text, "•\t%s\n", (const char *)notes->pdata[i]);
    if (strstr(text->str, " --"))
        g_string_append(text, "\nHere, an option such as --noise 0.01 is :set noise 0.01.");
    workbench_popup(workbench, "Notes on the traces and the model", text->str);
    return true;
}

/* clang-format off */
static const Action actions[] = {
    {"list", "[traces|events]", "Move between the two lists of Traces", run_list, 0, 1,
     COMPLETE_CHOICES, .passive = true},
    {"places", "", "Show the files and lines of the selected trace or event", run_places,
     .needs = NEEDS_TRACES},
    {"aside", "", "Set the selected trace aside, or take it back", trace_list_set_aside,
     .needs = NEEDS_TRACES},
    {"notes", "", "Read the notes on skipped lines, thin evidence and the like", run_notes,
     .passive = true},
    {0},
};

static const Binding bindings[] = {
    {"Tab BTab", "list", .hint = "list"},
    {"Enter", "places", .hint = "lines"},
    {"s", "unblock", .hint_now = rules_unblock_hint},
    {"Space", "hide", .hint = "hide"},
    {"r", "rename", .hint = "rename"},
    {"o", "observer", .hint = "observer"},
    {"a", "aside", .hint = "set aside"},
    {"m", .command = "notes"},
    {"W", "set where ", .help = "Keep only the rows with COLUMN=VALUE; :unset where keeps all"},
    {"S", "set split-gap ", .help = "Cut traces at pauses longer than a duration, such as 30m"},
    {"R", "set label-column ", .help = "Take readable names for event codes from a column"},
    {"P", "set partial ", .help = "Traces are windows on longer runs: start, end, both or none"},
    {0},
};
/* clang-format on */

const View traces_view = {
    "Traces",           sizeof(TracesState), clear, draw, table, .mouse = mouse, .explain = explain,
    .actions = actions, .bindings = bindings};
