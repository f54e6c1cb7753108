#include "bytecode/system.h"

SmSystem *sm_system_load(const char *place, const SmProgress *progress, GError **error)
{
    g_autoptr(SmArchive) archive = sm_archive_open(place, error);
    GPtrArray *classes = archive ? sm_archive_read_all(archive, progress, error) : NULL;
    if (!classes)
        return NULL;
    SmSystem *system = g_new(SmSystem, 1);
    *system = (SmSystem){g_strdup(place), classes, sm_class_path_new(),
                         g_hash_table_new(g_str_hash, g_str_equal)};
    sm_class_path_add_classes(system->path, classes);
    g_autofree char *home = sm_java_home();
    if (home)
        sm_class_path_add_jdk(system->path, home);
    for (size_t i = classes->len; i > 0; i--) {
        const SmClass *class = classes->pdata[i - 1];
        g_hash_table_insert(system->indexes, (void *)class->name, GSIZE_TO_POINTER(i));
    }
    return system;
}

void sm_system_free(SmSystem *system)
{
    if (!system)
        return;
    g_free(system->place);
    g_hash_table_unref(system->indexes);
    sm_class_path_free(system->path);
    g_ptr_array_unref(system->classes);
    g_free(system);
}

size_t sm_system_index(const SmSystem *system, const char *name)
{
    const void *ordinal = name ? g_hash_table_lookup(system->indexes, name) : NULL;
    return ordinal ? GPOINTER_TO_SIZE(ordinal) - 1 : SM_FOREIGN_CLASS;
}
