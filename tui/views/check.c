/* Which traces break the model, as `specmine check` says. */
#include "base/text.h"
#include "excerpts.h"
#include "mining.h"
#include "reading.h"
#include "workbench/commands.h"

typedef struct {
    SmModel *model; /* what was last checked, or is being */
    SmTraces *traces;
    SmPartial partial;
    SmTraces *others;   /* from :check FILE, in place of those that are open */
    const void *source; /* tells what was open then */
    Excerpts excerpts;
} Check;

static void forget(Check *check)
{
    g_clear_pointer(&check->model, sm_model_unref);
    g_clear_pointer(&check->traces, sm_traces_unref);
    excerpts_clear(&check->excerpts);
}

static void clear(void *state)
{
    Check *check = state;
    forget(check);
    g_clear_pointer(&check->others, sm_traces_unref);
}

typedef struct {
    SmModel *model;
    SmTraces *traces;
    SmPartial partial;
    GArray *breaches;
} Replay;

static void replay_free(void *data)
{
    Replay *replay = data;
    sm_model_unref(replay->model);
    sm_traces_unref(replay->traces);
    g_clear_pointer(&replay->breaches, g_array_unref);
    g_free(replay);
}

static bool replay_traces(void *data, G_GNUC_UNUSED const SmProgress *progress,
                          G_GNUC_UNUSED GError **error)
{
    Replay *replay = data;
    replay->breaches = sm_model_breaches(replay->model, replay->traces, replay->partial);
    return true;
}

static void take_breaches(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    Check *check = workbench_state(workbench, &check_view);
    Replay *replay = data;
    excerpts_set(&check->excerpts, replay->traces, g_steal_pointer(&replay->breaches),
                 replay->model, replay->partial);
}

static const SmTraces *traces_to_check(const Workbench *workbench, const Check *check)
{
    const bool has_others = check->others && check->source == workbench_paths(workbench);
    return has_others ? check->others : view_traces(workbench);
}

static void keep_up(Workbench *workbench, Check *check, const SmModel *model,
                    const SmTraces *traces)
{
    static const Job job = {"checking", replay_traces, take_breaches, replay_free, false};
    const SmMineOptions *options = settings_values(workbench_settings(workbench), &mining_settings);
    if (check->model == model && check->traces == traces && check->partial == options->partial)
        return;
    forget(check);
    check->model = sm_model_ref(model);
    check->traces = sm_traces_ref(traces);
    check->partial = options->partial;
    const Replay replay = {sm_model_ref(model), sm_traces_ref(traces), check->partial, NULL};
    job_start(workbench, &job, g_memdup2(&replay, sizeof replay));
}

static void draw(Workbench *workbench, void *state, Area area)
{
    Check *check = state;
    const SmModel *model = view_await_model(workbench, area);
    const SmTraces *traces = traces_to_check(workbench, check);
    if (model && !traces)
        area_say(&area, STYLE_PLAIN, "There are no traces to check; :check FILE reads some.");
    if (!model || !traces)
        return;
    keep_up(workbench, check, model, traces);
    if (!check->excerpts.places)
        return;
    const char *name = workbench_model_name(workbench);
    const unsigned broken = check->excerpts.places->len;
    g_autofree char *count =
        sm_text_count(sm_traces_count(traces) - sm_traces_negative_count(traces), "trace");
    area_line(&area, (broken ? STYLE_BAD : STYLE_GOOD) | STYLE_BOLD, "%u of %s %s %s", broken,
              count, broken == 1 ? "breaks" : "break", name ? name : "the model");
    excerpts_draw(&check->excerpts, area);
}

static Table table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    return excerpts_table(&((Check *)state)->excerpts);
}

static void explain(G_GNUC_UNUSED Workbench *workbench, void *state, GString *text)
{
    const Check *check = state;
    if (check->excerpts.places)
        g_string_append_printf(
            text,
            "Each trace was replayed on the model, and %u break it: at the event in brackets the "
            "model allows something else, or the trace ends where the model may not. Either the "
            "system misbehaved there or the model is too strict.\n\n`specmine check MODEL FILE` "
            "gives the same list, and exits with 1 if it is not empty.",
            check->excerpts.places->len);
}

typedef struct {
    GStrv paths;
    Settings *settings;
    SmReading *reading;
} Others;

static void others_free(void *data)
{
    Others *others = data;
    g_strfreev(others->paths);
    settings_free(others->settings);
    g_clear_pointer(&others->reading, sm_reading_free);
    g_free(others);
}

static bool read_others(void *data, const SmProgress *progress, GError **error)
{
    Others *others = data;
    others->reading =
        sm_read((const char *const *)others->paths,
                settings_values(others->settings, &reading_settings), progress, error);
    return others->reading != NULL;
}

static void take_others(Workbench *workbench, void *data, const GError *error)
{
    Check *check = workbench_state(workbench, &check_view);
    if (error) {
        workbench_complain(workbench, error);
        return;
    }
    check->others = sm_traces_ref(((Others *)data)->reading->traces);
    check->source = workbench_paths(workbench);
    workbench_show(workbench, &check_view);
}

static bool run_check(Workbench *workbench, const Arguments *arguments, GError **error)
{
    static const Job job = {"reading", read_others, take_others, others_free, true};
    Check *check = workbench_state(workbench, &check_view);
    if (g_strv_contains(arguments->words, "-"))
        return sm_fail(error, SM_ERROR_USAGE, ":check reads files, not standard input");
    g_clear_pointer(&check->others, sm_traces_unref);
    if (arguments->count == 0) {
        workbench_show(workbench, &check_view);
        return true;
    }
    const Others others = {commands_paths(arguments), settings_copy(workbench_settings(workbench)),
                           NULL};
    job_start(workbench, &job, g_memdup2(&others, sizeof others));
    return true;
}

static bool run_lines(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    const Check *check = workbench_state(workbench, &check_view);
    excerpts_pop_up(&check->excerpts, workbench);
    return true;
}

const View check_view = {
    "Check",
    sizeof(Check),
    clear,
    draw,
    table,
    .explain = explain,
    .actions =
        (const Action[]){
            {"check", "[FILE...]", "List the traces that break the model: the open ones, or these",
             run_check, 0, SIZE_MAX, COMPLETE_PATHS, .needs = NEEDS_MODEL},
            {"check-lines", "", "List the trace's events by file and line", run_lines,
             .passive = true},
            {0},
        },
    .bindings = (const Binding[]){{"Enter", "check-lines", .hint = "lines"},
                                  {"o", "check ", .hint = "other traces"},
                                  {0}},
};
