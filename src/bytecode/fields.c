#include "bytecode/fields.h"

typedef struct {
    SmClassPath *path;
    const SmClass *class;
    GHashTable *seen;  /* methods */
    GPtrArray *queued; /* the same, in order */
} Search;

void sm_field_use_clear(SmFieldUse *use)
{
    g_clear_pointer(&use->reads, g_ptr_array_unref);
    g_clear_pointer(&use->writes, g_ptr_array_unref);
}

static const SmClass *class_named(const GPtrArray *classes, const char *name)
{
    for (size_t i = 0; i < classes->len; i++)
        if (g_str_equal(((const SmClass *)classes->pdata[i])->name, name))
            return classes->pdata[i];
    return NULL;
}

static void note_field(const Search *search, const SmInstruction *instruction, SmFieldUse *use)
{
    const SmReference *named = instruction->reference;
    const SmClass *owner =
        class_named(sm_class_path_lineage(search->path, search->class), named->owner);
    const SmField *field = owner ? sm_class_path_field(search->path, owner, named->name) : NULL;
    const bool reads =
        instruction->kind == SM_OP_GET_FIELD || instruction->kind == SM_OP_GET_STATIC;
    GPtrArray *fields = reads ? use->reads : use->writes;
    if (field && !g_ptr_array_find(fields, field, NULL))
        g_ptr_array_add(fields, (void *)field);
}

static void enqueue(Search *search, const SmMethod *method)
{
    if (method && g_hash_table_add(search->seen, (void *)method))
        g_ptr_array_add(search->queued, (void *)method);
}

static void follow_call(Search *search, const SmMethod *caller, const SmInstruction *instruction)
{
    const SmReference *named = sm_instruction_callee(instruction);
    if (!named)
        return;
    /* A virtual call that names a supertype is on some other object: compilers name the caller's
     * own class for calls on this. */
    const bool is_virtual = instruction->kind == SM_OP_CALL_VIRTUAL;
    const SmClass *owner =
        g_str_equal(named->owner, caller->owner->name) ? caller->owner
        : is_virtual
            ? NULL
            : class_named(sm_class_path_ancestry(search->path, search->class), named->owner);
    const SmMethod *callee =
        owner ? sm_class_path_method(search->path, owner, named->name, named->descriptor) : NULL;
    if (callee && is_virtual && owner != search->class && !(callee->access & SM_ACCESS_PRIVATE))
        callee = sm_class_path_method(search->path, search->class, named->name, named->descriptor);
    enqueue(search, callee);
}

SmFieldUse sm_field_use(SmClassPath *path, const SmClass *class, const SmMethod *method)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queued = g_ptr_array_new();
    Search search = {path, class, seen, queued};
    SmFieldUse use = {g_ptr_array_new(), g_ptr_array_new()};
    enqueue(&search, method);
    for (size_t next = 0; next < queued->len; next++) {
        const SmMethod *caller = queued->pdata[next];
        for (size_t i = 0; i < caller->instruction_count; i++)
            if (sm_instruction_uses_field(&caller->instructions[i]))
                note_field(&search, &caller->instructions[i], &use);
            else
                follow_call(&search, caller, &caller->instructions[i]);
    }
    return use;
}
