#include "catalog.h"
#include "core.h"

static void list_keys(GString *text, const View *view)
{
    g_autoptr(GPtrArray) bindings = catalog_bindings(view);
    for (size_t i = 0; i < bindings->len; i++) {
        const Binding *binding = bindings->pdata[i];
        const Action *action = catalog_action(binding->command);
        const char *help = binding->help ? binding->help : action ? action->help : "";
        if (*help)
            g_string_append_printf(text, "%s\t%s\n", binding->keys, help);
    }
}

static bool run_help(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    list_keys(text, workbench->view);
    g_string_append(text, "\nIn every view\n");
    list_keys(text, NULL);
    g_string_append(text, "C-z\tSuspend\n\nKeys run commands, and :commands lists those.");
    g_autofree char *title = g_strconcat("Keys of ", workbench->view->title, NULL);
    workbench_popup(workbench, title, text->str);
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const Action *const *)a)->name, (*(const Action *const *)b)->name);
}

static bool run_commands(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                         G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) actions = catalog_actions();
    g_ptr_array_sort(actions, by_name);
    for (size_t i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        g_string_append_printf(text, ":%s %s\t%s\n", action->name, action->usage, action->help);
    }
    workbench_popup(workbench, "Commands", text->str);
    return true;
}

static bool run_explain(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        G_GNUC_UNUSED GError **error)
{
    const View *view = workbench->view;
    g_autoptr(GString) text = g_string_new(NULL);
    if (view->explain)
        view->explain(workbench, workbench_state(workbench, view), text);
    g_autofree char *title = g_strconcat(view->title, ", explained", NULL);
    workbench_popup(workbench, title,
                    text->len ? text->str : "This step has no results to explain yet.");
    return true;
}

const WorkbenchPart help_part = {
    .actions =
        (const Action[]){
            {"help", "", "List the keys of this view", run_help, .passive = true},
            {"commands", "", "List the commands", run_commands, .passive = true},
            {"explain", "", "Explain what this step of the method does", run_explain,
             .passive = true},
            {0},
        },
    .bindings =
        (const Binding[]){{"?", "help", .hint = "help"}, {"e", "explain", .hint = "explain"}, {0}},
};
