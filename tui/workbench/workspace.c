/* Writing workspaces. */
#include "workspace.h"
#include "base/output.h"
#include "base/text.h"
#include "mining.h"
#include "model/formats.h"
#include "part.h"
#include "reading.h"

const SettingGroup *const workspace_groups[] = {&mining_settings, &evidence_settings,
                                                &reading_settings, NULL};

const SettingGroup **workspace_part_groups(void)
{
    GPtrArray *groups = g_ptr_array_new();
    for (const Part *const *part = parts; *part; part++)
        for (const SettingGroup *const *group = (*part)->mining_groups; group && *group; group++)
            g_ptr_array_add(groups, (void *)*group);
    g_ptr_array_add(groups, NULL);
    return (const SettingGroup **)g_ptr_array_free(groups, false);
}

const char *workspace_path_separator(const Setting *setting)
{
    return setting->names_input ? "\n" : setting->is_search_path ? ":" : NULL;
}

char *workspace_hash(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        g_checksum_update(sum, block, (gssize)length);
    char *hash = ferror(file) ? NULL : g_strdup(g_checksum_get_string(sum));
    fclose(file);
    return hash;
}

/* JSON holds only UTF-8, and a path any bytes: those stand as %HH. */
static json_t *bytes_to_json(const char *bytes)
{
    g_autofree char *text = g_uri_escape_string(bytes, " !\"#$&'()*+,/:;<=>?@[\\]^`{|}", true);
    return json_string(text);
}

/* Relative if it lies in the workspace's folder or below, so that the two can move together. */
static json_t *path_to_json(const char *path, const char *folder)
{
    if (strcmp(path, "-") == 0)
        return json_string(path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (strcmp(absolute, folder) == 0)
        return json_string(".");
    const size_t length = strlen(folder);
    const bool is_below = g_str_has_prefix(absolute, folder) && absolute[length] == '/';
    return bytes_to_json(is_below ? absolute + length + 1 : absolute);
}

static json_t *paths_to_json(char *const *paths, const char *folder)
{
    json_t *list = json_array();
    for (char *const *path = paths; *path; path++)
        json_array_append_new(list, path_to_json(*path, folder));
    return list;
}

static void add_settings(json_t *values, const Settings *settings,
                         const SettingGroup *const *groups, const char *folder)
{
    for (const SettingGroup *const *group = groups; *group; group++) {
        for (const Setting *setting = (*group)->settings; setting->name; setting++) {
            if (setting->is_permission)
                continue;
            g_autofree char *value = settings_text(settings, *group, setting);
            const char *separator = workspace_path_separator(setting);
            g_auto(GStrv) paths = separator ? g_strsplit(value, separator, 0) : NULL;
            json_object_set_new(values, setting->name,
                                paths ? paths_to_json(paths, folder) : bytes_to_json(value));
        }
    }
}

/* All of them, so that a later default changes nothing. */
static json_t *settings_to_json(const Settings *settings, const char *folder)
{
    json_t *values = json_object();
    g_autofree const SettingGroup **part_groups = workspace_part_groups();
    add_settings(values, settings, workspace_groups, folder);
    add_settings(values, settings, part_groups, folder);
    return values;
}

static json_t *inputs_to_json(const Version *version, const char *folder)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) inputs = version_inputs(version);
    for (size_t i = 0; i < inputs->len; i++) {
        g_autofree char *hash = workspace_hash(inputs->pdata[i]);
        if (hash)
            json_array_append_new(list, json_pack("{so ss}", "path",
                                                  path_to_json(inputs->pdata[i], folder), "sha256",
                                                  hash));
    }
    return list;
}

static bool files_give_traces(const Version *version)
{
    const Source *source = version->source;
    g_autofree char *stamp = version_stamp(version);
    return source->stamp && g_strcmp0(source->stamp, stamp) == 0 &&
           source->traces == version->request->traces;
}

static void add_mining(json_t *json, const Version *version, const SmSnapshot *snapshot)
{
    json_object_set_new(json, "decisions", sm_decisions_to_json(version->request->decisions));
    if (snapshot) {
        json_object_set_new(json, "model", sm_model_to_json(snapshot->model));
        json_object_set_new(json, "results", sm_snapshot_to_json(snapshot));
    }
    if (!files_give_traces(version))
        json_object_set_new(json, "embedded", request_to_json(version->request));
    else if (version->request->documented)
        json_object_set_new(json, "added", additions_to_json(version->request));
}

bool workspace_save(const char *path, const Version *version, const SmSnapshot *snapshot,
                    const json_t *remarks, bool draft, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    /* A draft lies far from its inputs, and may be moved. */
    g_autofree char *folder = draft ? g_strdup("-") : g_path_get_dirname(absolute);
    g_autoptr(json_t) json =
        json_pack("{ss si so so so so}", "format", WORKSPACE_FORMAT, "version", WORKSPACE_VERSION,
                  "name", bytes_to_json(version->source->name), "traces",
                  paths_to_json(version->source->paths, folder), "inputs",
                  draft ? json_array() : inputs_to_json(version, folder), "settings",
                  settings_to_json(version->settings, folder));
    if (version->model)
        json_object_set_new(json, "shown",
                            json_pack("{so so}", "name", bytes_to_json(version->model_name),
                                      "model", sm_model_to_json(version->model)));
    if (version->source->model_path)
        json_object_set_new(json, "model_path", path_to_json(version->source->model_path, folder));
    if (version->request)
        add_mining(json, version, snapshot);
    if (json_object_size(remarks) > 0)
        json_object_set_new(json, "remarks", json_deep_copy(remarks));
    char *text = json_dumps(json, JSON_INDENT(1));
    g_autofree char *lines = g_strconcat(text ? text : "", "\n", NULL);
    const bool made = text != NULL;
    free(text);
    return made ? sm_output_write(path, lines, strlen(lines), error)
                : sm_fail(error, SM_ERROR_OUTPUT, "%s: the workspace has no JSON form", path);
}
