#ifndef SM_SYSTEM_H
#define SM_SYSTEM_H
#include "bytecode/classpath.h"

/* One program or library, read whole. */
typedef struct {
    char *place;
    GPtrArray *classes; /* sorted by name */
    SmClassPath *path;  /* those classes, and then the JDK's if there is one */
    GHashTable *indexes;
} SmSystem;

SmSystem *sm_system_load(const char *place, const SmProgress *progress, GError **error);
void sm_system_free(SmSystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSystem, sm_system_free)

#define SM_FOREIGN_CLASS ((size_t)-1)
/* The index of one of its own classes, or SM_FOREIGN_CLASS. name may be NULL. */
size_t sm_system_index(const SmSystem *system, const char *name);
#endif
