#include "bytecode/effects.h"
#include "bytecode/fields.h"
#include "bytecode/fixtures.h"

static SmClassPath *fixture_path(void)
{
    SmClassPath *path = sm_class_path_new();
    g_autofree char *home = sm_java_home();
    cr_assert(sm_class_path_add(path, FIXTURE_JAR, NULL));
    cr_assert(home && sm_class_path_add_jdk(path, home));
    return path;
}

Test(bytecode_effects, each_method_does_what_its_name_says)
{
    static const char *const prefixes[] = {"same", "unknown", "changes"};
    g_autoptr(SmClassPath) path = fixture_path();
    g_autoptr(SmEffects) effects = sm_effects_new(path);
    const SmClass *shelf = sm_class_path_find(path, "fixtures.Shelf", NULL);
    size_t checked = 0;
    for (size_t i = 0; i < shelf->method_count; i++) {
        const SmMethod *method = &shelf->methods[i];
        if (!(method->access & SM_ACCESS_PUBLIC) || method->name[0] == '<')
            continue;
        const char *found = prefixes[sm_effects_of(effects, shelf, method)];
        cr_expect(g_str_has_prefix(method->name, found), "%s: %s", method->name, found);
        checked++;
    }
    cr_assert_eq(checked, 30);
}

static void assert_fields(const GPtrArray *fields, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < fields->len; i++)
        g_string_append_printf(names, "%s ", ((const SmField *)fields->pdata[i])->name);
    cr_assert_str_eq(g_strchomp(names->str), expected);
}

Test(bytecode_fields, follow_calls_in_the_class_and_its_superclasses)
{
    static const char *const cases[][3] = {{"sameThroughSuperclass", "count weight", ""},
                                           {"changesThroughSuperclass", "weight", "weight"},
                                           {"changesThroughOverride", "", "count"},
                                           {"changesThroughLambda", "count", "count"},
                                           {"sameThroughField", "titles", ""}};
    g_autoptr(SmClassPath) path = fixture_path();
    const SmClass *shelf = sm_class_path_find(path, "fixtures.Shelf", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(SmFieldUse) use =
            sm_field_use(path, shelf, sm_class_method(shelf, cases[i][0], NULL));
        assert_fields(use.reads, cases[i][1]);
        assert_fields(use.writes, cases[i][2]);
    }
}

Test(bytecode_classpath, finds_inherited_methods_and_names_what_is_missing)
{
    g_autoptr(SmClassPath) path = fixture_path();
    const SmClass *stack = sm_class_path_find(path, "java.util.Stack", NULL);
    cr_assert_str_eq(sm_class_path_method(path, stack, "size", "()I")->owner->name,
                     "java.util.Vector");
    cr_assert_str_eq(sm_class_path_method(path, stack, "stream", NULL)->owner->name,
                     "java.util.Collection");
    g_autoptr(GError) error = NULL;
    cr_assert_null(sm_class_path_find(path, "fixtures.Nothing", &error));
    assert_contains(error->message, "fixtures.Nothing is not on the class path");
}
