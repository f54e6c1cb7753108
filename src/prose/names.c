#include "prose/names.h"
#include <glib.h>

bool sm_names_have(const SmNames *names, const char *name)
{
    return g_strv_contains(names->items, name);
}

void sm_names_add(SmNames *names, const char *name)
{
    if (names->count < SM_MAX_NAMES && !sm_names_have(names, name))
        names->items[names->count++] = name;
}

void sm_names_add_all(SmNames *names, const SmNames *more)
{
    for (size_t i = 0; i < more->count; i++)
        sm_names_add(names, more->items[i]);
}

size_t sm_names_shared(const SmNames *a, const SmNames *b)
{
    size_t shared = 0;
    for (size_t i = 0; i < a->count; i++)
        shared += sm_names_have(b, a->items[i]);
    return shared;
}
