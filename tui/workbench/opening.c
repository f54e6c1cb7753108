#include "opening.h"
#include "base/text.h"
#include "catalog.h"
#include "commands.h"
#include "core.h"
#include "display.h"
#include "mining.h"
#include "model/formats.h"
#include "part.h"
#include "recovery.h"
#include "views/views.h"
#include "workspace.h"
#include <unistd.h>

typedef enum { OPEN_FILES, OPEN_AGAIN, OPEN_REFERENCE, OPEN_WORKSPACE, OPEN_UNSAVED } Purpose;

typedef struct {
    Purpose purpose;
    Version *version;   /* being filled in */
    SmRequest *before;  /* whose decisions go on, when reading again */
    Restored restored;  /* from a workspace */
    char *path;         /* of the workspace */
    const View *origin; /* to go back to if it fails; may be NULL */
} Opening;

static void opening_free(void *data)
{
    Opening *opening = data;
    version_unref(opening->version);
    g_clear_pointer(&opening->before, sm_request_free);
    g_clear_pointer(&opening->restored.pipeline, sm_pipeline_free);
    json_decref(opening->restored.remarks);
    g_free(opening->path);
    g_free(opening);
}

static bool read_files(void *data, const SmProgress *progress, GError **error)
{
    Opening *opening = data;
    if (opening->path)
        return workspace_load(opening->path, opening->version, &opening->restored, progress, error);
    if (opening->purpose == OPEN_REFERENCE)
        return version_load_reference(opening->version, error);
    if (!version_load(opening->version, progress, error))
        return false;
    if (opening->before)
        opening->version->request->decisions = sm_decision_ref(opening->before->decisions);
    return true;
}

static bool part_takes_over(Workbench *workbench, const Opening *opening, const GError *error)
{
    const char *const *paths = (const char *const *)opening->version->source->paths;
    g_autoptr(GPtrArray) all = catalog_parts();
    for (size_t i = 0; opening->purpose == OPEN_FILES && *paths && i < all->len; i++) {
        const WorkbenchPart *part = all->pdata[i];
        if (part->reading_failed &&
            part->reading_failed(workbench, paths, opening->version->settings, error))
            return true;
    }
    return false;
}

static void fail(Workbench *workbench, const GError *error)
{
    if (workbench->starting && !g_error_matches(error, SM_ERROR, SM_ERROR_CANCELLED)) {
        workbench->failure = g_error_copy(error);
        workbench->finished = true;
    }
    workbench_complain(workbench, error);
}

static void greet(Workbench *workbench, const Opening *opening)
{
    const Version *version = opening->version;
    if (version->source->warning)
        workbench_say(workbench, "%s", version->source->warning);
    else if (opening->purpose == OPEN_WORKSPACE)
        workbench_say(workbench, "restored %s", opening->path);
    else if (opening->purpose == OPEN_UNSAVED)
        workbench_say(workbench, "recovered the unsaved decisions");
}

static void replace_remarks(Workbench *workbench, json_t *remarks)
{
    g_hash_table_remove_all(workbench->remarks);
    for (void *each = json_object_iter(remarks); each; each = json_object_iter_next(remarks, each))
        if (json_is_string(json_object_iter_value(each)))
            g_hash_table_insert(workbench->remarks, g_strdup(json_object_iter_key(each)),
                                g_strdup(json_string_value(json_object_iter_value(each))));
}

const SmModel *workbench_saved_model(const Workbench *workbench)
{
    const Version *version = workbench_version(workbench);
    const Source *source = version->source;
    g_autofree char *stamp = source->workspace ? version_stamp(version) : NULL;
    return stamp && g_strcmp0(stamp, source->stamp) == 0 ? version->model : NULL;
}

/* A workspace without traces has a model alone, which a part may have made from its own files. */
static void show_saved_model(Workbench *workbench)
{
    const char *const *paths = workbench_paths(workbench);
    const Part *part = *paths && workbench_saved_model(workbench) ? part_claiming(*paths) : NULL;
    if (!part || !part->workbench || !part->workbench->open ||
        !part->workbench->open(workbench, paths, NULL))
        workbench_show(workbench, &automaton_view);
}

static void finish(Workbench *workbench, void *data, const GError *error)
{
    Opening *opening = data;
    if (error && !part_takes_over(workbench, opening, error)) {
        if (opening->origin && g_ptr_array_find(workbench->tabs, opening->origin, NULL))
            workbench_show(workbench, opening->origin);
        fail(workbench, error);
    }
    workbench->starting = false;
    if (error)
        return;
    if (opening->purpose == OPEN_UNSAVED) {
        opening->version->edits = 1;
        g_clear_pointer(&opening->version->source->workspace, g_free);
    }
    const bool is_new = opening->purpose != OPEN_AGAIN && opening->purpose != OPEN_REFERENCE;
    if (is_new) {
        replace_remarks(workbench, opening->restored.remarks);
        workbench_close(workbench, &samples_view);
        workbench_close(workbench, &evidence_view);
        workbench_close(workbench, &compare_view);
        miner_reset(workbench, g_steal_pointer(&opening->restored.pipeline));
    }
    workbench_commit(workbench, version_ref(opening->version), false);
    if (opening->purpose == OPEN_UNSAVED)
        recovery_adopt(workbench);
    else if (is_new)
        recovery_look(workbench);
    if (opening->path && !opening->version->request)
        show_saved_model(workbench);
    greet(workbench, opening);
}

static void start(Workbench *workbench, Opening opening)
{
    static const Job job = {"reading", read_files, finish, opening_free, true};
    job_start(workbench, &job, g_memdup2(&opening, sizeof opening));
}

/* Those that no workspace holds. They share nothing with the others, as a job will add to them. */
static Settings *settings_of_user(const Workbench *workbench, const Settings *settings)
{
    Settings *fresh = settings_new();
    for (size_t i = 0; i < workbench->groups->len; i++) {
        const SettingGroup *group = workbench->groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++) {
            g_autofree char *value = settings_text(settings, group, setting);
            if (group == &display_settings || setting->is_permission)
                settings_set(fresh, group, setting, value, NULL);
        }
    }
    return fresh;
}

static void open_workspace(Workbench *workbench, const char *path, const Settings *settings,
                           Purpose purpose)
{
    g_autoptr(Source) source = source_new((const char *const[]){NULL});
    g_autoptr(Settings) fresh = settings_of_user(workbench, settings);
    workbench_show(workbench, &traces_view);
    start(workbench, (Opening){purpose, version_new(source, fresh, "open a workspace"),
                               .path = g_strdup(path)});
}

void opening_recover(Workbench *workbench, const char *path)
{
    open_workspace(workbench, path, workbench_settings(workbench), OPEN_UNSAVED);
}

static void open_in_part(Workbench *workbench, const WorkbenchPart *part, const char *const *paths,
                         const Settings *settings)
{
    g_autoptr(Source) source = source_new(paths);
    workbench_commit(workbench, version_new(source, settings, "open"), false);
    g_autoptr(GError) error = NULL;
    if (!part->open(workbench, (const char *const *)source->paths, &error)) {
        history_undo(workbench->history);
        workbench_follow(workbench);
        fail(workbench, error);
    }
    workbench->starting = false;
}

/* The first model among the files is checked against the rest. */
static Source *source_of(const char *const *paths, const Settings *settings)
{
    g_autoptr(GPtrArray) traces = g_ptr_array_new_null_terminated(1, NULL, true);
    const char *model = NULL;
    for (const char *const *path = paths; *path; path++) {
        if (!model && sm_model_is_readable(*path))
            model = *path;
        else
            g_ptr_array_add(traces, (void *)*path);
    }
    Source *source = source_new((const char *const *)traces->pdata);
    source->model_path = g_strdup(model);
    char *name = traces->len ? NULL
                 : model     ? g_path_get_basename(model)
                             : settings_first_of_parts(settings);
    if (name) {
        g_free(source->name);
        source->name = name;
    }
    return source;
}

void workbench_open(Workbench *workbench, const char *const *paths, const Settings *settings)
{
    settings = settings ? settings : workbench_settings(workbench);
    if (history_is_unsaved(workbench->history))
        workbench_say(workbench, "u goes back to the unsaved decisions on %s",
                      workbench_version(workbench)->source->name);
    const Part *part = *paths ? part_claiming(*paths) : NULL;
    if (part && part->workbench && part->workbench->open) {
        open_in_part(workbench, part->workbench, paths, settings);
    } else if (*paths && !paths[1] && workspace_recognise(*paths)) {
        open_workspace(workbench, *paths, settings, OPEN_WORKSPACE);
    } else {
        g_autoptr(Source) source = source_of(paths, settings);
        const View *origin = workbench->view;
        workbench_close(workbench, &check_view);
        workbench_show(workbench, !source->model_path ? &traces_view
                                  : *source->paths    ? &check_view
                                                      : &automaton_view);
        start(workbench, (Opening){OPEN_FILES, .version = version_new(source, settings, "open"),
                                   .origin = origin});
    }
}

void opening_reload(Workbench *workbench, const Version *version, const Setting *changed)
{
    const Source *old = version->source;
    const bool is_repeatable = old->stamp && old->traces == version->request->traces;
    if (!is_repeatable && strcmp(changed->name, "reference") == 0) {
        start(workbench, (Opening){OPEN_REFERENCE, .version = version_ref(version)});
        return;
    }
    Version *again = version_edit(version, version->label);
    again->edits = version->edits;
    source_unref(again->source);
    again->source = source_new((const char *const *)old->paths);
    g_free(again->source->name);
    again->source->name = g_strdup(old->name);
    again->source->model_path = again->model ? g_strdup(old->model_path) : NULL;
    again->source->workspace = g_strdup(old->workspace);
    SmRequest *before = g_steal_pointer(&again->request);
    start(workbench, (Opening){OPEN_AGAIN, again, .before = before});
}

void opening_start(Workbench *workbench, const char *const *paths)
{
    g_autofree char *addition = settings_first_of_parts(workbench_settings(workbench));
    const bool piped = !isatty(STDIN_FILENO);
    workbench->starting = *paths || addition || piped;
    if (workbench->starting) {
        workbench_open(workbench, *paths || addition ? paths : (const char *const[]){"-", NULL},
                       NULL);
    } else {
        workbench_show(workbench, &samples_view);
        recovery_look(workbench);
    }
}

static bool carries_over(const SettingGroup *group, const Setting *setting, bool with_mining)
{
    if (group != &mining_settings)
        return group == &display_settings;
    return with_mining
               ? setting->type != SETTING_EPS
               : g_str_equal(setting->name, "threads") || g_str_equal(setting->name, "baselines");
}

Settings *workbench_settings_for_others(const Workbench *workbench, bool with_mining)
{
    Settings *settings = settings_copy(workbench_settings(workbench));
    for (size_t i = 0; workbench_request(workbench) && i < workbench->groups->len; i++) {
        const SettingGroup *group = workbench->groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++)
            if (!carries_over(group, setting, with_mining))
                settings_set(settings, group, setting, "", NULL);
    }
    return settings;
}

static bool run_open(Workbench *workbench, const Arguments *arguments, G_GNUC_UNUSED GError **error)
{
    g_auto(GStrv) paths = commands_paths(arguments);
    g_autoptr(Settings) settings = workbench_settings_for_others(workbench, true);
    workbench_open(workbench, (const char *const *)paths, settings);
    return true;
}

const WorkbenchPart opening_part = {
    .actions =
        (const Action[]){
            {"open", "FILE...", "Open traces, a model, a model with traces, or a workspace",
             run_open, 1, SIZE_MAX, .completion = COMPLETE_PATHS},
            {0},
        },
    .bindings = (const Binding[]){{"O", .command = "open "}, {0}},
};
