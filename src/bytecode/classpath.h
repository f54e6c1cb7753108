#ifndef SM_CLASSPATH_H
#define SM_CLASSPATH_H
#include "bytecode/archive.h"

/* Finds classes by name, in the order in which places were added, and keeps what it has read.
 * For one thread at a time. */
typedef struct SmClassPath SmClassPath;

SmClassPath *sm_class_path_new(void);
void sm_class_path_free(SmClassPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmClassPath, sm_class_path_free)

/* Adds a jar, a jmod, a folder or a class file. */
bool sm_class_path_add(SmClassPath *path, const char *place, GError **error);
/* Adds classes that were read already, and keeps a reference to the array. They are found first. */
void sm_class_path_add_classes(SmClassPath *path, GPtrArray *classes);
/* Adds the jmods of a JDK, each to be opened when first needed. False if it has none. */
bool sm_class_path_add_jdk(SmClassPath *path, const char *home);

/* The JDK that JAVA_HOME names, or else the one whose java is on the PATH; NULL if neither.
 * Free with g_free(). */
char *sm_java_home(void);

/* The class, which lasts as long as the path. NULL, with an error, if it is missing or damaged. */
const SmClass *sm_class_path_find(SmClassPath *path, const char *name, GError **error);

/* The class and those of its superclasses that can be found, nearest first. Borrowed. */
const GPtrArray *sm_class_path_lineage(SmClassPath *path, const SmClass *class);
/* The lineage, and then every interface of those that can be found. Borrowed. */
const GPtrArray *sm_class_path_ancestry(SmClassPath *path, const SmClass *class);

/* The member that the class declares or inherits, or NULL. descriptor may be NULL, for any. */
const SmMethod *sm_class_path_method(SmClassPath *path, const SmClass *class, const char *name,
                                     const char *descriptor);
const SmField *sm_class_path_field(SmClassPath *path, const SmClass *class, const char *name);
#endif
