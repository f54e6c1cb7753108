#include "alike/traits.h"

typedef enum {
    TRAIT_KIND,
    TRAIT_SUPERTYPE,
    TRAIT_INHERITED,
    TRAIT_WORD,
    TRAIT_FIELD,
    TRAIT_METHOD,
    TRAIT_SIGNATURE,
    TRAIT_PARAMETER,
    TRAIT_MEMBER_USED,
    TRAIT_CLASS_USED,
    TRAIT_RUN
} TraitKind;

typedef struct {
    const SmSystem *system;
    SmLexicon *lexicon;
    GHashTable *legacies; /* for each supertype, the traits that it passes on */
    GArray *traits;
} Collector;

static void add(const Collector *collector, TraitKind kind, uint64_t first, uint64_t second)
{
    const uint32_t trait = (uint32_t)sm_mix(sm_mix(sm_mix(0, kind), first), second);
    g_array_append_val(collector->traits, trait);
}

static void add_words(const Collector *collector, const char *identifier)
{
    const SmName *name = sm_lexicon_add(collector->lexicon, identifier);
    for (size_t i = 0; i < sm_name_length(name); i++)
        add(collector, TRAIT_WORD, g_str_hash(sm_name_stem(name, i)), 0);
}

static uint32_t hash_of_type(const Collector *collector, SmType type)
{
    return sm_anonymous_type(collector->system, type).hash;
}

/* 0 for the system's own classes, and for arrays, whose names may hold one. */
static uint32_t hash_of_class(const Collector *collector, const char *name)
{
    const bool is_foreign =
        name && *name != '[' && sm_system_index(collector->system, name) == SM_FOREIGN_CLASS;
    return is_foreign ? g_str_hash(name) : 0;
}

static void add_code(const Collector *collector, const SmMethod *method)
{
    const uint32_t name = g_str_hash(method->name);
    uint32_t run = 0;
    for (size_t i = 0; i < method->instruction_count; i++) {
        const SmInstruction *instruction = &method->instructions[i];
        const SmReference *used = instruction->reference;
        run = run << 8 | instruction->opcode;
        add(collector, TRAIT_RUN, run & 0xffffff, 0);
        if (!used || !used->owner)
            continue;
        add(collector, TRAIT_CLASS_USED, hash_of_class(collector, used->owner), 0);
        if (used->name && !strchr(used->name, '$')) /* compilers put class names in those */
            add(collector, TRAIT_MEMBER_USED, g_str_hash(used->name), name);
    }
}

static void add_signature(const Collector *collector, const SmMethod *method)
{
    uint64_t signature = hash_of_type(collector, sm_descriptor_type(method->descriptor));
    for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type);)
        signature = sm_mix(signature, hash_of_type(collector, type));
    add(collector, TRAIT_SIGNATURE, 0, signature);
    add(collector, TRAIT_METHOD, g_str_hash(method->name), 0);
    add(collector, TRAIT_SIGNATURE, g_str_hash(method->name), signature);
}

static void add_method(const Collector *collector, const SmMethod *method)
{
    add_signature(collector, method);
    add_words(collector, method->name);
    for (size_t i = 0; i < method->parameter_count; i++)
        if (method->parameter_names[i])
            add(collector, TRAIT_PARAMETER, g_str_hash(method->parameter_names[i]), 0);
    add_code(collector, method);
}

static void add_field(const Collector *collector, const SmField *field)
{
    add(collector, TRAIT_FIELD, g_str_hash(field->name), 0);
    add(collector, TRAIT_FIELD, 0, hash_of_type(collector, sm_descriptor_type(field->descriptor)));
    add_words(collector, field->name);
}

/* What a class inherits is part of what it offers, wherever a system chose to declare it. */
static void add_legacy(const Collector *collector, const SmClass *supertype)
{
    const uint32_t name = hash_of_class(collector, supertype->name);
    add(collector, TRAIT_SUPERTYPE, name, 0);
    for (size_t i = 0; supertype->super && i < supertype->method_count; i++) {
        const SmMethod *method = &supertype->methods[i];
        if (!(method->access & (SM_ACCESS_SYNTHETIC | SM_ACCESS_PRIVATE | SM_ACCESS_STATIC)))
            add_signature(collector, method);
        if (!name && !(method->access & SM_ACCESS_SYNTHETIC))
            add(collector, TRAIT_INHERITED, g_str_hash(method->name), 0);
    }
}

static GArray *new_traits(void)
{
    return g_array_new(false, false, sizeof(uint32_t));
}

static void add_supertype(const Collector *collector, const SmClass *supertype)
{
    Collector legacy = *collector;
    legacy.traits = g_hash_table_lookup(collector->legacies, supertype);
    if (!legacy.traits) {
        legacy.traits = new_traits();
        add_legacy(&legacy, supertype);
        g_hash_table_insert(collector->legacies, (void *)supertype, legacy.traits);
    }
    g_array_append_vals(collector->traits, legacy.traits->data, legacy.traits->len);
}

static void add_class(const Collector *collector, const SmClass *class)
{
    add(collector, TRAIT_KIND, class->access & (SM_ACCESS_INTERFACE | SM_ACCESS_ABSTRACT), 0);
    add(collector, TRAIT_KIND, class->access & SM_ACCESS_PUBLIC, 1);
    const GPtrArray *ancestry = sm_class_path_ancestry(collector->system->path, class);
    for (size_t i = 1; i < ancestry->len; i++)
        add_supertype(collector, ancestry->pdata[i]);
    for (size_t i = 0; i < class->field_count; i++)
        if (!(class->fields[i].access & SM_ACCESS_SYNTHETIC))
            add_field(collector, &class->fields[i]);
    for (size_t i = 0; i < class->method_count; i++)
        if (!(class->methods[i].access & SM_ACCESS_SYNTHETIC))
            add_method(collector, &class->methods[i]);
}

void sm_traits_collect(const SmSystem *system, SmLexicon *lexicon, SmLikeness *likeness)
{
    g_autoptr(GHashTable) legacies =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) traits = new_traits();
    const Collector collector = {system, lexicon, legacies, traits};
    for (size_t i = 0; i < system->classes->len; i++) {
        const SmClass *class = system->classes->pdata[i];
        if (!(class->access & SM_ACCESS_SYNTHETIC))
            add_class(&collector, class);
        sm_likeness_add(likeness, traits);
        g_array_set_size(traits, 0);
    }
}
