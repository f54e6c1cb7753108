#ifndef SM_LAUNCH_H
#define SM_LAUNCH_H
#include "base/error.h"
#include "record/options.h"

/* How to start the driver's JVM. In the sandbox it has no network and no privileges, sees only
 * the JDK, the system's libraries and the class path, read-only, and writes to a scratch folder
 * that lives in memory. */
typedef struct {
    char **command;
    char **environment;
    char *scratch; /* without the sandbox, the folder to run in; it is removed with the launch */
} SmLaunch;

/* Fails if Java, the driver, bubblewrap or an entry of the class path is missing. */
SmLaunch *sm_launch_new(const SmRecordOptions *options, GError **error);
void sm_launch_free(SmLaunch *launch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmLaunch, sm_launch_free)

/* The jars and folders of a class path (NULL for none), with FOLDER/ followed by a star expanded
 * as Java does. NULL if one does not exist. */
char **sm_classpath_entries(const char *classpath, GError **error);
#endif
