#ifndef WORKSPACE_H
#define WORKSPACE_H
#include "history.h"

/* A workspace is versioned JSON with a Version and its results. It is data alone: it holds no
 * command and no permission, and loading it never acts on the parts' settings, which could start
 * a program. */

#define WORKSPACE_FORMAT "specmine-workspace"
enum { WORKSPACE_VERSION = 1 };

/* By its first bytes, so any file name will do. */
bool workspace_recognise(const char *path);

/* snapshot is of version's request, at the last stage; with NULL, opening mines again. remarks is
 * an object from rules' texts to remarks, or NULL. A draft saves the time of hashing the inputs. */
bool workspace_save(const char *path, const Version *version, const SmSnapshot *snapshot,
                    const json_t *remarks, bool draft, GError **error);

/* What a workspace gives beside its Version. Either may be NULL; the caller frees both. */
typedef struct {
    SmPipeline *pipeline; /* with the saved results */
    json_t *remarks;      /* as they were saved */
} Restored;

/* Fills in a new version that nobody else has, with an empty source and settings of its own.
 * If an input has changed, the source has a warning. If the workspace has no copy of that input,
 * the saved model stands in for the mined one, and restored stays empty. */
bool workspace_load(const char *path, Version *version, Restored *restored,
                    const SmProgress *progress, GError **error);

/* What the two share. */

extern const SettingGroup *const workspace_groups[]; /* NULL-terminated */

/* The groups by which the optional parts add to a request; NULL-terminated. Free with g_free(). */
const SettingGroup **workspace_part_groups(void);

/* What stands between the paths in the setting's text, or NULL if it holds no paths. */
const char *workspace_path_separator(const Setting *setting);

/* The SHA-256 of a regular file in hexadecimal, or NULL. */
char *workspace_hash(const char *path);

/* embedding.c: what a request has that reading its files would not bring back. */

/* What the parts added to it: notes, observers and documented rules. */
json_t *additions_to_json(const SmRequest *request);
bool additions_from_json(SmRequest *request, const json_t *json, GError **error);

/* Those, the traces and the reference. The parts' settings must be at their defaults. */
json_t *request_to_json(const SmRequest *request);
SmRequest *request_from_json(const json_t *json, const Settings *settings, const char *file,
                             GError **error);
#endif
