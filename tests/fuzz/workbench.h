#ifndef FUZZ_WORKBENCH_H
#define FUZZ_WORKBENCH_H
#include "base/numeric.h"
#include "base/parallel.h"
#include "workbench/commands.h"
#include "workbench/core.h"
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* A workbench without a terminal, for the targets that drive one. */

/* This replaces the library's, whose idle threads would be alive at a leak check. Once the kernel
 * reuses thread ids, LeakSanitizer 14 takes a live thread for the ended one that had its id, and
 * reports what the thread holds, such as GLib's 2,032 bytes of slice cache. */
void sm_parallel_for(G_GNUC_UNUSED size_t threads, size_t count, SmJob job, void *data)
{
    for (size_t index = 0; index < count; index++)
        job(data, index);
}

static char *fuzz_folder, *fuzz_origin;

static inline void fuzz_remove_folder(void)
{
    const char *arguments[] = {"/bin/rm", "-rf", fuzz_folder, NULL};
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, NULL,
                 NULL);
}

/* It works in a folder of its own, which is also the home, with the file t.traces in it. */
static inline Workbench *fuzz_begin(void)
{
    if (!fuzz_folder) {
        fuzz_origin = g_get_current_dir();
        fuzz_folder = g_dir_make_tmp("specmine-fuzz-XXXXXX", NULL);
        atexit(fuzz_remove_folder);
        g_setenv("HOME", fuzz_folder, true);
        g_setenv("XDG_STATE_HOME", fuzz_folder, true);
        g_setenv("PATH", "", true); /* Starting Graphviz would take most of the time. */
        signal(SIGPIPE, SIG_IGN);
        sm_numeric_init();
    }
    if (chdir(fuzz_folder) != 0)
        abort();
    g_file_set_contents_full("t.traces", "a b c\na c\na b b c\n", -1, 0, 0600, NULL);
    g_autoptr(Settings) settings = settings_new();
    return workbench_new(settings);
}

/* libFuzzer finds its files from the folder that it started in. */
static inline void fuzz_end(Workbench *workbench)
{
    workbench->finished = true;
    workbench_free(workbench);
    if (chdir(fuzz_origin) != 0)
        abort();
}

/* Lets the commands run, and draws; a job that is asked to take long is cancelled. */
static inline void fuzz_settle(Workbench *workbench)
{
    enum { PATIENCE_MICROSECONDS = 500000 };
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_MICROSECONDS;
    workbench_advance(workbench);
    while (!workbench->finished &&
           (commands_waiting(workbench) || jobs_hold_commands(workbench->jobs))) {
        if (g_get_monotonic_time() > deadline)
            commands_submit(workbench, "cancel");
        poll(&(struct pollfd){jobs_descriptor(workbench->jobs), POLLIN, 0}, 1, 100);
        workbench_advance(workbench);
    }
    g_autofree Canvas *canvas = canvas_new(80, 24);
    workbench_draw(workbench, canvas);
}
#endif
