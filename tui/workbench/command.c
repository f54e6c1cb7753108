#include "command.h"
#include "display.h"
#include "mining.h"
#include "opening.h"
#include "terminal.h"
#include <signal.h>

enum { TICK_MILLISECONDS = 100, KEYS_A_FRAME = 64 };

static void redraw(Workbench *workbench)
{
    g_autofree Canvas *canvas = terminal_canvas();
    const int cursor = workbench_draw(workbench, canvas);
    terminal_show(canvas, cursor);
}

/* Returns whether more may be waiting. */
static bool take_keys(Workbench *workbench)
{
    Key key;
    for (int count = 0; count < KEYS_A_FRAME; count++) {
        if (workbench->finished || !terminal_key(&key))
            return false;
        if (strcmp(key.name, "C-z") == 0)
            terminal_suspend();
        else if (strcmp(key.name, "C-l") == 0)
            terminal_repaint();
        else
            workbench_press(workbench, &key);
    }
    return true;
}

/* Returns the signal that ended it, or 0. */
static int interact(Workbench *workbench)
{
    for (bool more_keys = false; !workbench->finished;) {
        redraw(workbench);
        const int patience = more_keys ? 0 : jobs_status(workbench).title ? TICK_MILLISECONDS : -1;
        const int ending = terminal_wait(jobs_descriptor(workbench->jobs), patience);
        if (ending)
            return ending;
        workbench_advance(workbench);
        more_keys = take_keys(workbench);
    }
    return 0;
}

/* A bare word that names no file was more likely meant as a command. */
static bool is_no_typo(const char *first, GError **error)
{
    return !first || strpbrk(first, "./-") || g_file_test(first, G_FILE_TEST_EXISTS) ||
           sm_fail(error, SM_ERROR_USAGE,
                   "%s is neither a file nor a command; specmine --help lists the commands", first);
}

static Status run(const Invocation *invocation, GError **error)
{
    if (!is_no_typo(invocation->operands[0], error) || !terminal_open(error))
        return STATUS_FAILED;
    g_autoptr(Settings) settings = settings_copy(invocation->settings);
    const SettingGroup *group;
    g_autoptr(GPtrArray) groups = command_groups(&workbench_command);
    const Setting *baselines = settings_find(groups, "baselines", &group);
    settings_set(settings, group, baselines, "on", NULL);

    Workbench *workbench = workbench_new(settings);
    opening_start(workbench, invocation->operands);
    const int ending = interact(workbench);
    terminal_close();
    GError *failure = g_steal_pointer(&workbench->failure);
    workbench_free(workbench);
    if (ending) {
        signal(ending, SIG_DFL);
        raise(ending);
    }
    if (!failure)
        return STATUS_DONE;
    g_propagate_error(error, failure);
    return STATUS_FAILED;
}

const Command workbench_command = {
    .operands = "[FILE...]",
    .summary =
        "Mine a finite-state specification from traces, and see and steer each step.\n"
        "The files are traces, a model, both, or a workspace; with none, samples are listed.",
    .max_operands = SIZE_MAX,
    .groups = (const SettingGroup *const[]){&display_settings, NULL},
    .mines = true,
    .run = run,
};
