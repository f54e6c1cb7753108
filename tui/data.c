#include "data.h"
#include <glib.h>
#include <stdbool.h>

char *data_path(const char *name)
{
    static const char *const folders[] = {DATA_DIR, BUILD_DIR, SOURCE_DIR};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    /* Without /proc, an installed copy of the file wins. */
    const bool uninstalled = program && g_str_has_prefix(program, BUILD_DIR "/");
    for (size_t i = uninstalled; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(folders[i], name, NULL);
        /* The build tree mirrors the source tree's folders without their files. */
        const bool hollow = i == 1 && g_file_test(path, G_FILE_TEST_IS_DIR);
        if (!hollow && g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return g_build_filename(DATA_DIR, name, NULL);
}
