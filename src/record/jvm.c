#include "record/jvm.h"
#include "record/launch.h"
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ, WRITE };
enum { MAX_REPLY_BYTES = 16 << 20, MAX_COMPLAINT_BYTES = 400 };

/* The driver enforces the user's timeout. These only catch a JVM that is itself stuck. */
#define STARTING_SECONDS 60.0
#define SILENT_SECONDS 10.0
enum { LEAVING_MILLISECONDS = 1000 };

struct SmJvm {
    SmLaunch *launch;
    double patience; /* seconds */
    GPid process;    /* 0 while none runs */
    int requests[2]; /* we keep the reading end too, so that a dead JVM raises no SIGPIPE */
    int replies, complaints;
    GString *reply, *complaint;
};

SmJvm *sm_jvm_new(const SmRecordOptions *options, GError **error)
{
    SmLaunch *launch = sm_launch_new(options, error);
    if (!launch)
        return NULL;
    SmJvm *jvm = g_new0(SmJvm, 1);
    jvm->launch = launch;
    jvm->patience = SILENT_SECONDS + 4 * options->timeout;
    jvm->reply = g_string_new(NULL);
    jvm->complaint = g_string_new(NULL);
    return jvm;
}

void sm_jvm_free(SmJvm *jvm)
{
    if (!jvm)
        return;
    sm_jvm_stop(jvm);
    sm_launch_free(jvm->launch);
    g_string_free(jvm->reply, true);
    g_string_free(jvm->complaint, true);
    g_free(jvm);
}

/* Reads what is there, and keeps it while text is below its limit. False at the end. */
static bool take(int descriptor, GString *text, size_t limit)
{
    char bytes[16384];
    const ssize_t count = read(descriptor, bytes, sizeof bytes);
    if (count > 0 && text->len < limit)
        g_string_append_len(text, bytes, MIN(count, (ssize_t)(limit - text->len)));
    return count > 0 || (count < 0 && errno == EINTR);
}

/* Waits for a whole line, meanwhile draining standard error so that the JVM never blocks on it. */
static bool receive(SmJvm *jvm, double seconds)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    struct pollfd pipes[] = {{jvm->replies, POLLIN, 0}, {jvm->complaints, POLLIN, 0}};
    g_string_truncate(jvm->reply, 0);
    while (!jvm->reply->len || jvm->reply->str[jvm->reply->len - 1] != '\n') {
        const gint64 left = deadline - g_get_monotonic_time();
        if (left <= 0)
            return false;
        if (poll(pipes, G_N_ELEMENTS(pipes), (int)(left / 1000 + 1)) <= 0)
            continue;
        if (pipes[1].revents && !take(jvm->complaints, jvm->complaint, MAX_COMPLAINT_BYTES))
            pipes[1].fd = -1;
        if (pipes[0].revents && !take(jvm->replies, jvm->reply, MAX_REPLY_BYTES))
            return false;
    }
    g_string_truncate(jvm->reply, jvm->reply->len - 1);
    return true;
}

void sm_jvm_stop(SmJvm *jvm)
{
    if (!jvm->process)
        return;
    /* The driver leaves at the end of its input; bubblewrap reaps it and closes standard error. */
    close(jvm->requests[WRITE]);
    const gint64 deadline = g_get_monotonic_time() + LEAVING_MILLISECONDS * 1000;
    struct pollfd complaints = {jvm->complaints, POLLIN, 0};
    while (g_get_monotonic_time() < deadline && poll(&complaints, 1, LEAVING_MILLISECONDS) > 0 &&
           take(jvm->complaints, jvm->complaint, MAX_COMPLAINT_BYTES))
        continue;
    kill(-jvm->process, SIGKILL);
    while (waitpid(jvm->process, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(jvm->requests[READ]);
    close(jvm->replies);
    close(jvm->complaints);
    g_string_truncate(jvm->reply, 0);
    jvm->process = 0;
}

/* Runs in the child. Its own session takes away the terminal and makes a group to kill. */
static void confine(G_GNUC_UNUSED void *data)
{
    const rlim_t memory = (rlim_t)2 << 30; /* the heap has its own limit; this is for the rest */
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
}

static bool spawn(SmJvm *jvm, GError **error)
{
    int replies[2] = {-1, -1};
    if (!g_unix_open_pipe(jvm->requests, FD_CLOEXEC, error))
        return false;
    const SmLaunch *launch = jvm->launch;
    const bool spawned =
        g_unix_open_pipe(replies, FD_CLOEXEC, error) &&
        g_spawn_async_with_pipes_and_fds(
            launch->scratch, (const char *const *)launch->command,
            (const char *const *)launch->environment,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL | G_SPAWN_STDOUT_TO_DEV_NULL,
            confine, NULL, -1, -1, -1, (const int[]){jvm->requests[READ], replies[WRITE]},
            (const int[]){3, 4}, 2, &jvm->process, NULL, NULL, &jvm->complaints, error);
    close(replies[WRITE]);
    jvm->replies = replies[READ];
    if (!spawned) {
        close(jvm->replies);
        close(jvm->requests[READ]);
        close(jvm->requests[WRITE]);
    }
    return spawned && g_unix_set_fd_nonblocking(jvm->requests[WRITE], true, error);
}

static bool start(SmJvm *jvm, GError **error)
{
    g_string_truncate(jvm->complaint, 0);
    if (!spawn(jvm, error))
        return false;
    if (receive(jvm, STARTING_SECONDS))
        return true;
    sm_jvm_stop(jvm);
    const char *cause = g_strstrip(g_strdelimit(jvm->complaint->str, "\n\t", ' '));
    if (jvm->launch->scratch)
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "Java does not start: %s", cause);
    return sm_fail(error, SM_ERROR_UNAVAILABLE,
                   "cannot start Java in a sandbox (%s); --no-sandbox lets the class act with all "
                   "your rights",
                   cause);
}

static bool send_line(SmJvm *jvm, const char *request)
{
    g_autofree char *line = g_strconcat(request, "\n", NULL);
    struct pollfd room = {jvm->requests[WRITE], POLLOUT, 0};
    for (const char *rest = line; *rest;) {
        const ssize_t count = write(room.fd, rest, strlen(rest));
        if (count > 0)
            rest += count;
        else if (poll(&room, 1, (int)(1000 * jvm->patience)) == 0)
            return false;
    }
    return true;
}

const char *sm_jvm_ask(SmJvm *jvm, const char *request, GError **error)
{
    if (!jvm->process && !start(jvm, error))
        return NULL;
    if (!send_line(jvm, request) || !receive(jvm, jvm->patience))
        sm_jvm_stop(jvm);
    return jvm->reply->str;
}
