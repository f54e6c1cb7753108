#ifndef SM_INSPECT_H
#define SM_INSPECT_H
#include "bytecode/classpath.h"
#include "record/run.h"

/* What the subject's bytecode tells. Code that cannot be read tells nothing, and is no error:
 * the JVM is the judge of what can be run. */

SmClassPath *sm_inspect_open(const char *classpath);

/* Gives each operation the strings that its code holds, such as a password or a mode. */
void sm_inspect_strings(SmSubject *subject, SmClassPath *path);

/* As SmRequest.known_observers, judged on the classes of the objects that the runs make. A call
 * that hands the object's state to code that cannot be read is left out. */
GHashTable *sm_inspect_observers(SmSubject *subject, SmClassPath *path, const GPtrArray *runs);
#endif
