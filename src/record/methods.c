#include "record/methods.h"

/* A bridge only forwards to a method with more specific types, unless it is there to make an
 * inherited method public. */
static bool is_callable(const SmJavaType *type, const SmJavaMember *member)
{
    if (member->kind != SM_JAVA_BRIDGE)
        return member->kind == SM_JAVA_METHOD;
    for (size_t i = 0; i < type->members->len; i++) {
        const SmJavaMember *other = type->members->pdata[i];
        if (other->kind == SM_JAVA_METHOD && other->arity == member->arity &&
            g_str_equal(other->name, member->name))
            return false;
    }
    return true;
}

static bool every_object_has(const SmJavaMember *member)
{
    static const char *const overridden[] = {"equals(Object)", "hashCode()", "toString()",
                                             "clone()", NULL};
    g_autofree char *signature = sm_java_signature(member);
    return g_str_equal(member->declarer, "java.lang.Object") ||
           g_strv_contains(overridden, signature);
}

static bool matches(const SmJavaMember *member, const char *written)
{
    g_auto(GStrv) types = NULL;
    g_autofree char *name = sm_java_split_call(written, &types);
    if (!g_str_equal(name, member->name) || (types && g_strv_length(types) != member->arity))
        return false;
    for (size_t i = 0; types && types[i]; i++)
        if (!sm_java_type_matches(member->parameters[i], types[i]))
            return false;
    return true;
}

/* Offers the overloads of that name if there are any, and otherwise every name. */
static bool fail_unknown(const SmJavaType *type, const char *written, GError **error)
{
    g_auto(GStrv) types = NULL;
    g_autofree char *name = sm_java_split_call(written, &types);
    g_autoptr(GString) overloads = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    const char *previous = "";
    for (size_t i = 0; i < type->members->len; i++) {
        const SmJavaMember *member = type->members->pdata[i];
        if (!is_callable(type, member))
            continue;
        g_autofree char *signature = sm_java_signature(member);
        if (g_str_equal(member->name, name))
            g_string_append_printf(overloads, " %s", signature);
        if (!every_object_has(member) && !g_str_equal(member->name, previous))
            g_string_append_printf(names, " %s", previous = member->name);
    }
    return sm_fail(error, SM_ERROR_USAGE, "%s has no public instance method %s; it has%s",
                   type->name, written,
                   overloads->len ? overloads->str
                   : names->len   ? names->str
                                  : " none");
}

static bool mark(const SmJavaType *type, const char *written, bool *chosen, GError **error)
{
    bool found = false;
    for (size_t i = 0; i < type->members->len; i++)
        if (is_callable(type, type->members->pdata[i]) && matches(type->members->pdata[i], written))
            found = chosen[i] = true;
    return found || fail_unknown(type, written, error);
}

GPtrArray *sm_methods_select(const SmJavaType *type, const char *const *wanted, GError **error)
{
    g_autofree bool *chosen = g_new0(bool, type->members->len + 1);
    for (const char *const *list = wanted; list && *list; list++) {
        g_auto(GStrv) items = sm_java_split(*list, ',');
        for (char **item = items; *item; item++)
            if (!mark(type, *item, chosen, error))
                return NULL;
    }
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    const char *previous = "";
    for (size_t i = 0; i < type->members->len; i++) {
        SmJavaMember *member = type->members->pdata[i];
        const bool taken =
            wanted ? chosen[i] : is_callable(type, member) && !every_object_has(member);
        if (taken && !g_str_equal(member->word, previous)) {
            g_ptr_array_add(methods, member);
            previous = member->word;
        }
    }
    if (methods->len)
        return g_steal_pointer(&methods);
    sm_fail(error, SM_ERROR_USAGE, "%s has no public instance methods to call", type->name);
    return NULL;
}
