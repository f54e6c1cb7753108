#ifndef WORKSPACE_H
#define WORKSPACE_H
#include "history.h"

/* A workspace is versioned JSON with a Version and its results. It is data alone: it holds no
 * command, and none of the parts' settings, which could start a program. */

#define WORKSPACE_FORMAT "specmine-workspace"
enum { WORKSPACE_VERSION = 1 };

/* By its first bytes, so any file name will do. */
bool workspace_recognise(const char *path);

/* snapshot is of version's request, at the last stage; with NULL, opening mines again. A draft
 * saves the time of hashing the inputs. */
bool workspace_save(const char *path, const Version *version, const SmSnapshot *snapshot,
                    bool draft, GError **error);

/* Fills in a new version that nobody else has, with an empty source and settings of its own.
 * *restored is set to a pipeline with the saved results, unless an input has changed: then the
 * source has a warning, and the saved model stands in for the mined one. */
bool workspace_load(const char *path, Version *version, SmPipeline **restored,
                    const SmProgress *progress, GError **error);

/* What the two share. */

extern const SettingGroup *const workspace_groups[]; /* NULL-terminated */

/* The SHA-256 of a regular file in hexadecimal, or NULL. */
char *workspace_hash(const char *path);

/* embedding.c: what a request has that reading its files would not bring back. */
json_t *request_to_json(const SmRequest *request);
SmRequest *request_from_json(const json_t *json, const Settings *settings, const char *file,
                             GError **error);
#endif
