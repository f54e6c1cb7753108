#include "bytecode/classpath.h"
#include <stdlib.h>

struct SmClassPath {
    GPtrArray *archives;
    GQueue modules;                  /* paths of the jmods that are not open yet */
    GPtrArray *read, *given;         /* classes, and arrays of them */
    GHashTable *by_name;             /* NULL for a class that is known to be missing */
    GHashTable *lineages, *ancestry; /* by class */
};

static void free_archive(void *archive)
{
    sm_archive_free(archive);
}

static void free_class(void *class)
{
    sm_class_free(class);
}

static void free_array(void *array)
{
    g_ptr_array_unref(array);
}

SmClassPath *sm_class_path_new(void)
{
    SmClassPath *path = g_new0(SmClassPath, 1);
    path->archives = g_ptr_array_new_with_free_func(free_archive);
    path->read = g_ptr_array_new_with_free_func(free_class);
    path->given = g_ptr_array_new_with_free_func(free_array);
    path->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    path->lineages = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    path->ancestry = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    return path;
}

void sm_class_path_free(SmClassPath *path)
{
    if (!path)
        return;
    g_ptr_array_unref(path->archives);
    g_queue_clear_full(&path->modules, g_free);
    g_ptr_array_unref(path->read);
    g_ptr_array_unref(path->given);
    g_hash_table_unref(path->by_name);
    g_hash_table_unref(path->lineages);
    g_hash_table_unref(path->ancestry);
    g_free(path);
}

bool sm_class_path_add(SmClassPath *path, const char *place, GError **error)
{
    SmArchive *archive = sm_archive_open(place, error);
    if (archive)
        g_ptr_array_add(path->archives, archive);
    return archive != NULL;
}

void sm_class_path_add_classes(SmClassPath *path, GPtrArray *classes)
{
    g_ptr_array_add(path->given, g_ptr_array_ref(classes));
    for (size_t i = 0; i < classes->len; i++) {
        SmClass *class = classes->pdata[i];
        if (!g_hash_table_lookup(path->by_name, class->name))
            g_hash_table_insert(path->by_name, g_strdup(class->name), class);
    }
}

static int compare_modules(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return strcmp(a, b);
}

bool sm_class_path_add_jdk(SmClassPath *path, const char *home)
{
    g_autofree char *jmods = g_build_filename(home, "jmods", NULL);
    g_autoptr(GDir) folder = g_dir_open(jmods, 0, NULL);
    /* By name, java.base comes first, and it holds nearly all that is asked for. */
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".jmod"))
            g_queue_insert_sorted(&path->modules, g_build_filename(jmods, name, NULL),
                                  compare_modules, NULL);
    return !g_queue_is_empty(&path->modules);
}

char *sm_java_home(void)
{
    const char *named = g_getenv("JAVA_HOME");
    if (named && *named)
        return g_strdup(named);
    g_autofree char *link = g_find_program_in_path("java");
    g_autofree char *program = link ? realpath(link, NULL) : NULL;
    g_autofree char *bin = program ? g_path_get_dirname(program) : NULL;
    return bin ? g_path_get_dirname(bin) : NULL;
}

static SmClass *search(SmClassPath *path, const char *name, GError **error)
{
    for (size_t i = 0; !*error; i++) {
        if (i == path->archives->len) {
            g_autofree char *module = g_queue_pop_head(&path->modules);
            if (!module || !sm_class_path_add(path, module, error))
                break;
        }
        SmClass *class = sm_archive_read(path->archives->pdata[i], name, error);
        if (class)
            return class;
    }
    return NULL;
}

const SmClass *sm_class_path_find(SmClassPath *path, const char *name, GError **error)
{
    void *class = NULL;
    const bool known = g_hash_table_lookup_extended(path->by_name, name, NULL, &class);
    if (class || (known && !error))
        return class;
    GError *fault = NULL;
    class = search(path, name, &fault);
    g_hash_table_insert(path->by_name, g_strdup(name), class);
    if (class)
        g_ptr_array_add(path->read, class);
    else if (fault)
        g_propagate_error(error, fault);
    else
        sm_fail(error, SM_ERROR_INPUT, "class %s is not on the class path", name);
    return class;
}

/* Damaged classes may inherit in a circle, so none is added twice. */
static void add_once(SmClassPath *path, GPtrArray *classes, const char *name)
{
    const SmClass *class = name ? sm_class_path_find(path, name, NULL) : NULL;
    if (class && !g_ptr_array_find(classes, class, NULL))
        g_ptr_array_add(classes, (void *)class);
}

const GPtrArray *sm_class_path_lineage(SmClassPath *path, const SmClass *class)
{
    GPtrArray *lineage = g_hash_table_lookup(path->lineages, class);
    if (lineage)
        return lineage;
    lineage = g_ptr_array_new();
    g_ptr_array_add(lineage, (void *)class);
    for (size_t i = 0; i < lineage->len; i++)
        add_once(path, lineage, ((const SmClass *)lineage->pdata[i])->super);
    g_hash_table_insert(path->lineages, (void *)class, lineage);
    return lineage;
}

const GPtrArray *sm_class_path_ancestry(SmClassPath *path, const SmClass *class)
{
    GPtrArray *ancestry = g_hash_table_lookup(path->ancestry, class);
    if (ancestry)
        return ancestry;
    ancestry = g_ptr_array_copy((GPtrArray *)sm_class_path_lineage(path, class), NULL, NULL);
    for (size_t i = 0; i < ancestry->len; i++) {
        const SmClass *ancestor = ancestry->pdata[i];
        for (size_t k = 0; k < ancestor->interface_count; k++)
            add_once(path, ancestry, ancestor->interfaces[k]);
    }
    g_hash_table_insert(path->ancestry, (void *)class, ancestry);
    return ancestry;
}

const SmMethod *sm_class_path_method(SmClassPath *path, const SmClass *class, const char *name,
                                     const char *descriptor)
{
    const GPtrArray *ancestry = sm_class_path_ancestry(path, class);
    const SmMethod *best = NULL;
    for (size_t i = 0; i < ancestry->len; i++) {
        const SmMethod *method = sm_class_method(ancestry->pdata[i], name, descriptor);
        if (method && !(method->owner->access & SM_ACCESS_INTERFACE))
            return method;
        /* Among interfaces, one that extends another overrides it. */
        if (method &&
            (!best || g_ptr_array_find((GPtrArray *)sm_class_path_ancestry(path, method->owner),
                                       best->owner, NULL)))
            best = method;
    }
    return best;
}

const SmField *sm_class_path_field(SmClassPath *path, const SmClass *class, const char *name)
{
    const GPtrArray *ancestry = sm_class_path_ancestry(path, class);
    const SmField *field = NULL;
    for (size_t i = 0; !field && i < ancestry->len; i++)
        field = sm_class_field(ancestry->pdata[i], name);
    return field;
}
