#include "bytecode/effects.h"
#include "bytecode/fields.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autoptr(SmClass) class = sm_class_parse(bytes, length, "fuzz.class", NULL);
    if (!class)
        return 0;
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    g_ptr_array_add(classes, class);
    g_autoptr(SmClassPath) path = sm_class_path_new();
    sm_class_path_add_classes(path, classes);
    g_autoptr(SmEffects) effects = sm_effects_new(path);
    for (size_t i = 0; i < class->method_count; i++) {
        SmFieldUse use = sm_field_use(path, class, &class->methods[i]);
        sm_field_use_clear(&use);
        sm_effects_of(effects, class, &class->methods[i]);
    }
    return 0;
}
