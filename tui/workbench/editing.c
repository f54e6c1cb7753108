/* Changes to what is mined, and taking them back. */
#include "catalog.h"
#include "core.h"
#include "display.h"
#include "mining.h"
#include "opening.h"
#include "recovery.h"

const Version *workbench_version(const Workbench *workbench)
{
    return history_current(workbench->history);
}

const Settings *workbench_settings(const Workbench *workbench)
{
    return workbench_version(workbench)->settings;
}

const char *const *workbench_paths(const Workbench *workbench)
{
    return (const char *const *)workbench_version(workbench)->source->paths;
}

const SmReading *workbench_reading(const Workbench *workbench)
{
    return workbench_version(workbench)->source->reading;
}

const SmRequest *workbench_request(const Workbench *workbench)
{
    return workbench_version(workbench)->request;
}

const SmModel *workbench_model(const Workbench *workbench)
{
    const SmModel *given = workbench_version(workbench)->model;
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_MODEL);
    return given ? given : snapshot ? snapshot->model : NULL;
}

const char *workbench_model_name(const Workbench *workbench)
{
    return workbench_version(workbench)->model_name;
}

void workbench_follow(Workbench *workbench)
{
    const Version *version = workbench_version(workbench);
    display_apply(version->settings);
    if (version->request)
        miner_follow(workbench, version->request);
    else
        miner_reset(workbench, NULL);
    recovery_keep(workbench);
}

void workbench_commit(Workbench *workbench, Version *version, bool merge)
{
    history_push(workbench->history, version, merge);
    workbench_follow(workbench);
}

void workbench_change(Workbench *workbench, SmRequest *request, const char *label)
{
    const Version *last = workbench_version(workbench);
    Version *version = version_edit(last, label ? label : last->label);
    g_clear_pointer(&version->request, sm_request_free);
    version->request = request;
    workbench_commit(workbench, version, !label && last->edits > 0);
}

void workbench_use_model(Workbench *workbench, const SmModel *model, const char *name)
{
    Version *version = version_edit(workbench_version(workbench), "change the model shown");
    version->edits--;
    g_clear_pointer(&version->model, sm_model_unref);
    g_free(version->model_name);
    version->model = model ? sm_model_ref(model) : NULL;
    version->model_name = g_strdup(name);
    workbench_commit(workbench, version, false);
}

static const Setting *find_setting(const Workbench *workbench, const char *name,
                                   const SettingGroup **group, GError **error)
{
    const Setting *setting = settings_find(workbench->groups, name, group);
    if (!setting)
        sm_fail(error, SM_ERROR_USAGE, "there is no setting '%s'; :set lists them", name);
    return setting;
}

static bool change_setting(Workbench *workbench, const char *name, const char *value, bool slides,
                           GError **error)
{
    const SettingGroup *group;
    const Setting *setting = find_setting(workbench, name, &group, error);
    g_autofree char *label = g_strconcat(slides ? "moved " : "set ", name, NULL);
    g_autoptr(Version) version = version_edit(workbench_version(workbench), label);
    if (!setting || !settings_set(version->settings, group, setting, value, error))
        return false;
    version->edits -= group == &display_settings;
    if (version->request && group != &mining_settings && group != &display_settings) {
        opening_reload(workbench, version, setting);
        return true;
    }
    if (version->request)
        version->request->options =
            *(const SmMineOptions *)settings_values(version->settings, &mining_settings);
    workbench_commit(workbench, g_steal_pointer(&version), slides);
    return true;
}

bool workbench_set(Workbench *workbench, const char *name, const char *value, GError **error)
{
    return change_setting(workbench, name, value, false, error);
}

bool workbench_slide(Workbench *workbench, const char *name, const char *value, GError **error)
{
    return change_setting(workbench, name, value, true, error);
}

static void list_settings(Workbench *workbench)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < workbench->groups->len; i++) {
        const SettingGroup *group = workbench->groups->pdata[i];
        g_string_append_printf(text, "%s%s\n", i ? "\n" : "", group->title);
        for (const Setting *setting = group->settings; setting->name; setting++) {
            g_autofree char *value = settings_text(workbench_settings(workbench), group, setting);
            g_string_append_printf(text, "%s %s\t%s\n", setting->name,
                                   g_strdelimit(value, "\t\n", ' '), setting->help);
        }
    }
    workbench_popup(workbench, "Settings", text->str);
}

static bool show_setting(Workbench *workbench, const char *name, GError **error)
{
    const SettingGroup *group;
    const Setting *setting = find_setting(workbench, name, &group, error);
    if (!setting)
        return false;
    g_autofree char *value = settings_text(workbench_settings(workbench), group, setting);
    workbench_say(workbench, "%s is %s. %s.", name, *value ? value : "not set", setting->help);
    return true;
}

static bool run_set(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (arguments->count == 0) {
        list_settings(workbench);
        return true;
    }
    const char *name = arguments->words[0];
    if (arguments->count == 1)
        return show_setting(workbench, name, error);
    const char *rest = arguments->text + strcspn(arguments->text, " \t");
    const char *value = arguments->count == 2 ? arguments->words[1] : rest + strspn(rest, " \t");
    if (!workbench_set(workbench, name, value, error))
        return false;
    workbench_say(workbench, "%s is now %s", name, *value ? value : "at its default");
    return true;
}

static bool run_unset(Workbench *workbench, const Arguments *arguments, GError **error)
{
    workbench_say(workbench, "%s is back at its default", arguments->words[0]);
    return workbench_set(workbench, arguments->words[0], "", error);
}

static void travel(Workbench *workbench, const char *(*step)(History *), const char *verb)
{
    const Source *source = workbench_version(workbench)->source;
    const char *label = step(workbench->history);
    if (!label) {
        workbench_say(workbench, "nothing to %s", verb);
        return;
    }
    if (workbench_version(workbench)->source != source)
        miner_reset(workbench, NULL);
    workbench_follow(workbench);
    workbench_say(workbench, "%s: %s", verb, label);
}

static bool run_undo(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    travel(workbench, history_undo, "undo");
    return true;
}

static bool run_redo(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    travel(workbench, history_redo, "redo");
    return true;
}

static bool run_mined(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    if (workbench_model_name(workbench))
        workbench_use_model(workbench, NULL, NULL);
    workbench_say(workbench, "showing the mined model");
    return true;
}

const WorkbenchPart editing_part = {
    .actions =
        (const Action[]){
            {"set", "[NAME [VALUE]]", "Change a setting, show it, or list them all", run_set,
             .max_words = SIZE_MAX, .completion = COMPLETE_SETTINGS},
            {"unset", "NAME", "Put a setting back to its default", run_unset, .min_words = 1,
             .max_words = 1, .completion = COMPLETE_SETTINGS},
            {"undo", "", "Take back the last change", .run = run_undo},
            {"redo", "", "Make an undone change again", .run = run_redo},
            {"mined", "", "Show the mined model in place of an opened one", run_mined,
             .needs = NEEDS_TRACES},
            {0},
        },
    .bindings = (const Binding[]){{"u", .command = "undo"},
                                  {"C-r U", .command = "redo"},
                                  {"A", "refine all", .help = "Apply all the steps of Refine"},
                                  {0}},
};
