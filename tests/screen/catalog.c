#include "workbench/catalog.h"
#include "support/support.h"

Test(screen_catalog, commands_have_names_of_their_own)
{
    g_autoptr(GPtrArray) actions = catalog_actions();
    for (size_t i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        cr_assert_eq(catalog_action(action->name), action, ":%s is declared twice", action->name);
        cr_assert(action->run && action->usage && *action->help, ":%s", action->name);
    }
}

Test(screen_catalog, every_key_runs_a_command_and_is_bound_once)
{
    g_autoptr(GPtrArray) views = catalog_views();
    g_ptr_array_add(views, NULL);
    for (size_t i = 0; i < views->len; i++) {
        g_autoptr(GPtrArray) bindings = catalog_bindings(views->pdata[i]);
        for (size_t j = 0; j < bindings->len; j++) {
            const Binding *binding = bindings->pdata[j];
            cr_assert_not_null(catalog_action(binding->command), "no :%s", binding->command);
            g_auto(GStrv) keys = g_strsplit(binding->keys, " ", 0);
            for (char **key = keys; *key; key++)
                cr_assert_eq(catalog_binding(views->pdata[i], *key), binding, "%s is bound twice",
                             *key);
        }
    }
}
