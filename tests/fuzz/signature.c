#include "record/reflect.h"
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* What users write after --methods and --factory. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *text = g_strndup(length ? (const char *)bytes : "", length);
    g_auto(GStrv) calls = sm_java_split(text, length % 2 ? ',' : '.');
    for (char **call = calls; *call; call++) {
        g_assert(**call && strstr(text, *call));
        g_auto(GStrv) arguments = NULL;
        g_autofree char *name = sm_java_split_call(*call, &arguments);
        g_assert(g_str_has_prefix(*call, name));
        for (char **argument = arguments; argument && *argument; argument++)
            sm_java_type_matches("java.util.Map$Entry[]", *argument);
    }
    return 0;
}
