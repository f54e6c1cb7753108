#include "alike/operation.h"
#include "bytecode/fields.h"

SmAnonymousType sm_anonymous_type(const SmSystem *system, SmType type)
{
    const size_t dimensions = strspn(type.text, "[");
    const char letter = type.text[dimensions];
    g_autofree char *class = sm_type_class(type);
    SmSort sort = letter == 'V' ? SM_SORT_VOID : letter == 'Z' ? SM_SORT_BOOLEAN : SM_SORT_NUMBER;
    if (class && g_str_equal(class, "java.lang.Object"))
        sort = SM_SORT_ANY;
    else if (class)
        sort = sm_system_index(system, class) == SM_FOREIGN_CLASS ? SM_SORT_FOREIGN : SM_SORT_OWN;
    const uint64_t element = class && sort != SM_SORT_OWN ? g_str_hash(class) : (uint64_t)letter;
    return (SmAnonymousType){(uint32_t)sm_mix(sm_mix(0, element), dimensions), (uint8_t)sort,
                             (uint8_t)dimensions};
}

/* Whether it just returns a field, or just assigns its parameter to one. */
static bool is_accessor(const SmMethod *method)
{
    size_t fields = 0;
    for (size_t i = 0; i < method->instruction_count; i++) {
        const SmInstruction *step = &method->instructions[i];
        const bool loads =
            step->kind == SM_OP_LOAD ||
            (step->kind == SM_OP_PLAIN && step->pops == 0 && method->parameter_count == 1);
        if (sm_instruction_uses_field(step))
            fields++;
        else if (!loads && step->kind != SM_OP_RETURN && step->kind != SM_OP_CAST)
            return false;
    }
    return fields == 1 && method->parameter_count <= 1;
}

/* Every enum gets two methods that are not marked as the compiler's. */
static bool is_made_up(const SmMethod *method)
{
    return method->access & (SM_ACCESS_SYNTHETIC | SM_ACCESS_BRIDGE) ||
           (g_strcmp0(method->owner->super, "java.lang.Enum") == 0 &&
            (g_str_equal(method->name, "values") || g_str_equal(method->name, "valueOf")));
}

static bool is_operation(const SmMethod *method)
{
    return method->name[0] != '<' && !is_made_up(method) && !is_accessor(method);
}

static uint64_t hash_of_text(const SmMethod *method)
{
    uint64_t hash = sm_mix(sm_mix(0, g_str_hash(method->name)), g_str_hash(method->descriptor));
    for (size_t i = 0; i < method->instruction_count; i++) {
        const SmReference *reference = method->instructions[i].reference;
        hash = sm_mix(hash, method->instructions[i].opcode);
        if (reference && reference->name)
            hash = sm_mix(hash, g_str_hash(reference->name));
    }
    return hash;
}

typedef struct {
    const SmSystem *system;
    SmLexicon *lexicon;
    GHashTable *texts;             /* hashes of the methods met so far */
    GHashTable *callers, *callees; /* counts, by method */
} Describer;

static SmComponent describe(const Describer *describer, const char *name, SmType type)
{
    return (SmComponent){name ? sm_lexicon_add(describer->lexicon, name) : NULL,
                         sm_anonymous_type(describer->system, type)};
}

static SmComponents describe_fields(const Describer *describer, const GPtrArray *fields)
{
    SmComponents components = {g_new(SmComponent, fields->len), 0};
    for (size_t i = 0; i < fields->len; i++) {
        const SmField *field = fields->pdata[i];
        if (!(field->access & SM_ACCESS_SYNTHETIC))
            components.items[components.count++] =
                describe(describer, field->name, sm_descriptor_type(field->descriptor));
    }
    return components;
}

static SmAlikeOperation describe_method(const Describer *describer, const SmMethod *method)
{
    g_auto(SmFieldUse) use = sm_field_use(describer->system->path, method->owner, method);
    SmAlikeOperation operation = {
        .method = method,
        .result = describe(describer, method->name, sm_descriptor_type(method->descriptor)),
        .parameters.items = g_new(SmComponent, method->parameter_count),
        .reads = describe_fields(describer, use.reads),
        .writes = describe_fields(describer, use.writes),
        .callers = GPOINTER_TO_SIZE(g_hash_table_lookup(describer->callers, method)),
        .callees = GPOINTER_TO_SIZE(g_hash_table_lookup(describer->callees, method)),
        .is_clone = method->instruction_count > 0 &&
                    !g_hash_table_add(describer->texts, GSIZE_TO_POINTER(hash_of_text(method)))};
    SmComponents *parameters = &operation.parameters;
    for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type);
         parameters->count++)
        parameters->items[parameters->count] =
            describe(describer, method->parameter_names[parameters->count], type);
    return operation;
}

static void count_one(GHashTable *counts, const SmMethod *method)
{
    const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, method));
    g_hash_table_insert(counts, (void *)method, GSIZE_TO_POINTER(count + 1));
}

static void count_calls(const Describer *describer, const SmMethod *caller)
{
    const SmSystem *system = describer->system;
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (size_t i = 0; i < caller->instruction_count; i++) {
        const SmReference *named = sm_instruction_callee(&caller->instructions[i]);
        if (!named || g_ptr_array_find(seen, named, NULL))
            continue;
        g_ptr_array_add(seen, (void *)named);
        count_one(describer->callees, caller);
        const size_t owner = sm_system_index(system, named->owner);
        if (owner != SM_FOREIGN_CLASS)
            count_one(describer->callers,
                      sm_class_path_method(system->path, system->classes->pdata[owner], named->name,
                                           named->descriptor));
    }
}

static void clear_operation(void *data)
{
    SmAlikeOperation *operation = data;
    g_free(operation->parameters.items);
    g_free(operation->reads.items);
    g_free(operation->writes.items);
}

static GArray *describe_class(const Describer *describer, const SmClass *class)
{
    GArray *operations = g_array_new(false, false, sizeof(SmAlikeOperation));
    g_array_set_clear_func(operations, clear_operation);
    for (size_t i = 0; i < class->method_count; i++)
        if (is_operation(&class->methods[i])) {
            const SmAlikeOperation operation = describe_method(describer, &class->methods[i]);
            g_array_append_val(operations, operation);
        }
    return operations;
}

GPtrArray *sm_alike_describe(const SmSystem *system, SmLexicon *lexicon)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    const Describer describer = {system, lexicon, texts, callers, callees};
    for (size_t i = 0; i < system->classes->len; i++) {
        const SmClass *class = system->classes->pdata[i];
        for (size_t m = 0; m < class->method_count; m++)
            count_calls(&describer, &class->methods[m]);
    }
    GPtrArray *classes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < system->classes->len; i++)
        g_ptr_array_add(classes, describe_class(&describer, system->classes->pdata[i]));
    return classes;
}

char *sm_alike_operation_title(const SmAlikeOperation *operation)
{
    const SmMethod *method = operation->method;
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s.%s(", method->owner->name, method->name);
    const char *separator = "";
    for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type);
         separator = ", ") {
        g_autofree char *name = sm_type_name(type);
        g_string_append_printf(title, "%s%s", separator, sm_class_simple_name(name));
    }
    return g_string_free(g_string_append_c(title, ')'), false);
}
