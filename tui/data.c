#include "data.h"
#include <glib.h>

static char *find_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static char *find_uninstalled(const char *build_folder, const char *name)
{
    char *source = find_in(SOURCE_DIR, name);
    return source ? source : find_in(build_folder, name);
}

/* Going by the program's own place lets a prefix be moved, or be named only to `make install`. */
static char *find_near_program(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *mark_of_a_build = find_in(folder, "config.status");
    if (mark_of_a_build)
        return find_uninstalled(folder, name);
    g_autofree char *installed = g_canonicalize_filename("../share/" PACKAGE_NAME, folder);
    return find_in(installed, name);
}

char *data_path(const char *name)
{
    char *path = find_near_program(name);
    if (!path)
        path = find_in(DATA_DIR, name);
    if (!path)
        path = find_uninstalled(BUILD_DIR, name);
    return path ? path : g_build_filename(DATA_DIR, name, NULL);
}
