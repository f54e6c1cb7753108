#include "record/reflect.h"
#include "base/numeric.h"

struct SmJavaTypes {
    SmJvm *jvm;
    GHashTable *known; /* name to SmJavaType, or to NULL if it cannot be loaded */
};

static void member_free(void *data)
{
    SmJavaMember *member = data;
    g_strfreev(member->fields);
    g_free(member->word);
    g_free(member);
}

static void type_free(void *data)
{
    SmJavaType *type = data;
    if (!type)
        return;
    g_ptr_array_unref(type->members);
    g_strfreev(type->fields);
    g_free(type);
}

SmJavaTypes *sm_java_types_new(SmJvm *jvm)
{
    SmJavaTypes *types = g_new(SmJavaTypes, 1);
    *types = (SmJavaTypes){jvm, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, type_free)};
    return types;
}

void sm_java_types_free(SmJavaTypes *types)
{
    if (types)
        g_hash_table_unref(types->known);
    g_free(types);
}

/* From "KIND NAME DECLARER RESULT PARAMETER...". */
static void add_member(SmJavaType *type, const char *text)
{
    static const char *const kinds[] = {"constructor", "static", "method", "bridge", "constant"};
    g_auto(GStrv) fields = g_strsplit(text, " ", 0);
    const size_t count = g_strv_length(fields);
    if (count < 4)
        return;
    SmJavaMember member = {.name = fields[1],
                           .declarer = fields[2],
                           .result = fields[3],
                           .parameters = (const char *const *)fields + 4,
                           .arity = count - 4};
    while (member.kind < SM_JAVA_CONSTANT && strcmp(fields[0], kinds[member.kind]) != 0)
        member.kind++;
    g_autofree char *parameters = g_strjoinv(",", fields + 4);
    member.word = member.kind == SM_JAVA_CONSTANT
                      ? g_strdup_printf("%s#%s", type->name, member.name)
                      : g_strdup_printf("%s#%s(%s)", type->name, member.name, parameters);
    member.fields = g_steal_pointer(&fields);
    g_ptr_array_add(type->members, g_memdup2(&member, sizeof member));
}

/* Reflection lists members in no fixed order, and a seed must always give the same calls. */
static int compare_members(const void *first, const void *second)
{
    const SmJavaMember *a = *(SmJavaMember *const *)first, *b = *(SmJavaMember *const *)second;
    const int orders[] = {strcmp(a->name, b->name), SM_COMPARE(a->arity, b->arity),
                          strcmp(a->word, b->word), SM_COMPARE(a->kind, b->kind)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(a->result, b->result);
}

static SmJavaType *parse_type(const char *reply)
{
    g_auto(GStrv) records = g_strsplit(reply, "\t", 0);
    g_auto(GStrv) fields = g_strsplit(*records ? *records : "", " ", 0);
    if (*reply == '!' || g_strv_length(fields) < 3)
        return NULL;
    SmJavaType *type = g_new(SmJavaType, 1);
    *type = (SmJavaType){.name = fields[2],
                         .simple_name = *fields[1] ? fields[1] : fields[2],
                         .is_interface = g_str_equal(fields[0], "interface"),
                         .supertypes = (const char *const *)fields + 2,
                         .members = g_ptr_array_new_with_free_func(member_free)};
    type->fields = g_steal_pointer(&fields);
    for (char **record = records + 1; *record; record++)
        add_member(type, *record);
    g_ptr_array_sort(type->members, compare_members);
    return type;
}

static SmJavaType *describe(SmJvm *jvm, const char *name, GError **error)
{
    g_autofree char *request = g_strconcat("describe\t", name, NULL);
    g_strdelimit(request + strlen("describe\t"), "\t\r\n", '?');
    for (;;) {
        const char *reply = sm_jvm_ask(jvm, request, error);
        SmJavaType *type = reply ? parse_type(reply) : NULL;
        if (type || !reply)
            return type;
        if (!g_str_has_prefix(reply, "!java.lang.ClassNotFoundException")) {
            sm_fail(error, SM_ERROR_INPUT, "cannot load %s: %s%s", name,
                    *reply ? reply + 1 : "the JVM ended",
                    strstr(reply, "NoClassDefFound") ? "; is the class path complete?" : "");
            return NULL;
        }
        char *dot = strrchr(request, '.');
        if (!dot)
            break;
        *dot = '$';
    }
    sm_fail(error, SM_ERROR_USAGE,
            "there is no class %s; give its full name, such as java.util.Scanner, and its jar or "
            "folder with --classpath",
            name);
    return NULL;
}

const SmJavaType *sm_java_type(SmJavaTypes *types, const char *name, GError **error)
{
    void *type = NULL;
    const bool asked = g_hash_table_lookup_extended(types->known, name, NULL, &type);
    if (!asked || (!type && error)) {
        type = describe(types->jvm, name, error);
        g_hash_table_insert(types->known, g_strdup(name), type);
    }
    return type;
}

bool sm_java_is_a(SmJavaTypes *types, const char *name, const char *supertype)
{
    if (g_str_equal(name, supertype))
        return true;
    const SmJavaType *type = sm_java_type(types, name, NULL);
    return type && g_strv_contains(type->supertypes, supertype);
}

bool sm_java_makes(SmJavaTypes *types, const SmJavaMember *member, const SmJavaType *type)
{
    return member->kind != SM_JAVA_METHOD && member->kind != SM_JAVA_BRIDGE &&
           sm_java_is_a(types, member->result, type->name);
}

bool sm_java_type_matches(const char *name, const char *written)
{
    g_autoptr(GString) wanted = g_string_new(written);
    g_string_replace(wanted, "...", "[]", 0);
    g_strdelimit(g_string_prepend_c(wanted, '.')->str, "$", '.');
    g_autofree char *dotted = g_strdelimit(g_strconcat(".", name, NULL), "$", '.');
    return g_str_has_suffix(dotted, wanted->str);
}

char *sm_java_signature(const SmJavaMember *member)
{
    GString *text = g_string_new(member->name);
    g_string_append_c(text, '(');
    for (size_t i = 0; i < member->arity; i++) {
        const char *dot = strrchr(member->parameters[i], '.');
        g_string_append_printf(text, "%s%s", i ? "," : "", dot ? dot + 1 : member->parameters[i]);
    }
    return g_string_free(g_string_append_c(text, ')'), false);
}

char **sm_java_split(const char *text, char separator)
{
    g_autoptr(GStrvBuilder) pieces = g_strv_builder_new();
    int depth = 0;
    bool quoted = false;
    for (const char *start = text, *at = text;; at++) {
        quoted ^= *at == '"';
        depth += quoted ? 0 : (*at == '(') - (*at == ')');
        if (*at && (*at != separator || quoted || depth))
            continue;
        g_autofree char *piece = g_strstrip(g_strndup(start, (size_t)(at - start)));
        if (*piece)
            g_strv_builder_add(pieces, piece);
        if (!*at)
            return g_strv_builder_end(pieces);
        start = at + 1;
    }
}

char *sm_java_split_call(const char *text, char ***arguments)
{
    char *name = g_strdup(text), *open = strchr(name, '(');
    *arguments = NULL;
    if (open && g_str_has_suffix(name, ")")) {
        name[strlen(name) - 1] = '\0';
        *open = '\0';
        *arguments = sm_java_split(open + 1, ',');
    }
    return g_strstrip(name);
}
