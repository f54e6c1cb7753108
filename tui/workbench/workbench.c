#include "catalog.h"
#include "command.h"
#include "commands.h"
#include "core.h"
#include "display.h"
#include "prompt.h"
#include "recovery.h"
#include "views/views.h"
#include <unistd.h>

Workbench *workbench_new(const Settings *settings)
{
    Workbench *workbench = g_new0(Workbench, 1);
    g_autoptr(Source) nothing = source_new((const char *const[]){NULL});
    workbench->groups = command_groups(&workbench_command);
    workbench->history = history_new(version_new(nothing, settings, "start"));
    workbench->miner = miner_new();
    workbench->jobs = jobs_new();
    workbench->states = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    workbench->tabs = catalog_views();
    g_ptr_array_set_size(workbench->tabs, FIXED_TABS);
    workbench->view = workbench->view_before = &traces_view;
    workbench->remarks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    workbench->drafts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    miner_reset(workbench, NULL);
    display_apply(settings);
    return workbench;
}

static void clear_state(void *key, void *state, G_GNUC_UNUSED void *data)
{
    const View *view = key;
    if (view->clear)
        view->clear(state);
}

void workbench_free(Workbench *workbench)
{
    prompt_close(workbench);
    commands_drop(workbench, false);
    const bool jobs_ended = jobs_free(workbench->jobs);
    recovery_close(workbench);
    if (!jobs_ended)
        _exit(workbench->finished ? STATUS_DONE : STATUS_FAILED);
    g_hash_table_foreach(workbench->states, clear_state, NULL);
    g_hash_table_unref(workbench->states);
    miner_free(workbench->miner);
    history_free(workbench->history);
    g_ptr_array_unref(workbench->groups);
    g_ptr_array_unref(workbench->tabs);
    g_hash_table_unref(workbench->remarks);
    g_clear_pointer(&workbench->popup, popup_free);
    g_clear_error(&workbench->failure);
    g_hash_table_unref(workbench->drafts);
    g_free(workbench->offered_path);
    g_free(workbench->message);
    g_free(workbench->to_confirm);
    g_free(workbench->sought);
    g_free(workbench);
}

void workbench_advance(Workbench *workbench)
{
    jobs_collect(workbench);
    commands_run(workbench);
}

void *workbench_state(Workbench *workbench, const View *view)
{
    if (!g_hash_table_contains(workbench->states, view))
        g_hash_table_insert(workbench->states, (void *)view, g_malloc0(view->state_size));
    return g_hash_table_lookup(workbench->states, view);
}

const View *workbench_view(const Workbench *workbench)
{
    return workbench->view;
}

void workbench_show(Workbench *workbench, const View *view)
{
    if (!g_ptr_array_find(workbench->tabs, view, NULL))
        g_ptr_array_add(workbench->tabs, (void *)view);
    if (view != workbench->view)
        workbench->view_before = workbench->view;
    workbench->view = view;
}

static bool is_added(const Workbench *workbench, const View *view)
{
    unsigned tab;
    return g_ptr_array_find(workbench->tabs, view, &tab) && tab >= FIXED_TABS;
}

bool workbench_in_added_view(const Workbench *workbench)
{
    return is_added(workbench, workbench->view);
}

void workbench_close(Workbench *workbench, const View *view)
{
    if (!is_added(workbench, view))
        return;
    g_ptr_array_remove(workbench->tabs, (void *)view);
    if (workbench->view_before == view)
        workbench->view_before = &traces_view;
    if (workbench->view == view)
        workbench->view = workbench->view_before;
}

const SmRule *workbench_rule(Workbench *workbench)
{
    const View *view = workbench->view;
    return view->rule ? view->rule(workbench, workbench_state(workbench, view)) : NULL;
}

static void set_message(Workbench *workbench, Style style, char *message)
{
    g_free(workbench->message);
    workbench->message = message;
    workbench->message_style = style;
}

void workbench_say(Workbench *workbench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_message(workbench, STYLE_BOLD, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void workbench_complain(Workbench *workbench, const GError *error)
{
    /* The rest of a script would build on what failed. */
    commands_drop(workbench, true);
    /* Cancelling says so at once. The job notices later, and must not wipe a newer message. */
    if (!g_error_matches(error, SM_ERROR, SM_ERROR_CANCELLED))
        set_message(workbench, STYLE_BAD | STYLE_BOLD,
                    g_strconcat("error: ", error->message, NULL));
}

void workbench_popup(Workbench *workbench, const char *title, const char *text)
{
    g_clear_pointer(&workbench->popup, popup_free);
    workbench->popup = popup_new(title, text);
}

void workbench_remark(Workbench *workbench, const SmRule *rule, const char *remark)
{
    g_hash_table_insert(workbench->remarks, g_strdup(rule->text), g_strdup(remark));
}

const char *workbench_remark_on(const Workbench *workbench, const SmRule *rule)
{
    return g_hash_table_lookup(workbench->remarks, rule->text);
}
