/* :save and :export. Both write in the background. */
#include "base/output.h"
#include "base/text.h"
#include "catalog.h"
#include "commands.h"
#include "core.h"
#include "model/formats.h"
#include "model/plot.h"
#include "read/input.h"
#include "recovery.h"
#include "views/views.h"
#include "workspace.h"

typedef struct {
    char *path;
    char *report; /* what was written, for the message */
    Version *version;
    SmSnapshot *snapshot;
    json_t *remarks;
    SmModel *model;
    SmEpsRange range;
    double eps;
} Writing;

static void writing_free(void *data)
{
    Writing *writing = data;
    g_free(writing->path);
    g_free(writing->report);
    g_clear_pointer(&writing->version, version_unref);
    g_clear_pointer(&writing->snapshot, sm_snapshot_unref);
    json_decref(writing->remarks);
    g_clear_pointer(&writing->model, sm_model_unref);
    g_free(writing);
}

static bool write_file(void *data, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    const Writing *writing = data;
    if (writing->version)
        return workspace_save(writing->path, writing->version, writing->snapshot, writing->remarks,
                              false, error);
    if (writing->model)
        return sm_model_save(writing->model, writing->path, error);
    return sm_plot_save(writing->snapshot->optics, writing->range, writing->eps, writing->path,
                        error);
}

static void report(Workbench *workbench, void *data, const GError *error)
{
    const Writing *writing = data;
    if (error) {
        /* A :quit typed ahead must not hide that nothing was written. */
        commands_drop(workbench, false);
        workbench_complain(workbench, error);
        return;
    }
    if (writing->version) {
        history_mark_saved(workbench->history, writing->version);
        recovery_keep(workbench);
    }
    workbench_say(workbench, "%s %s: %s", writing->version ? "saved" : "wrote", writing->path,
                  writing->report);
}

static void start(Workbench *workbench, const char *path, char *what, Writing writing)
{
    static const Job job = {"writing", write_file, report, writing_free, true};
    writing.path = g_strdup(path);
    writing.report = what;
    job_start(workbench, &job, g_memdup2(&writing, sizeof writing));
}

/* Offers a file name at the prompt, for Enter to accept. */
static void suggest(Workbench *workbench, bool is_workspace)
{
    const Source *source = workbench_version(workbench)->source;
    g_autofree char *stem = g_strndup(source->name, strcspn(source->name, ". "));
    g_autofree char *path =
        is_workspace && source->workspace
            ? g_strdup(source->workspace)
            : g_strconcat(*stem ? stem : "model", is_workspace ? ".workspace" : ".fsm", NULL);
    g_autoptr(GString) line = g_string_new(is_workspace ? "save " : "export ");
    sm_text_append_word(line, path, false);
    workbench_prompt(workbench, line->str);
}

static bool run_suggest(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int choice = action_choice("suggest", arguments->words[0], error);
    if (choice >= 0)
        suggest(workbench, choice == 1);
    return choice >= 0;
}

static bool spares_inputs(const Workbench *workbench, const char *path, GError **error)
{
    g_autoptr(GPtrArray) inputs = version_inputs(workbench_version(workbench));
    return sm_output_spares(path, (const char *const *)inputs->pdata, error);
}

static json_t *remarks_to_json(GHashTable *remarks)
{
    json_t *json = json_object();
    g_autoptr(GList) rules = g_list_sort(g_hash_table_get_keys(remarks), (GCompareFunc)strcmp);
    for (const GList *rule = rules; rule; rule = rule->next)
        json_object_set_new(json, rule->data,
                            json_string(g_hash_table_lookup(remarks, rule->data)));
    return json;
}

static bool run_save(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Version *version = workbench_version(workbench);
    if (arguments->count == 0) {
        suggest(workbench, true);
        return true;
    }
    g_autofree char *path = commands_path(arguments->words[0]);
    if (!spares_inputs(workbench, path, error))
        return false;
    if (sm_model_check_extension(path, NULL) && !sm_path_has_extension(path, "json"))
        return sm_fail(error, SM_ERROR_USAGE, ":save writes a workspace; for a model, use :export");
    Writing writing = {.version = version_ref(version),
                       .remarks = remarks_to_json(workbench->remarks)};
    if (miner_has_reached(workbench, SM_STAGE_MODEL))
        writing.snapshot = sm_snapshot_ref(workbench_snapshot(workbench, SM_STAGE_MODEL));
    start(workbench, path, g_strdup("the settings, the decisions and the model"), writing);
    return true;
}

static bool may_export(const Workbench *workbench, const char *path, GError **error)
{
    return spares_inputs(workbench, path, error) &&
           (!workspace_recognise(path) ||
            sm_fail(error, SM_ERROR_OUTPUT, "%s is a workspace; choose another name", path));
}

static bool run_export_model(Workbench *workbench, const Arguments *arguments, GError **error)
{
    g_autofree char *path = commands_path(arguments->words[0]);
    if (!sm_model_check_extension(path, error) || !may_export(workbench, path, error))
        return false;
    const SmModel *model = workbench_model(workbench);
    const SmSnapshot *mined =
        workbench_model_name(workbench) ? NULL : workbench_snapshot(workbench, SM_STAGE_MODEL);
    const size_t left = mined ? mined->steps->len - mined->applied : 0;
    g_autofree char *size = automaton_size_text(model->automaton);
    g_autofree char *steps = sm_text_count(left, "step");
    start(workbench, path,
          left ? g_strdup_printf("%s, without %s that :refine all would apply", size, steps)
               : g_strdup(size),
          (Writing){.model = sm_model_ref(model)});
    return true;
}

static bool run_export_plot(Workbench *workbench, const Arguments *arguments, GError **error)
{
    g_autofree char *path = commands_path(arguments->words[0]);
    const SmSnapshot *snapshot = reachability_snapshot(workbench, error);
    if (!snapshot || !may_export(workbench, path, error))
        return false;
    start(workbench, path, g_strdup("the reachability plot"),
          (Writing){.snapshot = sm_snapshot_ref(snapshot),
                    .range = reachability_range(workbench),
                    .eps = reachability_eps(workbench)});
    return true;
}

static bool run_export(Workbench *workbench, const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    if (arguments->count == 0) {
        suggest(workbench, false);
        return true;
    }
    const char *path = arguments->words[0];
    const bool is_plot =
        sm_path_has_extension(path, "csv") ||
        (sm_path_has_extension(path, "svg") && workbench->view == &reachability_view);
    workbench_run(workbench, "export-%s %s", is_plot ? "plot" : "model", arguments->text);
    return true;
}

const WorkbenchPart saving_part = {
    .actions =
        (const Action[]){
            {"save", "[FILE]", "Save a workspace: inputs, settings, decisions and results",
             run_save, 0, 1, COMPLETE_PATHS, .needs = NEEDS_MODEL},
            {"export", "[FILE]",
             "Write the model in the format of the extension; the plot for .csv, and for .svg in "
             "Reachability",
             run_export, 0, 1, .completion = COMPLETE_PATHS},
            {"export-model", "FILE", "Write the model, whatever the view", run_export_model, 1, 1,
             COMPLETE_PATHS, .needs = NEEDS_MODEL},
            {"export-plot", "FILE", "Write the plot as .svg or .csv", run_export_plot, 1, 1,
             COMPLETE_PATHS, .needs = NEEDS_PLOT},
            {"suggest", "export|save", "Put that command at the prompt, with a file name",
             run_suggest, 1, 1, COMPLETE_CHOICES, .passive = true},
            {0},
        },
    .bindings =
        (const Binding[]){{"x", "suggest export", .hint = "export",
                           .help = "Export the model; the extension chooses the format"},
                          {"w", "suggest save", .help = "Save a workspace with all decisions"},
                          {0}},
};
