#ifndef SM_EFFECTS_H
#define SM_EFFECTS_H
#include "bytecode/classpath.h"

typedef enum {
    SM_EFFECT_NONE,    /* it leaves the object, and all that its fields lead to, as they are */
    SM_EFFECT_UNKNOWN, /* it hands some of that to code that is native, abstract or missing */
    SM_EFFECT_CHANGES  /* on some path it writes to that, or to a static field of its class */
} SmEffect;

/* Tells what methods do to the object that they are called on. Writes to new objects and to
 * arguments are no change, nor is a lock that is both taken and released. equals, hashCode,
 * toString and comparisons of other objects are trusted to change nothing. */
typedef struct SmEffects SmEffects;

/* The path must outlive it. */
SmEffects *sm_effects_new(SmClassPath *path);
void sm_effects_free(SmEffects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmEffects, sm_effects_free)

/* For a method that class declares or inherits, called on an instance of just that class. */
SmEffect sm_effects_of(SmEffects *effects, const SmClass *class, const SmMethod *method);
#endif
