/* Reading workspaces. */
#include "model/formats.h"
#include "opening.h"
#include "workspace.h"

typedef struct {
    const char *path;
    char *folder;
    json_t *json;
    Version *version;
} Restoring;

static void restoring_clear(Restoring *restoring)
{
    g_free(restoring->folder);
    json_decref(restoring->json);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Restoring, restoring_clear)

bool workspace_recognise(const char *path)
{
    enum { HEAD_BYTES = 1 << 16 };
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    g_autofree char *head = g_malloc(HEAD_BYTES + 1);
    head[fread(head, 1, HEAD_BYTES, file)] = '\0';
    fclose(file);
    return g_regex_match_simple("^[^{\"]{0,8}\\{.*\"format\"\\s*:\\s*\"" WORKSPACE_FORMAT "\"",
                                head, G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

static bool is_damaged(const Restoring *restoring, const char *member, GError **error)
{
    return sm_fail_at(error, restoring->path, 0, "the workspace's \"%s\" is damaged", member);
}

static char *bytes_of(const json_t *json)
{
    return json_is_string(json) ? g_uri_unescape_string(json_string_value(json), NULL) : NULL;
}

static char *path_of(const Restoring *restoring, const json_t *json)
{
    g_autofree char *path = bytes_of(json);
    if (!path || g_path_is_absolute(path) || strcmp(path, "-") == 0 ||
        strcmp(restoring->folder, ".") == 0)
        return g_steal_pointer(&path);
    return g_build_filename(restoring->folder, path, NULL);
}

static GStrv paths_of(const Restoring *restoring, const json_t *json)
{
    g_auto(GStrv) paths = g_new0(char *, json_array_size(json) + 1);
    for (size_t i = 0; i < json_array_size(json); i++) {
        paths[i] = path_of(restoring, json_array_get(json, i));
        if (!paths[i])
            return NULL;
    }
    return json_is_array(json) ? g_steal_pointer(&paths) : NULL;
}

static bool restore_settings(const Restoring *restoring, const SettingGroup *const *groups,
                             GError **error)
{
    const json_t *values = json_object_get(restoring->json, "settings");
    for (const SettingGroup *const *group = groups; *group; group++) {
        for (const Setting *setting = (*group)->settings; setting->name; setting++) {
            if (setting->is_permission)
                continue;
            const json_t *json = json_object_get(values, setting->name);
            const char *separator = workspace_path_separator(setting);
            g_auto(GStrv) paths = separator ? paths_of(restoring, json) : NULL;
            g_autofree char *value = paths ? g_strjoinv(separator, paths) : bytes_of(json);
            if (json && !(value &&
                          settings_set(restoring->version->settings, *group, setting, value, NULL)))
                return is_damaged(restoring, setting->name, error);
        }
    }
    return json_is_object(values) || is_damaged(restoring, "settings", error);
}

static bool restore_source(const Restoring *restoring, GError **error)
{
    Source *source = restoring->version->source;
    g_autofree char *name = bytes_of(json_object_get(restoring->json, "name"));
    g_auto(GStrv) paths = paths_of(restoring, json_object_get(restoring->json, "traces"));
    if (!name || !paths)
        return is_damaged(restoring, name ? "traces" : "name", error);
    g_free(source->name);
    g_strfreev(source->paths);
    source->name = g_steal_pointer(&name);
    source->paths = g_steal_pointer(&paths);
    source->workspace = g_strdup(restoring->path);
    return true;
}

static bool show_model(const Restoring *restoring, const json_t *json, const char *name,
                       GError **error)
{
    Version *version = restoring->version;
    if (!json || version->model)
        return true;
    version->model = sm_model_from_json(json, restoring->path, error);
    version->model_name = g_strdup(name ? name : "the saved model");
    return version->model != NULL;
}

typedef enum { INPUT_READ_AGAIN, INPUT_COPIED } InputKind;

/* The first input of a kind that is not as it was saved, or NULL. Those that the version names so
 * far are read again, unless the workspace has their traces. */
static char *changed_input(const Restoring *restoring, InputKind kind)
{
    g_autoptr(GPtrArray) named = version_inputs(restoring->version);
    const bool is_embedded = json_object_get(restoring->json, "embedded") != NULL;
    const json_t *inputs = json_object_get(restoring->json, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        g_autofree char *path = path_of(restoring, json_object_get(input, "path"));
        const bool is_read = path && !is_embedded &&
                             g_ptr_array_find_with_equal_func(named, path, g_str_equal, NULL);
        if (!path || is_read != (kind == INPUT_READ_AGAIN))
            continue;
        g_autofree char *hash = workspace_hash(path);
        if (g_strcmp0(hash, json_string_value(json_object_get(input, "sha256"))) != 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

static bool read_inputs(const Restoring *restoring, const SmProgress *progress, GError **error)
{
    /* A pipe or a device could keep us waiting for ever. */
    g_autofree char *stamp = version_stamp(restoring->version);
    return stamp ? version_load(restoring->version, progress, error)
                 : sm_fail_at(error, restoring->path, 0, "one of its inputs is missing");
}

static bool restore_request(const Restoring *restoring, const SmProgress *progress, GError **error)
{
    Version *version = restoring->version;
    const json_t *embedded = json_object_get(restoring->json, "embedded");
    if (embedded)
        version->request = request_from_json(embedded, version->settings, restoring->path, error);
    else
        read_inputs(restoring, progress, error);
    if (!version->request)
        return false;
    const json_t *added = embedded ? NULL : json_object_get(restoring->json, "added");
    if (added && !additions_from_json(version->request, added, NULL))
        return is_damaged(restoring, "added", error);
    const json_t *decisions = json_object_get(restoring->json, "decisions");
    return sm_decisions_from_json(decisions, &version->request->decisions, NULL) ||
           is_damaged(restoring, "decisions", error);
}

static void warn_of_change(const Restoring *restoring, const char *changed, const char *sequel)
{
    restoring->version->source->warning =
        g_strdup_printf("%s has changed%s since the workspace was saved. %s.", changed,
                        g_file_test(changed, G_FILE_TEST_EXISTS) ? "" : ": it is missing", sequel);
}

/* The saved model is shown, beside what the same decisions make of the new input, if it reads. */
static bool restore_changed(const Restoring *restoring, const char *changed,
                            const SmProgress *progress, GError **error)
{
    Version *version = restoring->version;
    if (!show_model(restoring, json_object_get(restoring->json, "model"), NULL, error))
        return false;
    g_autoptr(GError) failure = NULL;
    if (!restore_request(restoring, progress, &failure) &&
        (version->request || !version->model ||
         g_error_matches(failure, SM_ERROR, SM_ERROR_CANCELLED))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    warn_of_change(restoring, changed,
                   failure ? "The saved model is shown alone"
                           : "The saved model is shown; :mined shows what your decisions give now");
    return true;
}

static bool restore_mining(const Restoring *restoring, Restored *restored,
                           const SmProgress *progress, GError **error)
{
    if (!restore_request(restoring, progress, error))
        return false;
    const json_t *results = json_object_get(restoring->json, "results");
    restored->remarks = json_incref(json_object_get(restoring->json, "remarks"));
    restored->pipeline = sm_pipeline_new(true);
    if (!results ||
        sm_pipeline_restore(restored->pipeline, restoring->version->request, results, error))
        return true;
    g_prefix_error(error, "%s: ", restoring->path);
    return false;
}

static bool restore_results(const Restoring *restoring, Restored *restored,
                            const SmProgress *progress, GError **error)
{
    Version *version = restoring->version;
    const bool was_mined = !version->model || json_object_get(restoring->json, "decisions");
    g_autofree char *changed = changed_input(restoring, INPUT_READ_AGAIN);
    if (changed && was_mined)
        return restore_changed(restoring, changed, progress, error);
    if (!changed)
        changed = changed_input(restoring, INPUT_COPIED);
    if (changed)
        warn_of_change(restoring, changed,
                       was_mined ? "Its own copy is shown" : "The saved model is shown");
    else if (!was_mined)
        version->source->stamp = version_stamp(version);
    return !was_mined || restore_mining(restoring, restored, progress, error);
}

/* These come last, so that reading the inputs acts on none of them: the workspace has what they
 * gave. Without traces the parts' settings gave nothing, and would pass to the next file. */
static bool restore_origins(const Restoring *restoring, GError **error)
{
    Version *version = restoring->version;
    Source *source = version->source;
    g_autofree const SettingGroup **groups = workspace_part_groups();
    if (version->request && !restore_settings(restoring, groups, error))
        return false;
    source->model_path = path_of(restoring, json_object_get(restoring->json, "model_path"));
    if (source->stamp) {
        g_free(source->stamp);
        source->stamp = version_stamp(version);
    }
    return true;
}

bool workspace_load(const char *path, Version *version, Restored *restored,
                    const SmProgress *progress, GError **error)
{
    g_auto(Restoring) restoring = {path, g_path_get_dirname(path), sm_json_read(path, error),
                                   version};
    if (!restoring.json)
        return false;
    if (json_integer_value(json_object_get(restoring.json, "version")) != WORKSPACE_VERSION)
        return sm_fail_at(error, path, 0, "this specmine reads workspaces of version %d alone",
                          WORKSPACE_VERSION);
    const json_t *shown = json_object_get(restoring.json, "shown");
    g_autofree char *name = bytes_of(json_object_get(shown, "name"));
    return restore_source(&restoring, error) &&
           restore_settings(&restoring, workspace_groups, error) &&
           show_model(&restoring, json_object_get(shown, "model"), name, error) &&
           restore_results(&restoring, restored, progress, error) &&
           restore_origins(&restoring, error);
}
