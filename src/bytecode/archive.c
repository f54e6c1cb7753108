#include "bytecode/archive.h"
#include "base/limits.h"
#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <zip.h>

typedef enum { KIND_JAR, KIND_JMOD, KIND_FOLDER, KIND_CLASS } Kind;
enum { JMOD_HEADER_BYTES = 4 };

struct SmArchive {
    char *path;
    Kind kind;
    zip_t *zip;
};

static Kind kind_of(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return KIND_FOLDER;
    if (g_str_has_suffix(path, ".class"))
        return KIND_CLASS;
    return g_str_has_suffix(path, ".jmod") ? KIND_JMOD : KIND_JAR;
}

bool sm_archive_is_named(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return kind_of(path) != KIND_JAR || g_str_has_suffix(lower, ".jar") ||
           g_str_has_suffix(lower, ".war");
}

static bool open_zip(SmArchive *archive, GError **error)
{
    zip_error_t fault;
    zip_error_init(&fault);
    const zip_uint64_t start = archive->kind == KIND_JMOD ? JMOD_HEADER_BYTES : 0;
    zip_source_t *source = zip_source_file_create(archive->path, start, -1, &fault);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &fault) : NULL;
    if (!archive->zip) {
        zip_source_free(source);
        sm_fail_at(error, archive->path, 0, "not a readable jar: %s", zip_error_strerror(&fault));
    }
    zip_error_fini(&fault);
    return archive->zip != NULL;
}

SmArchive *sm_archive_open(const char *path, GError **error)
{
    if (g_access(path, R_OK) != 0) {
        sm_fail_at(error, path, 0, "%s", g_strerror(errno));
        return NULL;
    }
    g_autoptr(SmArchive) archive = g_new0(SmArchive, 1);
    archive->path = g_strdup(path);
    archive->kind = kind_of(path);
    if ((archive->kind == KIND_JAR || archive->kind == KIND_JMOD) && !open_zip(archive, error))
        return NULL;
    return g_steal_pointer(&archive);
}

void sm_archive_free(SmArchive *archive)
{
    if (!archive)
        return;
    if (archive->zip)
        zip_discard(archive->zip);
    g_free(archive->path);
    g_free(archive);
}

static bool fits(uint64_t size, const char *origin, GError **error)
{
    return size <= SM_MAX_CLASS_BYTES ||
           sm_fail(error, SM_ERROR_LIMIT, "%s: a class file may hold %zu MiB at most", origin,
                   SM_MAX_CLASS_BYTES >> 20);
}

static SmClass *read_file(const char *path, GError **error)
{
    GStatBuf status;
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (g_stat(path, &status) == 0 && !fits((uint64_t)status.st_size, path, error))
        return NULL;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    return sm_class_parse(bytes, length, path, error);
}

static bool unpack(zip_t *zip, const zip_stat_t *entry, char *bytes, const char *origin,
                   GError **error)
{
    zip_file_t *file = zip_fopen_index(zip, entry->index, 0);
    if (!file)
        return sm_fail_at(error, origin, 0, "cannot be unpacked: %s", zip_strerror(zip));
    /* libzip compares the checksum only when a read meets the end. */
    char beyond;
    const bool whole = zip_fread(file, bytes, entry->size) == (zip_int64_t)entry->size &&
                       zip_fread(file, &beyond, 1) == 0;
    if (!whole)
        sm_fail_at(error, origin, 0, "the entry is damaged: %s",
                   zip_error_code_zip(zip_file_get_error(file)) ? zip_file_strerror(file)
                                                                : "it is not of the stated size");
    zip_fclose(file);
    return whole;
}

static SmClass *read_entry(SmArchive *archive, const zip_stat_t *entry, GError **error)
{
    g_autofree char *origin = g_strdup_printf("%s: %s", archive->path, entry->name);
    if (!fits(entry->size, origin, error))
        return NULL;
    g_autofree char *bytes = g_malloc(entry->size + 1);
    if (!unpack(archive->zip, entry, bytes, origin, error))
        return NULL;
    return sm_class_parse(bytes, entry->size, origin, error);
}

static SmClass *read_at_name(SmArchive *archive, const char *name, GError **error)
{
    if (archive->kind == KIND_CLASS)
        return read_file(archive->path, error);
    g_autofree char *stem = g_strdelimit(g_strdup(name), ".", '/');
    g_autofree char *relative =
        g_strconcat(archive->kind == KIND_JMOD ? "classes/" : "", stem, ".class", NULL);
    zip_stat_t entry;
    if (archive->zip)
        return zip_stat(archive->zip, relative, 0, &entry) == 0 ? read_entry(archive, &entry, error)
                                                                : NULL;
    g_autofree char *path = g_build_filename(archive->path, relative, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_file(path, error) : NULL;
}

SmClass *sm_archive_read(SmArchive *archive, const char *name, GError **error)
{
    g_autoptr(SmClass) class = read_at_name(archive, name, error);
    return class && g_str_equal(class->name, name) ? g_steal_pointer(&class) : NULL;
}

static bool names_class(const char *path)
{
    /* Archives made on macOS hold a "._" twin of each file, with its Finder data. */
    return g_str_has_suffix(path, ".class") && !g_str_has_suffix(path, "-info.class") &&
           !strstr(path, "META-INF/versions/") && !strstr(path, "/._") &&
           !g_str_has_prefix(path, "._");
}

static bool keep(GPtrArray *classes, SmClass *class)
{
    if (class)
        g_ptr_array_add(classes, class);
    return class != NULL;
}

static bool add_folder(const char *path, GPtrArray *classes, const SmProgress *progress,
                       GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    bool going = folder && sm_progress(progress, "reading classes", NAN, error);
    for (const char *name; going && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (g_file_test(inner, G_FILE_TEST_IS_REGULAR))
            going = !names_class(inner) || keep(classes, read_file(inner, error));
        else if (g_file_test(inner, G_FILE_TEST_IS_DIR) &&
                 !g_file_test(inner, G_FILE_TEST_IS_SYMLINK)) /* a link could lead in a circle */
            going = add_folder(inner, classes, progress, error);
    }
    return going;
}

static bool add_entries(SmArchive *archive, GPtrArray *classes, const SmProgress *progress,
                        GError **error)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(zip_stat_t));
    uint64_t unpacked = 0;
    zip_stat_t entry;
    for (zip_uint64_t i = 0; zip_stat_index(archive->zip, i, 0, &entry) == 0; i++)
        if (names_class(entry.name)) {
            g_array_append_val(entries, entry);
            unpacked += MIN(entry.size, SM_MAX_CLASS_BYTES);
        }
    if (unpacked > SM_MAX_UNPACKED_BYTES)
        return sm_fail(error, SM_ERROR_LIMIT, "%s: its classes unpack to more than %u GiB",
                       archive->path, (unsigned)(SM_MAX_UNPACKED_BYTES >> 30));
    for (size_t i = 0; i < entries->len; i++)
        if (!sm_progress(progress, "reading classes", (double)i / entries->len, error) ||
            !keep(classes, read_entry(archive, &g_array_index(entries, zip_stat_t, i), error)))
            return false;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(SmClass *const *)a)->name, (*(SmClass *const *)b)->name);
}

static void free_class(void *class)
{
    sm_class_free(class);
}

GPtrArray *sm_archive_read_all(SmArchive *archive, const SmProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(free_class);
    bool read;
    if (archive->zip)
        read = add_entries(archive, classes, progress, error);
    else if (archive->kind == KIND_FOLDER)
        read = add_folder(archive->path, classes, progress, error);
    else
        read = keep(classes, read_file(archive->path, error));
    if (read && classes->len == 0)
        read = sm_fail_at(error, archive->path, 0, "holds no class files");
    g_ptr_array_sort(classes, compare_names);
    return read ? g_steal_pointer(&classes) : NULL;
}
