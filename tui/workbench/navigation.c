/* Commands that move about: between views, within one, and out. */
#include "base/text.h"
#include "catalog.h"
#include "core.h"
#include "views/views.h"

static bool run_view(Workbench *workbench, const Arguments *arguments, GError **error)
{
    for (size_t i = 0; i < workbench->tabs->len; i++) {
        const View *view = workbench->tabs->pdata[i];
        g_autofree char *number = g_strdup_printf("%zu", i + 1);
        if (strcmp(arguments->text, number) == 0 ||
            g_ascii_strncasecmp(arguments->text, view->title, strlen(arguments->text)) == 0) {
            g_clear_pointer(&workbench->popup, popup_free);
            workbench_show(workbench, view);
            return true;
        }
    }
    return sm_fail(error, SM_ERROR_USAGE, "there is no view %s", arguments->text);
}

static bool run_move(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int motion = action_choice("move", arguments->words[0], error);
    if (motion >= 0)
        workbench_move(workbench, (Motion)motion);
    return motion >= 0;
}

static bool run_scroll(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const View *view = workbench->view;
    const int motion = action_choice("scroll", arguments->words[0], error);
    if (motion >= 0 && view->scroll)
        view->scroll(workbench, workbench_state(workbench, view), (Motion)motion);
    return motion >= 0;
}

static bool search(Workbench *workbench, bool backwards, GError **error)
{
    const View *view = workbench->view;
    const char *text = workbench->sought;
    if (!text)
        return sm_fail(error, SM_ERROR_USAGE, "nothing was searched for yet; / does that");
    if (view->search && view->search(workbench, workbench_state(workbench, view), text, backwards))
        return true;
    const Table table = workbench_table(workbench);
    if (!table.cursor || !table_search(&table, text, backwards))
        workbench_say(workbench, "not found: %s", text);
    return true;
}

static void answer_search(Workbench *workbench, const char *text)
{
    if (text && *text) {
        g_free(workbench->sought);
        workbench->sought = g_strdup(text);
    }
    if (text)
        search(workbench, false, NULL);
}

static bool run_search(Workbench *workbench, const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    static const Question question = {"/", COMPLETE_EVENTS, .answered = answer_search};
    if (arguments->count == 0)
        workbench_ask(workbench, &question, "");
    else
        answer_search(workbench, arguments->text);
    return true;
}

static bool run_find(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int direction = action_choice("find", arguments->words[0], error);
    return direction >= 0 && search(workbench, direction == 1, error);
}

static bool run_prompt(Workbench *workbench, const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    workbench_prompt(workbench, arguments->text);
    return true;
}

static bool is_passing(const View *view)
{
    return view == &evidence_view || view == &compare_view;
}

static bool run_back(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    if (is_passing(workbench->view))
        workbench_close(workbench, workbench->view);
    else if (workbench_in_added_view(workbench) && workbench_request(workbench))
        workbench_show(workbench, workbench->view_before);
    return true;
}

static bool run_quit_now(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                         G_GNUC_UNUSED GError **error)
{
    workbench->finished = true;
    return true;
}

static bool run_quit(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (!history_is_unsaved(workbench->history))
        return run_quit_now(workbench, arguments, error);
    g_free(workbench->to_confirm);
    workbench->to_confirm = g_strdup("quit!");
    workbench_say(workbench, "There are unsaved decisions. Quit anyway? (y/n, or w to save)");
    return true;
}

static bool run_close(Workbench *workbench, const Arguments *arguments, GError **error)
{
    return (is_passing(workbench->view) ? run_back : run_quit)(workbench, arguments, error);
}

/* clang-format off */
static const Action actions[] = {
    {"view", "NUMBER|TITLE", "Switch to a view", run_view, 1, SIZE_MAX, COMPLETE_VIEWS, .passive = true},
    {"move", "up|down|left|right|page-up|page-down|first|last", "Move within the view", run_move,
     1, 1, COMPLETE_CHOICES, .passive = true},
    {"scroll", "up|down|left|right", "Scroll the view's drawing", run_scroll, 1, 1, COMPLETE_CHOICES,
     .passive = true},
    {"search", "[TEXT]", "Search the view; case counts only if the text has a capital", run_search,
     0, SIZE_MAX, COMPLETE_EVENTS, .passive = true},
    {"find", "next|previous", "Search again", run_find, 1, 1, COMPLETE_CHOICES, .passive = true},
    {"prompt", "[TEXT]", "Type a command; Tab completes, Up recalls", run_prompt, 0, SIZE_MAX,
     .passive = true},
    {"back", "", "Go back from a view that a key led to", run_back, .passive = true},
    {"close", "", "Go back from a view that a key led to, or else quit", .run = run_close},
    {"quit", "", "Quit; asks first if decisions are unsaved", .run = run_quit},
    {"quit!", "", "Quit without asking", .run = run_quit_now},
    {"q", "", "Short for :quit", .run = run_quit},
    {"q!", "", "Short for :quit!", .run = run_quit_now},
    {0},
};

static const Binding bindings[] = {
    {":", "prompt", .hint = "command"},
    {"1", "view 1", .help = "Traces; each other digit goes to its view too"},
    {"2", "view 2", .help = ""}, {"3", "view 3", .help = ""}, {"4", "view 4", .help = ""},
    {"5", "view 5", .help = ""}, {"6", "view 6", .help = ""}, {"7", "view 7", .help = ""},
    {"8", "view 8", .help = ""}, {"9", "view 9", .help = ""}, {"0", "view 10", .help = ""},
    {"Up k WheelUp", "move up", .help = "Move up"},
    {"Down j WheelDown", "move down", .help = "Move down"},
    {"Left h", "move left", .help = "Move left"},
    {"Right l", "move right", .help = "Move right; in a list, show more of long rows"},
    {"PageUp C-b C-u", "move page-up", .help = "A page back"},
    {"PageDown C-f C-d", "move page-down", .help = "A page on"},
    {"Home g", "move first", .help = "To the first"},
    {"End G", "move last", .help = "To the last"},
    {"K S-Up", "scroll up", .help = "Scroll a drawing; likewise H, J, L and the other arrows"},
    {"J S-Down", "scroll down", .help = ""},
    {"H S-Left", "scroll left", .help = ""},
    {"L S-Right", "scroll right", .help = ""},
    {"/", .command = "search"},
    {"n", "find next", .help = "The next match"},
    {"N", "find previous", .help = "The previous match"},
    {"Esc", .command = "back"},
    {"q", "close", .help = "Quit, or go back from a view that a key led to"},
    {0},
};
/* clang-format on */

const WorkbenchPart navigation_part = {.actions = actions, .bindings = bindings};
