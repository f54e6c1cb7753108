#include "support/support.h"
#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

static char *folder;
static GStringChunk *paths;

__attribute__((constructor)) static void prepare_libraries(void)
{
    sm_numeric_init();
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_path(const char *name, const char *contents)
{
    if (!folder) {
        folder = g_dir_make_tmp("specmine-test-XXXXXX", NULL);
        cr_assert_not_null(folder);
        paths = g_string_chunk_new(256);
        atexit(remove_folder);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (contents)
        cr_assert(g_file_set_contents(path, contents, -1, NULL));
    return g_string_chunk_insert(paths, path);
}

char *test_read(const char *path)
{
    char *contents = NULL;
    cr_assert(g_file_get_contents(path, &contents, NULL, NULL), "cannot read %s", path);
    return contents;
}

void run_clear(Run *run)
{
    g_free(run->out);
    g_free(run->err);
}

Run run_argv(const char *const *arguments)
{
    Run run = {0};
    int status;
    cr_assert(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                           &run.out, &run.err, &status, NULL),
              "cannot start %s", arguments[0]);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return run;
}

json_t *run_json(const Run *run)
{
    cr_assert_eq(run->status, 0, "status %d: %s", run->status, run->err);
    json_t *json = json_loads(run->out, 0, NULL);
    cr_assert_not_null(json, "not JSON: %s", run->out);
    return json;
}
