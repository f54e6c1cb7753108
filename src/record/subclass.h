#ifndef SM_SUBCLASS_H
#define SM_SUBCLASS_H
#include "bytecode/classpath.h"

/* Java can make a stub of an interface by itself, but not of an abstract class such as TimerTask.
 * This gives the expression (see jvm.h) for an instance of a subclass whose missing methods do
 * nothing and return zero. NULL unless the class is public and abstract, and subclasses can
 * construct it without arguments. Free with g_free(). */
char *sm_subclass_expression(SmClassPath *path, const char *name);
#endif
