#include "record/values.h"
#include "record/recipes.h"
#include "record/subclass.h"

#define RARE_SHARE 0.06
#define BOLD_RARE_SHARE 0.5
#define NULL_SHARE 0.2
#define OWN_STRING_SHARE 0.2
#define REUSE_SHARE 0.6        /* of objects: what acquire() gave, release() should get */
#define POOLED_REUSE_SHARE 0.2 /* of the types that have a pool, such as the long of a stamp */
enum { MAX_DEPTH = 3 };        /* of objects built from objects */

typedef struct {
    char **usual, **rare;
    bool built; /* from the type's own members, for want of a recipe */
} Pool;

struct SmValues {
    SmJavaTypes *types;
    SmClassPath *bytecode;
    gsl_rng *random;
    GHashTable *pools; /* type name to Pool */
};

static void pool_free(void *data)
{
    Pool *pool = data;
    g_strfreev(pool->usual);
    g_strfreev(pool->rare);
    g_free(pool);
}

static const Pool *add_pool(SmValues *values, const char *type, Pool pool)
{
    Pool *copy = g_memdup2(&pool, sizeof pool);
    g_hash_table_insert(values->pools, g_strdup(type), copy);
    return copy;
}

SmValues *sm_values_new(SmJavaTypes *types, SmClassPath *bytecode, gsl_rng *random)
{
    SmValues *values = g_new(SmValues, 1);
    *values = (SmValues){types, bytecode, random,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, pool_free)};
    for (const SmRecipe *recipe = sm_recipes; recipe->types; recipe++) {
        g_auto(GStrv) names = g_strsplit(recipe->types, " ", 0);
        for (char **name = names; *name; name++)
            add_pool(values, *name,
                     (Pool){.usual = g_strsplit(recipe->usual, "|", 0),
                            .rare = recipe->rare ? g_strsplit(recipe->rare, "|", 0) : NULL});
    }
    return values;
}

void sm_values_free(SmValues *values)
{
    if (values)
        g_hash_table_unref(values->pools);
    g_free(values);
}

bool sm_values_has_pool(const SmValues *values, const char *type)
{
    const Pool *pool = g_hash_table_lookup(values->pools, type);
    return pool && !pool->built;
}

void sm_values_append_gap(GString *template, const SmJavaMember *member, size_t parameter,
                          bool making)
{
    const char *const *type = member->parameters + parameter;
    const char *gap = *type;
    if (making &&
        (g_str_equal(gap, "java.lang.String") || g_str_equal(gap, "java.lang.CharSequence")))
        gap = "TEXT";
    else if (making && g_str_equal(gap, "byte[]"))
        gap = "DATA";
    else if (parameter >= 2 && g_str_equal(gap, "int") && g_str_equal(type[-1], "int") &&
             (g_str_has_suffix(type[-2], "[]") || g_str_equal(type[-2], "java.lang.String")))
        gap = "LENGTH"; /* as in read(buffer, offset, length) */
    g_string_append_printf(template, " {%s}", gap);
}

char *sm_values_template(const SmJavaMember *member, const char *receiver, bool making)
{
    GString *template = g_string_new(member->word);
    if (receiver)
        g_string_append_printf(template, " %s", receiver);
    for (size_t i = 0; i < member->arity; i++)
        sm_values_append_gap(template, member, i, making);
    return g_string_free(template, false);
}

char *sm_values_string(const char *text)
{
    g_autofree char *encoded = g_uri_escape_string(text, NULL, false);
    return g_strconcat("\"", encoded, NULL);
}

static Pool array_pool(const char *type)
{
    g_autofree char *element = g_strndup(type, strlen(type) - strlen("[]"));
    g_autofree char *usual = g_strdup_printf("[%s 1 {%s}|[%s 3 {%s} {%s} {%s}", element, element,
                                             element, element, element, element);
    g_autofree char *empty = g_strdup_printf("[%s 0", element);
    /* An empty array of objects is how a caller leaves out variable arguments. */
    return (Pool){g_strsplit(usual, "|", 0), strchr(type, '.') ? g_strsplit(empty, "|", 0) : NULL,
                  true};
}

static Pool object_pool(SmValues *values, const char *name)
{
    g_autoptr(GStrvBuilder) usual = g_strv_builder_new();
    const SmJavaType *type = sm_java_type(values->types, name, NULL);
    size_t count = 0;
    for (size_t i = 0; type && i < type->members->len; i++) {
        const SmJavaMember *member = type->members->pdata[i];
        if (!sm_java_makes(values->types, member, type) || g_str_equal(member->name, "valueOf") ||
            g_strv_contains(member->parameters, name))
            continue;
        g_autofree char *template = sm_values_template(member, NULL, false);
        g_strv_builder_add(usual, template);
        count++;
    }
    g_autofree char *stub = type && type->is_interface
                                ? g_strdup_printf("~%s {ANSWER}", name)
                                : sm_subclass_expression(values->bytecode, name);
    if (stub || !count)
        g_strv_builder_add(usual, stub ? stub : "=N");
    return (Pool){g_strv_builder_end(usual), NULL, true};
}

static const Pool *pool_of(SmValues *values, const char *type)
{
    const Pool *pool = g_hash_table_lookup(values->pools, type);
    if (pool)
        return pool;
    return add_pool(values, type,
                    g_str_has_suffix(type, "[]") ? array_pool(type) : object_pool(values, type));
}

static bool chance(SmValues *values, double share)
{
    return gsl_rng_uniform(values->random) < share;
}

/* Object, int and the like are left to their pools: any value would fit, and few would collide. */
static bool append_earlier(SmValues *values, const char *type, const Pool *pool,
                           const GArray *earlier, GString *expression)
{
    const bool any_fits = g_str_equal(type, "java.lang.Object") || g_str_equal(type, "int") ||
                          g_str_equal(type, "boolean");
    if (any_fits || !chance(values, pool->built ? REUSE_SHARE : POOLED_REUSE_SHARE))
        return false;
    const SmEarlierValue *chosen = NULL;
    size_t fitting = 0;
    for (size_t i = 0; i < earlier->len; i++) {
        const SmEarlierValue *value = &g_array_index(earlier, SmEarlierValue, i);
        const bool fits = pool->built ? sm_java_is_a(values->types, value->type, type)
                                      : value->place == 0 && g_str_equal(value->type, type);
        if (fits && gsl_rng_uniform_int(values->random, ++fitting) == 0)
            chosen = value;
    }
    if (chosen)
        g_string_append_printf(expression, "@%zu.%zu", chosen->step, chosen->place);
    return chosen != NULL;
}

static bool append_own_string(SmValues *values, const char *type, const GPtrArray *strings,
                              GString *expression)
{
    if (!strings->len || !(g_str_equal(type, "java.lang.String") || g_str_equal(type, "TEXT")) ||
        !chance(values, OWN_STRING_SHARE))
        return false;
    g_string_append(expression, strings->pdata[gsl_rng_uniform_int(values->random, strings->len)]);
    return true;
}

/* A null element or name would come back later as a result, and read as "there is none". */
static bool may_be_null(const char *type)
{
    return strchr(type, '.') && !g_str_has_prefix(type, "java.lang.");
}

static void fill(SmValues *values, const char *template, SmDraw draw, size_t depth,
                 GString *expression);

static void append_value(SmValues *values, const char *type, SmDraw draw, size_t depth,
                         GString *expression)
{
    const Pool *pool = pool_of(values, type);
    if ((draw.earlier && append_earlier(values, type, pool, draw.earlier, expression)) ||
        (draw.strings && append_own_string(values, type, draw.strings, expression)))
        return;
    if ((pool->built && depth == MAX_DEPTH) ||
        (draw.with_nulls && may_be_null(type) && chance(values, NULL_SHARE))) {
        g_string_append(expression, "=N");
        return;
    }
    const bool rare = pool->rare && chance(values, draw.boldly ? BOLD_RARE_SHARE : RARE_SHARE);
    char **templates = rare ? pool->rare : pool->usual;
    fill(values, templates[gsl_rng_uniform_int(values->random, g_strv_length(templates))],
         (SmDraw){.boldly = draw.boldly}, depth + pool->built, expression);
}

static void fill(SmValues *values, const char *template, SmDraw draw, size_t depth,
                 GString *expression)
{
    for (const char *open; (open = strchr(template, '{'));) {
        const size_t length = strcspn(open + 1, "}");
        g_autofree char *type = g_strndup(open + 1, length);
        g_string_append_len(expression, template, open - template);
        append_value(values, type, draw, depth, expression);
        template = open + 1 + length + (open[1 + length] != '\0');
    }
    g_string_append(expression, template);
}

void sm_values_fill(SmValues *values, const char *template, SmDraw draw, GString *expression)
{
    fill(values, template, draw, 0, expression);
}
