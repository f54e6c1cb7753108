#ifndef SM_JSON_H
#define SM_JSON_H
#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static inline json_t *sm_json_size(size_t value)
{
    return json_integer((json_int_t)value);
}
#endif
