#include "bytecode/descriptor.h"
#include "bytecode/parser.h"

static const uint32_t magic = 0xcafebabe;
enum { LEAST_ATTRIBUTE_BYTES = 6, LEAST_MEMBER_BYTES = 8 };

static void name_variable(SmMethod *method, size_t variable, const char *name)
{
    size_t slot = method->access & SM_ACCESS_STATIC ? 0 : 1, parameter = 0;
    for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type); parameter++) {
        if (slot == variable)
            method->parameter_names[parameter] = name;
        slot += sm_type_slots(type);
    }
}

static void read_variable_names(SmParser *parser, SmBytes body, SmMethod *method)
{
    for (size_t left = sm_parser_count(parser, &body, 10); left > 0; left--) {
        const bool lives_from_start = sm_parser_number(parser, &body, 2) == 0;
        sm_parser_take(parser, &body, 2); /* how long it lives */
        const char *name = sm_parser_text(parser, &body);
        sm_parser_take(parser, &body, 2); /* its type */
        const size_t variable = sm_parser_number(parser, &body, 2);
        if (lives_from_start)
            name_variable(method, variable, name);
    }
}

static void read_parameter_names(SmParser *parser, SmBytes body, SmMethod *method)
{
    const size_t count = sm_parser_number(parser, &body, 1);
    for (size_t i = 0; i < MIN(count, method->parameter_count); i++) {
        const size_t name = sm_parser_number(parser, &body, 2);
        sm_parser_take(parser, &body, 2); /* its flags */
        if (name)
            method->parameter_names[i] = sm_parser_constant(parser, name, SM_CONSTANT_TEXT)->name;
    }
}

static void read_body(SmParser *parser, SmBytes code, SmMethod *method)
{
    sm_parser_read_code(parser, &code, method);
    for (size_t left = sm_parser_count(parser, &code, LEAST_ATTRIBUTE_BYTES); left > 0; left--) {
        SmBytes body;
        if (g_str_equal(sm_parser_attribute(parser, &code, &body), "LocalVariableTable"))
            read_variable_names(parser, body, method);
    }
}

static void read_method(SmParser *parser, SmBytes *bytes, SmMethod *method)
{
    method->owner = parser->class;
    method->access = sm_parser_number(parser, bytes, 2);
    method->name = sm_parser_text(parser, bytes);
    method->descriptor = sm_parser_text(parser, bytes);
    if (!sm_descriptor_is_method(method->descriptor)) {
        sm_parser_fail(parser, "a method has a malformed descriptor");
        return;
    }
    for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type);)
        method->parameter_count++;
    method->parameter_names = sm_parser_allocate(parser, method->parameter_count, sizeof(char *));
    for (size_t left = sm_parser_count(parser, bytes, LEAST_ATTRIBUTE_BYTES); left > 0; left--) {
        SmBytes body;
        const char *attribute = sm_parser_attribute(parser, bytes, &body);
        if (g_str_equal(attribute, "Code"))
            read_body(parser, body, method);
        else if (g_str_equal(attribute, "MethodParameters"))
            read_parameter_names(parser, body, method);
    }
}

static void read_field(SmParser *parser, SmBytes *bytes, SmField *field)
{
    field->owner = parser->class;
    field->access = sm_parser_number(parser, bytes, 2);
    field->name = sm_parser_text(parser, bytes);
    field->descriptor = sm_parser_text(parser, bytes);
    if (!sm_descriptor_is_field(field->descriptor))
        sm_parser_fail(parser, "a field has a malformed descriptor");
    SmBytes ignored;
    for (size_t left = sm_parser_count(parser, bytes, LEAST_ATTRIBUTE_BYTES); left > 0; left--)
        sm_parser_attribute(parser, bytes, &ignored);
}

static const char *class_at(SmParser *parser, size_t index)
{
    return sm_parser_constant(parser, index, SM_CONSTANT_CLASS)->owner;
}

static void read_heading(SmParser *parser, SmBytes *bytes, SmClass *class)
{
    class->access = sm_parser_number(parser, bytes, 2);
    class->name = class_at(parser, sm_parser_number(parser, bytes, 2));
    const size_t super = sm_parser_number(parser, bytes, 2);
    class->super = super ? class_at(parser, super) : NULL;
    class->interface_count = sm_parser_count(parser, bytes, 2);
    class->interfaces = sm_parser_allocate(parser, class->interface_count, sizeof(char *));
    for (size_t i = 0; i < class->interface_count; i++)
        class->interfaces[i] = class_at(parser, sm_parser_number(parser, bytes, 2));
}

static void read_class(SmParser *parser, SmBytes bytes, SmClass *class)
{
    if (sm_parser_number(parser, &bytes, 4) != magic)
        sm_parser_fail(parser, "it does not start as one does");
    sm_parser_take(parser, &bytes, 4); /* the version */
    sm_parser_read_constants(parser, &bytes);
    read_heading(parser, &bytes, class);

    class->field_count = sm_parser_count(parser, &bytes, LEAST_MEMBER_BYTES);
    class->fields = sm_parser_allocate(parser, class->field_count, sizeof(SmField));
    for (size_t i = 0; i < class->field_count; i++)
        read_field(parser, &bytes, &class->fields[i]);
    class->method_count = sm_parser_count(parser, &bytes, LEAST_MEMBER_BYTES);
    class->methods = sm_parser_allocate(parser, class->method_count, sizeof(SmMethod));
    for (size_t i = 0; i < class->method_count; i++)
        read_method(parser, &bytes, &class->methods[i]);

    for (size_t left = sm_parser_count(parser, &bytes, LEAST_ATTRIBUTE_BYTES); left > 0; left--) {
        SmBytes body;
        if (g_str_equal(sm_parser_attribute(parser, &bytes, &body), "BootstrapMethods"))
            sm_parser_read_bootstraps(parser, body);
    }
}

SmClass *sm_class_parse(const void *bytes, size_t length, const char *origin, GError **error)
{
    const uint8_t *start = length ? bytes : "";
    g_autoptr(SmClass) class = g_new0(SmClass, 1);
    class->texts = g_string_chunk_new(length / 2 + 1);
    class->blocks = g_ptr_array_new_with_free_func(g_free);
    SmParser parser = {.class = class};
    read_class(&parser, (SmBytes){start, start + length}, class);
    if (parser.fault) {
        sm_fail_at(error, origin, 0, "not a valid class file: %s", parser.fault);
        return NULL;
    }
    return g_steal_pointer(&class);
}

void sm_class_free(SmClass *class)
{
    if (!class)
        return;
    g_string_chunk_free(class->texts);
    g_ptr_array_unref(class->blocks);
    g_free(class);
}

const SmMethod *sm_class_method(const SmClass *class, const char *name, const char *descriptor)
{
    for (size_t i = 0; i < class->method_count; i++) {
        const SmMethod *method = &class->methods[i];
        if (g_str_equal(method->name, name) &&
            (!descriptor || g_str_equal(method->descriptor, descriptor)))
            return method;
    }
    return NULL;
}

const SmField *sm_class_field(const SmClass *class, const char *name)
{
    for (size_t i = 0; i < class->field_count; i++)
        if (g_str_equal(class->fields[i].name, name))
            return &class->fields[i];
    return NULL;
}

const char *sm_class_simple_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

const SmReference *sm_instruction_callee(const SmInstruction *instruction)
{
    if (instruction->kind == SM_OP_CALL_DYNAMIC)
        return instruction->reference->lambda;
    return sm_instruction_calls(instruction) ? instruction->reference : NULL;
}
