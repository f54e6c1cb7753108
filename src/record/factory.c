#include "record/factory.h"

enum { MAX_MAKERS = 200 };

static void maker_clear(void *maker)
{
    g_free(((SmMaker *)maker)->template);
}

static GArray *makers_new(void)
{
    GArray *makers = g_array_new(false, false, sizeof(SmMaker));
    g_array_set_clear_func(makers, maker_clear);
    return makers;
}

static void add_maker(GArray *makers, char *template, const SmJavaMember *member)
{
    g_array_append_vals(makers, &(SmMaker){template, member}, 1);
}

/* One that needs an instance adds no way to get a first one. One that works in the background
 * gives an object that changes by itself, and so traces that no seed repeats. */
static bool gives_fresh_instance(const SmJavaMember *member, const SmJavaType *type)
{
    g_autofree char *array = g_strconcat(type->name, "[]", NULL);
    return member->kind != SM_JAVA_CONSTANT && !g_str_has_suffix(member->name, "Async") &&
           !g_strv_contains(member->parameters, type->name) &&
           !g_strv_contains(member->parameters, array);
}

static void add_own_makers(GArray *makers, SmJavaTypes *types, const SmJavaType *type)
{
    for (size_t i = 0; i < type->members->len; i++) {
        const SmJavaMember *member = type->members->pdata[i];
        if (gives_fresh_instance(member, type) && sm_java_makes(types, member, type))
            add_maker(makers, sm_values_template(member, NULL, true), member);
    }
}

static bool has_constructor(const SmJavaType *type)
{
    for (size_t i = 0; i < type->members->len; i++)
        if (((const SmJavaMember *)type->members->pdata[i])->kind == SM_JAVA_CONSTRUCTOR)
            return true;
    return false;
}

static GArray *default_makers(SmJavaTypes *types, const SmValues *values, const SmJavaType *type,
                              GError **error)
{
    g_autoptr(GArray) makers = makers_new();
    /* The factories of a type such as List or InputStream give only special cases. */
    const bool pooled = sm_values_has_pool(values, type->name);
    if (!type->is_interface || !pooled)
        add_own_makers(makers, types, type);
    if (pooled && !has_constructor(type))
        add_maker(makers, g_strdup_printf("{%s}", type->name), NULL);
    if (makers->len)
        return g_steal_pointer(&makers);
    sm_fail(error, SM_ERROR_USAGE,
            "%s has no public constructor or static factory; say how to get one with --factory, "
            "as in --factory java.util.regex.Pattern.matcher",
            type->name);
    return NULL;
}

/* The expression for a literal passed as this type, or NULL if it is none or does not fit. */
static char *literal_as(SmJavaTypes *types, const char *text, const char *type)
{
    static const struct {
        const char *type, *pattern;
        char letter;
    } primitives[] = {
        {"boolean", "^(true|false)$", 'Z'},
        {"int", "^-?\\d+$", 'I'},
        {"java.lang.Object", "^-?\\d+$", 'I'},
        {"long", "^-?\\d+L?$", 'J'},
        {"double", "^-?\\d+(\\.\\d+)?$", 'D'},
        {"float", "^-?\\d+(\\.\\d+)?f?$", 'F'},
        {"short", "^-?\\d+$", 'S'},
        {"byte", "^-?\\d+$", 'B'},
    };
    if (g_regex_match_simple("^\"([^\\\\]|\\\\.)*\"$", text, G_REGEX_RAW, 0)) {
        g_autofree char *quoted = g_strndup(text + 1, strlen(text) - 2);
        g_autofree char *string = g_strcompress(quoted);
        return sm_java_is_a(types, "java.lang.String", type) ? sm_values_string(string) : NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(primitives); i++)
        if (g_str_equal(type, primitives[i].type) &&
            g_regex_match_simple(primitives[i].pattern, text, G_REGEX_RAW, 0))
            return g_strdup_printf("=%c%.*s", primitives[i].letter,
                                   (int)strlen(text) - g_str_has_suffix(text, "L"), text);
    return NULL;
}

/* NULL if the arguments as written do not suit the member. */
static char *call_template(SmJavaTypes *types, const SmJavaMember *member, const char *receiver,
                           char **arguments)
{
    if (!arguments)
        return sm_values_template(member, receiver, true);
    if (g_strv_length(arguments) != member->arity)
        return NULL;
    g_autoptr(GString) template = g_string_new(member->word);
    if (receiver)
        g_string_append_printf(template, " %s", receiver);
    for (size_t i = 0; i < member->arity; i++) {
        g_autofree char *literal = literal_as(types, arguments[i], member->parameters[i]);
        if (literal)
            g_string_append_printf(template, " %s", literal);
        else if (sm_java_type_matches(member->parameters[i], arguments[i]))
            sm_values_append_gap(template, member, i, true);
        else
            return NULL;
    }
    return g_strdup(template->str);
}

/* Adds each way to make the call, on what receiver gives or, if that is NULL, on the type. */
static void add_calls(GArray *makers, SmJavaTypes *types, const SmJavaType *type,
                      const char *receiver, const char *call)
{
    g_auto(GStrv) arguments = NULL;
    g_autofree char *name = sm_java_split_call(call, &arguments);
    g_autofree char *any = g_strdup_printf("{%s}", type->name);
    for (size_t i = 0; i < type->members->len && makers->len < MAX_MAKERS; i++) {
        const SmJavaMember *member = type->members->pdata[i];
        const bool bound = member->kind == SM_JAVA_METHOD;
        if (!g_str_equal(member->name, name) || member->kind == SM_JAVA_BRIDGE ||
            (receiver && !bound))
            continue;
        char *template =
            call_template(types, member, bound && !receiver ? any : receiver, arguments);
        if (template)
            add_maker(makers, template, member);
    }
}

static GArray *extend_chain(SmJavaTypes *types, const GArray *chains, const char *call)
{
    GArray *longer = makers_new();
    for (size_t i = 0; i < chains->len; i++) {
        const SmMaker *chain = &g_array_index(chains, SmMaker, i);
        const SmJavaType *type = sm_java_type(types, chain->member->result, NULL);
        if (type)
            add_calls(longer, types, type, chain->template, call);
    }
    return longer;
}

/* The links of the chain, in which "new a.B(int)" and "a.B::new(int)" both read a, B, new(int). */
static char **split_chain(const char *factory)
{
    g_autoptr(GRegex) construction =
        g_regex_new("^\\s*new\\s+([^(<]+)(<[^(]*>)?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) reference = g_regex_new("^([^(]*)(::|#)", G_REGEX_RAW, 0, NULL);
    g_autofree char *half = g_regex_replace(construction, factory, -1, 0, "\\1.new", 0, NULL);
    g_autofree char *dotted = g_regex_replace(reference, half, -1, 0, "\\1.", 0, NULL);
    return sm_java_split(dotted, '.');
}

/* Finds the longest run of leading links that names a class, and says how many they are. */
static const SmJavaType *chain_start(SmJavaTypes *types, const SmJavaType *recorded, char **links,
                                     size_t *used)
{
    const SmJavaType *start = recorded;
    g_autoptr(GString) name = g_string_new(NULL);
    *used = 0;
    for (size_t i = 0; links[i] && !strchr(links[i], '('); i++) {
        g_string_append_printf(name, "%s%s", i ? "." : "", links[i]);
        const SmJavaType *named = g_str_equal(name->str, recorded->simple_name)
                                      ? recorded
                                      : sm_java_type(types, name->str, NULL);
        if (named) {
            start = named;
            *used = i + 1;
        }
    }
    return start;
}

/* A generic method is declared to give a supertype, so that is given the benefit of the doubt. */
static void keep_those_giving(GArray *makers, SmJavaTypes *types, const SmJavaType *type)
{
    for (guint i = makers->len; i-- > 0;) {
        const char *result = g_array_index(makers, SmMaker, i).member->result;
        if (!sm_java_is_a(types, result, type->name) && !sm_java_is_a(types, type->name, result) &&
            !g_str_equal(result, "java.lang.Object"))
            g_array_remove_index(makers, i);
    }
}

static GArray *named_makers(SmJavaTypes *types, const SmJavaType *type, const char *factory,
                            GError **error)
{
    g_auto(GStrv) links = split_chain(factory);
    size_t at;
    const SmJavaType *start = chain_start(types, type, links, &at);
    g_autoptr(GArray) makers = makers_new();
    const char *call = links[at] ? links[at++] : "new";
    add_calls(makers, types, start, NULL, call);
    while (makers->len && links[at]) {
        g_autoptr(GArray) shorter = makers;
        makers = extend_chain(types, shorter, call = links[at++]);
    }
    if (!makers->len) {
        sm_fail(error, SM_ERROR_USAGE,
                "--factory %s: no public method, constructor or class matches %s", factory, call);
        return NULL;
    }
    keep_those_giving(makers, types, type);
    if (makers->len)
        return g_steal_pointer(&makers);
    sm_fail(error, SM_ERROR_USAGE, "--factory %s does not give a %s", factory, type->name);
    return NULL;
}

GArray *sm_makers_find(SmJavaTypes *types, const SmValues *values, const SmJavaType *type,
                       const char *factory, GError **error)
{
    return factory ? named_makers(types, type, factory, error)
                   : default_makers(types, values, type, error);
}
