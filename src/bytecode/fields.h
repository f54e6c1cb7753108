#ifndef SM_FIELDS_H
#define SM_FIELDS_H
#include "bytecode/classpath.h"

typedef struct {
    GPtrArray *reads, *writes; /* of SmField, each once, in the order met */
} SmFieldUse;
void sm_field_use_clear(SmFieldUse *use);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmFieldUse, sm_field_use_clear)

/* The fields of class and its superclasses that a method, declared or inherited, reads and
 * assigns: itself, or through its calls and lambdas within those classes. */
SmFieldUse sm_field_use(SmClassPath *path, const SmClass *class, const SmMethod *method);
#endif
