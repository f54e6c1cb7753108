#include "automaton/walk.h"
#include "base/limits.h"
#include "mining.h"
#include "model/formats.h"
#include "opening.h"
#include "workspace.h"
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static bool fail_on_input(GError **error)
{
    return sm_fail_at(error, "standard input", 0, "%s", g_strerror(errno));
}

static bool copy_input(FILE *spool, const SmProgress *progress, GError **error)
{
    enum { BLOCK = 1 << 16, PATIENCE_MILLISECONDS = 50 };
    g_autofree char *block = g_malloc(BLOCK);
    while (sm_progress(progress, "reading standard input", 0, error)) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) <= 0)
            continue;
        const ssize_t length = read(STDIN_FILENO, block, BLOCK);
        if (length == 0)
            return fflush(spool) == 0 || fail_on_input(error);
        if (length < 0 || fwrite(block, (size_t)length, 1, spool) != 1)
            return fail_on_input(error);
        if ((uint64_t)ftello(spool) > SM_MAX_UNPACKED_BYTES)
            return sm_fail(error, SM_ERROR_LIMIT, "standard input: more than 4 GiB; cut it down");
    }
    return false;
}

/* A pipe is kept in a nameless file, so that other settings can read it again. */
static bool rewind_input(const SmProgress *progress, GError **error)
{
    if (isatty(STDIN_FILENO))
        return sm_fail(error, SM_ERROR_INPUT, "standard input is the terminal; pipe traces in");
    if (lseek(STDIN_FILENO, 0, SEEK_SET) == 0)
        return true;
    g_autoptr(FILE) spool = tmpfile();
    if (spool && !copy_input(spool, progress, error))
        return false;
    return (spool && dup2(fileno(spool), STDIN_FILENO) == 0 &&
            lseek(STDIN_FILENO, 0, SEEK_SET) == 0) ||
           fail_on_input(error);
}

static char *first_of_parts(const Settings *settings, bool files_too)
{
    g_autofree const SettingGroup **groups = workspace_part_groups();
    for (const SettingGroup *const *group = groups; *group; group++) {
        for (const Setting *setting = (*group)->settings; setting->name; setting++) {
            g_autofree char *value = settings_text(settings, *group, setting);
            if (*value && (setting->type == SETTING_TEXT || setting->type == SETTING_LIST) &&
                (files_too || !setting->names_input))
                return g_steal_pointer(&value);
        }
    }
    return NULL;
}

char *settings_first_of_parts(const Settings *settings)
{
    return first_of_parts(settings, true);
}

/* A model whose format holds no counts gets those of the traces that it is opened with. */
static void count_transitions(Version *version)
{
    g_autoptr(SmModel) model = sm_model_ref(version->model);
    const SmEdges edges = sm_automaton_edges(model->automaton);
    for (size_t i = 0; i < edges.count; i++)
        if (edges.items[i].count > 0)
            return;
    g_autoptr(SmAutomaton) counted =
        sm_automaton_counted(model->automaton, version->request->traces);
    sm_model_unref(version->model);
    version->model = sm_model_new(counted, model->side_rules, model->rules);
}

bool version_load(Version *version, const SmProgress *progress, GError **error)
{
    Source *source = version->source;
    const char *const *paths = (const char *const *)source->paths;
    if (source->model_path && !version->model) {
        version->model = sm_model_load(source->model_path, error);
        version->model_name = g_path_get_basename(source->model_path);
        if (!version->model || !*paths)
            return version->model != NULL;
    }
    if (g_strv_contains(paths, "-") && !rewind_input(progress, error))
        return false;
    g_autofree char *live_source = first_of_parts(version->settings, false);
    source->stamp = live_source ? NULL : version_stamp(version);
    version->request = request_load(paths, version->settings, &source->reading, progress, error);
    if (!version->request)
        return false;
    source->traces = sm_traces_ref(version->request->traces);
    if (source->model_path)
        count_transitions(version);
    return true;
}

bool version_load_reference(Version *version, GError **error)
{
    const EvidenceOptions *evidence = settings_values(version->settings, &evidence_settings);
    g_autoptr(SmModel) model =
        evidence->reference ? sm_model_load(evidence->reference, error) : NULL;
    g_clear_pointer(&version->request->reference, sm_automaton_unref);
    version->request->reference = model ? sm_model_flatten(model, error) : NULL;
    return version->request->reference || !evidence->reference;
}
