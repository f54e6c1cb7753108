#include "record/inspect.h"
#include "bytecode/descriptor.h"
#include "bytecode/effects.h"

enum { MAX_STRING_BYTES = 24, MAX_STRINGS = 16, SAMPLED_INSTANCES = 20 };

static bool implements(const SmMethod *method, const SmJavaMember *member)
{
    const char *name = member->kind == SM_JAVA_CONSTRUCTOR ? "<init>" : member->name;
    if (!g_str_equal(method->name, name) || method->parameter_count != member->arity)
        return false;
    SmType type = {0};
    for (size_t i = 0; sm_descriptor_next_parameter(method->descriptor, &type); i++) {
        g_autofree char *parameter = sm_type_name(type);
        if (!g_str_equal(parameter, member->parameters[i]))
            return false;
    }
    return true;
}

static const SmMethod *method_of(SmClassPath *path, const SmClass *class,
                                 const SmJavaMember *member)
{
    const GPtrArray *ancestry = class && member ? sm_class_path_ancestry(path, class) : NULL;
    for (size_t a = 0; ancestry && a < ancestry->len; a++) {
        const SmClass *ancestor = ancestry->pdata[a];
        for (size_t m = 0; m < ancestor->method_count; m++)
            if (implements(&ancestor->methods[m], member))
                return &ancestor->methods[m];
    }
    return NULL;
}

/* A string with a space in it is nearly always the message of an exception. */
static void collect_strings(const SmMethod *method, GPtrArray *strings)
{
    for (size_t i = 0; i < method->instruction_count && strings->len < MAX_STRINGS; i++) {
        const SmInstruction *instruction = &method->instructions[i];
        const char *text = instruction->kind == SM_OP_STRING ? instruction->reference->name : "";
        if (*text && strlen(text) <= MAX_STRING_BYTES && !strchr(text, ' '))
            g_ptr_array_add(strings, sm_values_string(text));
    }
}

void sm_inspect_strings(SmSubject *subject)
{
    SmClassPath *path = subject->bytecode;
    const SmClass *class = sm_class_path_find(path, subject->type->name, NULL);
    for (size_t i = 0; i < subject->operations->len; i++) {
        SmOperation *operation = subject->operations->pdata[i];
        const SmMethod *method = method_of(path, class, operation->member);
        if (method)
            collect_strings(method, operation->strings);
    }
}

/* A factory may give any subclass. NULL in the result stands for one that cannot be read. */
static GPtrArray *instance_classes(SmSubject *subject, const GPtrArray *runs)
{
    SmClassPath *path = subject->bytecode;
    GPtrArray *classes = g_ptr_array_new();
    for (size_t i = 0; i < MIN(runs->len, SAMPLED_INSTANCES); i++) {
        g_autoptr(GArray) making = sm_run_prefix(runs->pdata[i], 1);
        const SmMove *move = sm_run_move(making, 0);
        const SmJavaMember *member = move->operation->member;
        const char *name = member && member->kind == SM_JAVA_CONSTRUCTOR ? member->result : NULL;
        if (!name && sm_subject_has_time(subject)) {
            sm_run_perform(subject, making, 0);
            name = sm_succeeded(move->outcome) ? sm_jvm_ask(subject->jvm, "class", NULL) : NULL;
        }
        const SmClass *class = sm_class_path_find(path, name ? name : subject->type->name, NULL);
        if (!g_ptr_array_find(classes, class, NULL))
            g_ptr_array_add(classes, (SmClass *)class);
    }
    return classes;
}

static SmEffect effect_of(SmEffects *effects, SmClassPath *path, const GPtrArray *classes,
                          const SmCall *call)
{
    SmEffect worst = SM_EFFECT_NONE;
    for (size_t i = 0; i < classes->len * call->operations->len; i++) {
        const SmClass *class = classes->pdata[i % classes->len];
        const SmOperation *operation = call->operations->pdata[i / classes->len];
        const SmMethod *method = method_of(path, class, operation->member);
        const SmEffect effect = method ? sm_effects_of(effects, class, method) : SM_EFFECT_UNKNOWN;
        worst = MAX(worst, effect);
    }
    return worst;
}

GHashTable *sm_inspect_observers(SmSubject *subject, const GPtrArray *runs)
{
    SmClassPath *path = subject->bytecode;
    GHashTable *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) classes = instance_classes(subject, runs);
    g_autoptr(SmEffects) effects = sm_effects_new(path);
    for (size_t i = 0; i < subject->calls->len; i++) {
        const SmCall *call = subject->calls->pdata[i];
        const SmEffect effect = effect_of(effects, path, classes, call);
        if (effect != SM_EFFECT_UNKNOWN)
            g_hash_table_insert(known, g_strdup(call->name),
                                GINT_TO_POINTER(effect == SM_EFFECT_NONE));
    }
    g_hash_table_insert(known, g_strdup(subject->making->name), GINT_TO_POINTER(false));
    return known;
}
