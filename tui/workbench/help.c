#include "help.h"
#include "catalog.h"
#include "core.h"

char *help_key_name(const char *key)
{
    if (g_str_has_prefix(key, "C-"))
        return g_strdup_printf("Ctrl-%c", g_ascii_toupper(key[2]));
    if (g_str_has_prefix(key, "S-"))
        return g_strconcat("Shift-", key + 2, NULL);
    return g_strdup(g_str_equal(key, "BTab")     ? "Shift-Tab"
                    : g_str_equal(key, "BSpace") ? "Bksp"
                                                 : key);
}

static char *help_on_setting(const Setting *setting)
{
    g_autofree char *choices = setting->choices ? g_strjoinv("|", (char **)setting->choices) : NULL;
    const char *value = choices ? choices : setting->argument ? setting->argument : "on|off";
    return g_strdup_printf(":set %s %s  %s", setting->name, value, setting->help);
}

char *help_on_line(const Workbench *workbench, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line + strspn(line, " :"), " ", 3);
    const Action *action = words[0] && words[1] ? catalog_action(words[0]) : NULL;
    if (!action)
        return NULL;
    const SettingGroup *group;
    const Setting *setting = g_str_equal(action->name, "set")
                                 ? settings_find(workbench->groups, words[1], &group)
                                 : NULL;
    return setting ? help_on_setting(setting)
                   : g_strdup_printf(":%s %s  %s", action->name, action->usage, action->help);
}

/* The wheel needs no telling. */
static void append_keys(GString *text, const Binding *binding)
{
    g_auto(GStrv) keys = g_strsplit(binding->keys, " ", 0);
    for (char **key = keys; *key; key++) {
        g_autofree char *name = help_key_name(*key);
        if (!g_str_has_prefix(name, "Wheel"))
            g_string_append_printf(text, "%s%s", key > keys ? " " : "", name);
    }
}

static void list_keys(GString *text, const View *view)
{
    g_autoptr(GPtrArray) bindings = catalog_bindings(view);
    for (size_t i = 0; i < bindings->len; i++) {
        const Binding *binding = bindings->pdata[i];
        const Action *action = catalog_action(binding->command);
        const char *help = binding->help ? binding->help : action ? action->help : "";
        if (*help) {
            append_keys(text, binding);
            g_string_append_printf(text, "\t%s\n", help);
        }
    }
}

static bool run_help(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    list_keys(text, workbench->view);
    g_string_append(text, "\nIn every view\n");
    list_keys(text, NULL);
    g_string_append(text, "Ctrl-Z\tSuspend\n\nKeys run commands, and :commands lists those.");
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
        g_auto(GStrv) lines = g_strsplit(action->help, "\n", 0);
        g_autofree char *help = g_strjoinv("\n\t", lines);
        g_string_append_printf(text, ":%s %s\t%s\n", action->name, action->usage, help);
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
