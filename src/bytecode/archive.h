#ifndef SM_ARCHIVE_H
#define SM_ARCHIVE_H
#include "base/progress.h"
#include "bytecode/class.h"

/* A jar, a .jmod, a folder of class files or one class file. For one thread at a time. */
typedef struct SmArchive SmArchive;

/* Whether the path is a folder or ends as one of those files does. */
bool sm_archive_is_named(const char *path);

SmArchive *sm_archive_open(const char *path, GError **error);
void sm_archive_free(SmArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmArchive, sm_archive_free)

/* The class of that name. NULL, with *error left alone, if the archive has none. */
SmClass *sm_archive_read(SmArchive *archive, const char *name, GError **error);

/* Every class, sorted by name, in an array that owns them. Descriptions of modules and packages,
 * and variants for later Java releases, are left out. An archive without classes is an error. */
GPtrArray *sm_archive_read_all(SmArchive *archive, const SmProgress *progress, GError **error);
#endif
