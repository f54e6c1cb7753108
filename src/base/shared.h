#ifndef SM_SHARED_H
#define SM_SHARED_H
#include <glib.h>

/* Defines prefix_ref() and prefix_unref() for an immutable value that was allocated with
 * g_atomic_rc_box_new(). clear frees its members. */
#define SM_DEFINE_SHARED(Type, prefix, clear)                                                      \
    __typeof__(Type) *prefix##_ref(const Type *value)                                              \
    {                                                                                              \
        return g_atomic_rc_box_acquire((void *)value);                                             \
    }                                                                                              \
    void prefix##_unref(__typeof__(Type) *value)                                                   \
    {                                                                                              \
        g_atomic_rc_box_release_full(value, clear);                                                \
    }
#endif
