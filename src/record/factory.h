#ifndef SM_FACTORY_H
#define SM_FACTORY_H
#include "record/values.h"

/* One way to get an instance. */
typedef struct {
    char *template;             /* as in recipes.h */
    const SmJavaMember *member; /* the last call in it; NULL if it comes from a recipe */
} SmMaker;

/* The ways to get an instance of type, as an array of SmMaker that owns the templates.
 *
 * Without a factory they are its public constructors and static factories. A factory is a chain
 * of calls as in Java, which starts at the type itself unless it names another:
 *
 *   getInstance("MD5")    new(int)    java.util.List.of(Object,Object).iterator
 *
 * Each argument is a literal or a type, for any value of it. A call without parentheses stands
 * for all its overloads, and a method that needs an instance gets any. A class alone stands for its
 * constructors. */
GArray *sm_makers_find(SmJavaTypes *types, const SmValues *values, const SmJavaType *type,
                       const char *factory, GError **error);
#endif
