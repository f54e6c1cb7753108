#include "support/screen.h"
#include <signal.h>

enum { PAUSE_MICROSECONDS = 20000 };

static char *socket_path, *last_screen;

static Run run_tmux(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "tmux", "-u", "-S", socket_path, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    return run_argv((const char *const *)all);
}

static char *tmux_argv(const char *const *arguments)
{
    g_auto(Run) run = run_tmux(arguments);
    cr_assert_eq(run.status, 0, "tmux %s: %s", arguments[0], run.err);
    return g_steal_pointer(&run.out);
}
#define tmux(...) tmux_argv((const char *const[]){__VA_ARGS__, NULL})

static void stop_server(void)
{
    const char *arguments[] = {"tmux", "-S", socket_path, "kill-server", NULL};
    if (socket_path)
        g_spawn_sync(NULL, (char **)arguments, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL,
                     NULL);
    g_clear_pointer(&socket_path, g_free);
    g_clear_pointer(&last_screen, g_free);
}

void screen_start_argv(int width, int height, const char *const *arguments)
{
    static int starts;
    const char *settings = test_path("tmux.conf", "set -g remain-on-exit on\n"
                                                  "set -g remain-on-exit-format ''\n"
                                                  "set -g status off\n"
                                                  "set -g escape-time 0\n");
    if (starts++ == 0)
        atexit(stop_server);
    stop_server();
    g_autofree char *folder = g_path_get_dirname(settings);
    socket_path = g_strdup_printf("%s/tmux-%d", folder, starts);
    g_autofree char *home = g_strconcat("HOME=", folder, NULL);
    g_autofree char *columns = g_strdup_printf("%d", width), *rows = g_strdup_printf("%d", height);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "-f", settings, "new-session", "-d", "-x", columns, "-y", rows,
                            "-c", folder, "env", "-u", "XDG_STATE_HOME", "-u", "NO_COLOR", "-u",
                            "INPUTRC", home, "LC_ALL=C.UTF-8", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    g_free(tmux_argv((const char *const *)all));
}

void screen_keys(const char *keys)
{
    g_autofree char *line = g_strconcat("send-keys -- ", keys, NULL);
    g_auto(GStrv) arguments = g_strsplit(line, " ", 0);
    g_free(tmux_argv((const char *const *)arguments));
}

/* As bytes, since tmux gives some characters of its arguments a meaning. */
void screen_type(const char *text)
{
    enum { BYTES_AT_ONCE = 256 };
    while (*text) {
        g_autoptr(GString) line = g_string_new("send-keys -H");
        for (int count = 0; *text && count < BYTES_AT_ONCE; count++)
            g_string_append_printf(line, " %02x", (guchar)*text++);
        g_auto(GStrv) arguments = g_strsplit(line->str, " ", 0);
        g_free(tmux_argv((const char *const *)arguments));
    }
}

void screen_command(const char *line)
{
    g_autofree char *text = g_strconcat(":", line, "\r", NULL);
    screen_type(text);
}

void screen_resize(int width, int height)
{
    g_autofree char *columns = g_strdup_printf("%d", width), *rows = g_strdup_printf("%d", height);
    g_free(tmux("resize-window", "-x", columns, "-y", rows));
}

char *screen_property(const char *format)
{
    return g_strchomp(tmux("display-message", "-p", format));
}

static int number_of(const char *format)
{
    g_autofree char *text = screen_property(format);
    return *text ? (int)strtol(text, NULL, 10) : -1;
}

void screen_signal(int number)
{
    const int pid = number_of("#{pane_pid}");
    cr_assert(pid > 1 && kill(pid, number) == 0);
}

const char *screen_text(void)
{
    g_free(last_screen);
    return last_screen = tmux("capture-pane", "-p");
}

char *screen_styled_text(void)
{
    return tmux("capture-pane", "-p", "-e");
}

/* Long enough for a sanitized build on a loaded machine, unless a developer sets it. */
static gint64 patience(void)
{
    const char *seconds = g_getenv("SCREEN_PATIENCE");
    return (seconds ? strtol(seconds, NULL, 10) : 200) * G_USEC_PER_SEC;
}

static const char *wait_until(const char *text, bool present)
{
    const gint64 deadline = g_get_monotonic_time() + patience();
    for (int chances = 20; (strstr(screen_text(), text) != NULL) != present;) {
        chances -= number_of("#{pane_dead}") == 1;
        cr_assert(chances > 0 && g_get_monotonic_time() < deadline, "\"%s\" %s:\n%s", text,
                  present ? "did not appear in" : "stayed in", last_screen);
        g_usleep(PAUSE_MICROSECONDS);
    }
    return last_screen;
}

const char *screen_wait(const char *text)
{
    return wait_until(text, true);
}

const char *screen_wait_gone(const char *text)
{
    return wait_until(text, false);
}

int screen_wait_exit(void)
{
    const gint64 deadline = g_get_monotonic_time() + patience();
    for (;; g_usleep(PAUSE_MICROSECONDS)) {
        const int status = number_of("#{pane_dead_status}");
        const int signal = number_of("#{pane_dead_signal}");
        if (status >= 0 || signal > 0)
            return status >= 0 ? status : 128 + signal;
        /* tmux can miss the signal of a child's end; that of another makes it look again. It can
         * miss that one too, so nothing may wait for it. */
        g_free(tmux("run-shell", "-b", "true"));
        cr_assert(g_get_monotonic_time() < deadline, "it did not end:\n%s", screen_text());
    }
}
