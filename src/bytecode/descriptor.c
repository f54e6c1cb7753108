#include "bytecode/descriptor.h"

static const char primitive_letters[] = "BCDFIJSZV";
static const char *const primitive_names[] = {"byte", "char",  "double",  "float", "int",
                                              "long", "short", "boolean", "void"};
enum { MOST_PARAMETER_SLOTS = 255 };

/* The type that text starts with. Its length is 0 if there is none. */
static SmType type_at(const char *text)
{
    const char *element = text + strspn(text, "[");
    const char *last = NULL;
    if (*element == 'L')
        last = strchr(element, ';');
    else if (*element && strchr(primitive_letters, *element))
        last = element;
    return (SmType){text, last ? (size_t)(last - text) + 1 : 0};
}

static bool is_whole_type(const char *text)
{
    const SmType type = type_at(text);
    return type.length > 0 && !text[type.length];
}

bool sm_descriptor_is_field(const char *descriptor)
{
    return *descriptor != 'V' && is_whole_type(descriptor);
}

bool sm_descriptor_is_method(const char *descriptor)
{
    if (*descriptor != '(')
        return false;
    SmType type = {0};
    size_t slots = 0;
    while (sm_descriptor_next_parameter(descriptor, &type) && *type.text != 'V')
        slots += sm_type_slots(type);
    return *type.text == ')' && slots <= MOST_PARAMETER_SLOTS && is_whole_type(type.text + 1);
}

bool sm_descriptor_next_parameter(const char *descriptor, SmType *type)
{
    *type = type_at(type->text ? type->text + type->length : descriptor + 1);
    return type->length > 0;
}

SmType sm_descriptor_type(const char *descriptor)
{
    if (*descriptor != '(')
        return type_at(descriptor);
    /* A class name may hold a bracket, so the parameters are walked rather than searched. */
    SmType type = {0};
    while (sm_descriptor_next_parameter(descriptor, &type))
        continue;
    return type_at(type.text + 1);
}

size_t sm_descriptor_parameter_slots(const char *descriptor)
{
    size_t slots = 0;
    for (SmType type = {0}; sm_descriptor_next_parameter(descriptor, &type);)
        slots += sm_type_slots(type);
    return slots;
}

size_t sm_type_slots(SmType type)
{
    if (*type.text == 'V')
        return 0;
    return *type.text == 'J' || *type.text == 'D' ? 2 : 1;
}

bool sm_type_is_object(SmType type)
{
    return *type.text == 'L' || *type.text == '[';
}

char *sm_type_class(SmType type)
{
    const size_t dimensions = strspn(type.text, "[");
    if (type.text[dimensions] != 'L')
        return NULL;
    char *name = g_strndup(type.text + dimensions + 1, type.length - dimensions - 2);
    return g_strdelimit(name, "/", '.');
}

char *sm_type_name(SmType type)
{
    const size_t dimensions = strspn(type.text, "[");
    g_autofree char *class = sm_type_class(type);
    const char *letter = strchr(primitive_letters, type.text[dimensions]);
    GString *name = g_string_new(class ? class : primitive_names[letter - primitive_letters]);
    for (size_t i = 0; i < dimensions; i++)
        g_string_append(name, "[]");
    return g_string_free(name, false);
}
