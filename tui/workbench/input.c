/* Where keys and the mouse go. */
#include "catalog.h"
#include "commands.h"
#include "core.h"
#include "prompt.h"

static bool is_key(const Key *key, const char *name)
{
    return strcmp(key->name, name) == 0;
}

Table workbench_table(Workbench *workbench)
{
    const View *view = workbench->view;
    return view->table ? view->table(workbench, workbench_state(workbench, view)) : (Table){0};
}

void workbench_move(Workbench *workbench, Motion motion)
{
    const View *view = workbench->view;
    if (workbench->popup) {
        popup_move(workbench->popup, motion);
    } else if (!view->move || !view->move(workbench, workbench_state(workbench, view), motion)) {
        const Table table = workbench_table(workbench);
        if (table.cursor)
            table_move(&table, motion);
    }
}

static void run_binding(Workbench *workbench, const Binding *binding)
{
    if (g_str_has_suffix(binding->command, " "))
        workbench_prompt(workbench, binding->command);
    else
        commands_submit(workbench, binding->command);
}

static void click_table(Workbench *workbench, Mouse mouse)
{
    const Table table = workbench_table(workbench);
    if (!table.cursor)
        return;
    const size_t before = table.cursor->row;
    const Binding *enter = catalog_binding(workbench->view, "Enter");
    if (table_click(&table, mouse.x, mouse.y) && table.cursor->row == before && enter &&
        mouse.kind == MOUSE_PRESS)
        run_binding(workbench, enter);
}

static void use_mouse(Workbench *workbench, Mouse mouse)
{
    for (size_t i = 0; i < MIN(workbench->tabs->len, MAX_TABS); i++) {
        if (mouse.kind == MOUSE_PRESS && area_contains(workbench->tab_areas[i], mouse.x, mouse.y)) {
            workbench_show(workbench, workbench->tabs->pdata[i]);
            return;
        }
    }
    const View *view = workbench->view;
    if (!view->mouse || !view->mouse(workbench, workbench_state(workbench, view), mouse))
        click_table(workbench, mouse);
}

/* Keys that scroll do so. Any other closes the popup and, unless that is all it is for, acts. */
static bool press_in_popup(Workbench *workbench, const Key *key)
{
    const Binding *common = catalog_binding(NULL, is_key(key, "Space") ? "PageDown" : key->name);
    if (common && g_str_has_prefix(common->command, "move ")) {
        run_binding(workbench, common);
        return true;
    }
    g_clear_pointer(&workbench->popup, popup_free);
    return g_strv_contains((const char *const[]){"Esc", "q", "Enter", "Mouse", NULL}, key->name);
}

static bool confirm(Workbench *workbench, const Key *key)
{
    g_autofree char *command = g_steal_pointer(&workbench->to_confirm);
    if (is_key(key, "y") || is_key(key, "Y"))
        commands_submit(workbench, command);
    return !is_key(key, ":") && !is_key(key, "w");
}

static void press(Workbench *workbench, const Key *key)
{
    if (is_key(key, "Mouse") && key->mouse.kind == MOUSE_RELEASE && workbench->popup)
        return;
    if (!is_key(key, "Mouse") || key->mouse.kind != MOUSE_RELEASE)
        g_clear_pointer(&workbench->message, g_free);
    if (workbench->question) {
        prompt_press(workbench, key);
    } else if ((workbench->to_confirm && confirm(workbench, key)) ||
               (workbench->popup && press_in_popup(workbench, key))) {
        return;
    } else if (is_key(key, "Mouse")) {
        use_mouse(workbench, key->mouse);
    } else {
        const Binding *binding = catalog_binding(workbench->view, key->name);
        if (binding)
            run_binding(workbench, binding);
        else
            workbench_say(workbench, "%s does nothing here; ? lists the keys", key->name);
    }
    commands_run(workbench);
}

void workbench_press(Workbench *workbench, const Key *key)
{
    if (workbench->question || !g_str_has_prefix(key->name, "M-")) {
        press(workbench, key);
        return;
    }
    /* Outside the prompt, this is an Esc with a letter hard on its heels. */
    press(workbench, &(Key){.name = "Esc"});
    press(workbench, &(Key){.name = {key->name[2]}});
}
