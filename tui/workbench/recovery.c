#include "recovery.h"
#include "catalog.h"
#include "core.h"
#include "opening.h"
#include "workspace.h"
#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>

char *recovery_state_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), PACKAGE_NAME, name, NULL);
}

bool recovery_make_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0;
}

/* A draft is named "KEY-PID.json". */
static char *key_of(const Source *source)
{
    g_autoptr(GString) identity = g_string_new(*source->paths ? "" : source->name);
    for (char **path = source->paths; *path; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        g_string_append_printf(identity, "%s\n", absolute);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity->str, -1);
}

static char *own_path(const Workbench *workbench)
{
    g_autofree char *key = key_of(workbench_version(workbench)->source);
    g_autofree char *name = g_strdup_printf("unsaved/%s-%d.json", key, (int)getpid());
    return recovery_state_path(name);
}

typedef struct {
    char *path;
    Version *version; /* NULL removes the draft */
} Draft;

static Draft *draft_new(const Workbench *workbench)
{
    const bool wanted = history_is_unsaved(workbench->history) && !workbench->finished;
    Draft *draft = g_new(Draft, 1);
    *draft =
        (Draft){own_path(workbench), wanted ? version_ref(workbench_version(workbench)) : NULL};
    return draft;
}

static void draft_free(void *data)
{
    Draft *draft = data;
    g_free(draft->path);
    g_clear_pointer(&draft->version, version_unref);
    g_free(draft);
}

/* A state folder that cannot be written must not get in the way of the work. */
static bool store(void *data, G_GNUC_UNUSED const SmProgress *progress,
                  G_GNUC_UNUSED GError **error)
{
    const Draft *draft = data;
    if (!draft->version)
        g_unlink(draft->path);
    else if (recovery_make_folder(draft->path))
        workspace_save(draft->path, draft->version, NULL, NULL, true, NULL);
    return true;
}

void recovery_keep(Workbench *workbench)
{
    static const Job job = {.work = store, .free = draft_free};
    Draft *draft = draft_new(workbench);
    if (draft->version)
        g_hash_table_add(workbench->drafts, g_strdup(draft->path));
    if (g_hash_table_contains(workbench->drafts, draft->path))
        job_start(workbench, &job, draft);
    else
        draft_free(draft);
}

/* Drafts of files that were open earlier in this run stay, to be offered with those files. */
void recovery_close(Workbench *workbench)
{
    Draft *draft = draft_new(workbench);
    if (g_hash_table_contains(workbench->drafts, draft->path))
        store(draft, NULL, NULL);
    draft_free(draft);
}

static bool is_abandoned(const char *name)
{
    const char *dash = strrchr(name, '-');
    char *end = NULL;
    const long pid = dash ? strtol(dash + 1, &end, 10) : 0;
    return pid > 0 && pid <= INT_MAX && strcmp(end, ".json") == 0 &&
           (pid == getpid() || (kill((pid_t)pid, 0) != 0 && errno == ESRCH));
}

void recovery_look(Workbench *workbench)
{
    const Source *source = workbench_version(workbench)->source;
    g_autofree char *key = *source->name ? key_of(source) : g_strdup("");
    g_autofree char *folder = recovery_state_path("unsaved");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_clear_pointer(&workbench->offered_path, g_free);
    time_t newest = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_str_has_prefix(name, key) && is_abandoned(name) &&
            !g_hash_table_contains(workbench->drafts, path) && g_stat(path, &status) == 0 &&
            status.st_mtime >= newest) {
            newest = status.st_mtime;
            g_free(workbench->offered_path);
            workbench->offered_path = g_steal_pointer(&path);
        }
    }
}

void recovery_adopt(Workbench *workbench)
{
    g_autofree char *offered = g_steal_pointer(&workbench->offered_path);
    g_autofree char *own = own_path(workbench);
    /* Unless this run has written its own already, the old draft stands in for it. */
    if (offered && strcmp(offered, own) != 0 && (link(offered, own) == 0 || errno == EEXIST))
        g_unlink(offered);
}

static bool has_offer(const Workbench *workbench, GError **error)
{
    return workbench->offered_path ||
           sm_fail(error, SM_ERROR_USAGE, "no earlier run left unsaved decisions on these files");
}

static bool run_recover(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        GError **error)
{
    if (!has_offer(workbench, error))
        return false;
    opening_recover(workbench, workbench->offered_path);
    return true;
}

static bool run_discard(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        GError **error)
{
    if (!has_offer(workbench, error))
        return false;
    g_unlink(workbench->offered_path);
    recovery_look(workbench);
    workbench_say(workbench, "discarded");
    return true;
}

const WorkbenchPart recovery_part = {
    .actions =
        (const Action[]){
            {"recover", "", "Restore the decisions that a killed run left", .run = run_recover},
            {"discard", "", "Delete the decisions that a killed run left", .run = run_discard},
            {0},
        },
};
