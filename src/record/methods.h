#ifndef SM_METHODS_H
#define SM_METHODS_H
#include "record/reflect.h"

/* The instance methods to call, as borrowed SmJavaMember with overloads side by side. wanted is
 * as in SmRecordOptions; without it, they are all but those that every object has. Fails if a
 * name or signature matches nothing, or if there is nothing to call. */
GPtrArray *sm_methods_select(const SmJavaType *type, const char *const *wanted, GError **error);
#endif
