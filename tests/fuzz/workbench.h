#ifndef FUZZ_WORKBENCH_H
#define FUZZ_WORKBENCH_H
#include "base/numeric.h"
#include "workbench/commands.h"
#include "workbench/core.h"
#include <poll.h>
#include <unistd.h>

/* A workbench without a terminal, for the targets that drive one. */

/* Moves to a folder of its own, which is also the home, with the file t.traces in it. */
static inline void fuzz_prepare(void)
{
    static char *folder;
    if (folder)
        return;
    folder = g_dir_make_tmp("specmine-fuzz-XXXXXX", NULL);
    if (!folder || chdir(folder) != 0)
        abort();
    g_setenv("HOME", folder, true);
    g_setenv("XDG_STATE_HOME", folder, true);
    g_file_set_contents("t.traces", "a b c\na c\na b b c\n", -1, NULL);
    sm_numeric_init();
}

/* Lets the jobs run and draws what they give; one that is asked to take long is cancelled. */
static inline void fuzz_settle(Workbench *workbench)
{
    enum { PATIENCE_MICROSECONDS = 500000 };
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_MICROSECONDS;
    workbench_advance(workbench);
    while (jobs_status(workbench).title || jobs_hold_commands(workbench->jobs)) {
        if (g_get_monotonic_time() > deadline)
            commands_submit(workbench, "cancel");
        poll(&(struct pollfd){jobs_descriptor(workbench->jobs), POLLIN, 0}, 1, 100);
        workbench_advance(workbench);
    }
    g_autofree Canvas *canvas = canvas_new(80, 24);
    workbench_draw(workbench, canvas);
}
#endif
