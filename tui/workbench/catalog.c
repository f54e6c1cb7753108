#include "catalog.h"
#include "importing/importing.h"
#include "part.h"
#include "views/automaton.h"
#include "views/traces.h"

static const WorkbenchPart views_part = {
    .views = (const View *const[]){&traces_view, &reachability_view, &candidates_view,
                                   &automaton_view, &rules_view, &refine_view, &try_view,
                                   &samples_view, &evidence_view, &check_view, &compare_view, NULL},
};

static const WorkbenchPart *const core_parts[] = {
    &views_part,  &help_part,     &navigation_part, &editing_part,    &script_part, &opening_part,
    &saving_part, &recovery_part, &tour_part,       &event_list_part, &states_part, &importing_part,
};

GPtrArray *catalog_parts(void)
{
    GPtrArray *all = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(core_parts); i++)
        g_ptr_array_add(all, (void *)core_parts[i]);
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->workbench)
            g_ptr_array_add(all, (void *)(*part)->workbench);
    return all;
}

GPtrArray *catalog_views(void)
{
    GPtrArray *views = g_ptr_array_new();
    g_autoptr(GPtrArray) all = catalog_parts();
    for (size_t i = 0; i < all->len; i++) {
        const WorkbenchPart *part = all->pdata[i];
        for (const View *const *view = part->views; view && *view; view++)
            g_ptr_array_add(views, (void *)*view);
    }
    return views;
}

static void add_actions(GPtrArray *actions, const Action *list)
{
    for (const Action *action = list; action && action->name; action++)
        g_ptr_array_add(actions, (void *)action);
}

GPtrArray *catalog_actions(void)
{
    GPtrArray *actions = g_ptr_array_new();
    g_autoptr(GPtrArray) all = catalog_parts();
    for (size_t i = 0; i < all->len; i++) {
        const WorkbenchPart *part = all->pdata[i];
        add_actions(actions, part->actions);
        for (const View *const *view = part->views; view && *view; view++)
            add_actions(actions, (*view)->actions);
    }
    return actions;
}

GPtrArray *catalog_bindings(const View *view)
{
    GPtrArray *bindings = g_ptr_array_new();
    for (const Binding *own = view ? view->bindings : NULL; own && own->keys; own++)
        g_ptr_array_add(bindings, (void *)own);
    g_autoptr(GPtrArray) all = catalog_parts();
    for (size_t i = 0; i < all->len; i++) {
        const WorkbenchPart *part = all->pdata[i];
        for (const Binding *added = part->bindings; added && added->keys; added++)
            if (g_strcmp0(added->view, view ? view->title : NULL) == 0)
                g_ptr_array_add(bindings, (void *)added);
    }
    return bindings;
}

const Action *catalog_action(const char *line)
{
    g_autofree char *name = g_strndup(line, strcspn(line, " \t"));
    g_autoptr(GPtrArray) actions = catalog_actions();
    for (size_t i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        if (strcmp(action->name, name) == 0)
            return action;
    }
    return NULL;
}

const Binding *catalog_binding(const View *view, const char *key)
{
    g_autoptr(GPtrArray) bindings = catalog_bindings(view);
    for (size_t i = 0; i < bindings->len; i++) {
        const Binding *binding = bindings->pdata[i];
        g_auto(GStrv) keys = g_strsplit(binding->keys, " ", 0);
        if (g_strv_contains((const char *const *)keys, key))
            return binding;
    }
    return view ? catalog_binding(NULL, key) : NULL;
}

int action_choice(const char *name, const char *word, GError **error)
{
    const char *usage = catalog_action(name)->usage;
    g_auto(GStrv) choices = g_strsplit_set(usage + (*usage == '['), "|]", 0);
    for (int i = 0; choices[i]; i++)
        if (*word && strcmp(choices[i], word) == 0)
            return i;
    sm_fail(error, SM_ERROR_USAGE, "usage: :%s %s", name, usage);
    return -1;
}
