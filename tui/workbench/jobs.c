#include "core.h"
#include <fcntl.h>
#include <glib-unix.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { PATIENCE_MICROSECONDS = 10 * G_USEC_PER_SEC };

typedef struct {
    Job job;
    const Job *kind;
    void *data;
    GThread *thread; /* NULL while it waits for the one that it replaces */
    GError *error;
    int bell;
    bool yields, dropped;
    atomic_bool cancelled, ended;

    pthread_mutex_t lock; /* for the two below */
    SmProgressNote note;
    GArray *losses;
} Task;

struct Jobs {
    GPtrArray *tasks; /* oldest first */
    int bell[2];
};

Jobs *jobs_new(void)
{
    Jobs *jobs = g_new0(Jobs, 1);
    jobs->tasks = g_ptr_array_new();
    if (!g_unix_open_pipe(jobs->bell, FD_CLOEXEC, NULL))
        g_error("no file descriptors are left");
    g_unix_set_fd_nonblocking(jobs->bell[0], true, NULL);
    return jobs;
}

int jobs_descriptor(const Jobs *jobs)
{
    return jobs->bell[0];
}

static bool take_note(void *data, const SmProgressNote *note)
{
    Task *task = data;
    pthread_mutex_lock(&task->lock);
    task->note = *note;
    if (isfinite(note->loss))
        g_array_append_val(task->losses, note->loss);
    pthread_mutex_unlock(&task->lock);
    return !task->cancelled;
}

static void *run_task(void *data)
{
    Task *task = data;
    const SmProgress progress = {take_note, task};
    if (!task->job.work(task->data, &progress, &task->error) && !task->error)
        sm_fail(&task->error, SM_ERROR_INPUT, "the job failed");
    task->ended = true;
    return GINT_TO_POINTER(write(task->bell, "", 1));
}

static void task_free(Task *task)
{
    if (task->job.free)
        task->job.free(task->data);
    g_clear_error(&task->error);
    pthread_mutex_destroy(&task->lock);
    g_array_unref(task->losses);
    g_free(task);
}

static Task *first_of_kind(const Jobs *jobs, const Job *kind)
{
    for (size_t i = 0; i < jobs->tasks->len; i++)
        if (((Task *)jobs->tasks->pdata[i])->kind == kind)
            return jobs->tasks->pdata[i];
    return NULL;
}

static void launch_next(const Jobs *jobs, const Job *kind)
{
    Task *task = first_of_kind(jobs, kind);
    if (task && !task->thread)
        task->thread = g_thread_new("job", run_task, task);
}

static Task *find_live(const Jobs *jobs, bool (*wanted)(const Task *, const Job *), const Job *job)
{
    for (size_t i = 0; i < jobs->tasks->len; i++) {
        Task *task = jobs->tasks->pdata[i];
        if (!task->dropped && wanted(task, job))
            return task;
    }
    return NULL;
}

static bool is_of_kind(const Task *task, const Job *job)
{
    return task->kind == job;
}

static bool is_shown(const Task *task, G_GNUC_UNUSED const Job *job)
{
    return task->job.title != NULL;
}

static bool holds_commands(const Task *task, G_GNUC_UNUSED const Job *job)
{
    return task->job.holds_commands;
}

static bool yields(const Task *task, G_GNUC_UNUSED const Job *job)
{
    return task->yields;
}

/* NULL drops every kind. */
static void drop(Jobs *jobs, const Job *kind)
{
    for (unsigned i = jobs->tasks->len; i-- > 0;) {
        Task *task = jobs->tasks->pdata[i];
        if (kind && task->kind != kind)
            continue;
        task->dropped = true;
        task->cancelled = true;
        if (!task->thread)
            task_free(g_ptr_array_remove_index(jobs->tasks, i));
    }
}

void job_drop(Workbench *workbench, const Job *job)
{
    drop(workbench->jobs, job);
}

void job_start(Workbench *workbench, const Job *job, void *data)
{
    Jobs *jobs = workbench->jobs;
    drop(jobs, job);
    for (const Task *idler; job->title && (idler = find_live(jobs, yields, NULL));)
        drop(jobs, idler->kind);
    Task *task = g_new0(Task, 1);
    task->job = *job;
    task->kind = job;
    task->data = data;
    task->bell = jobs->bell[1];
    task->note = (SmProgressNote){job->title, NAN, NAN};
    task->losses = g_array_new(false, false, sizeof(double));
    pthread_mutex_init(&task->lock, NULL);
    g_ptr_array_add(jobs->tasks, task);
    launch_next(jobs, job);
}

void job_start_idly(Workbench *workbench, const Job *job, void *data)
{
    job_start(workbench, job, data);
    find_live(workbench->jobs, is_of_kind, job)->yields = true;
}

static Task *take_ended(Jobs *jobs)
{
    for (unsigned i = 0; i < jobs->tasks->len; i++) {
        Task *task = jobs->tasks->pdata[i];
        if (task->ended) {
            g_thread_join(task->thread);
            return g_ptr_array_remove_index(jobs->tasks, i);
        }
    }
    return NULL;
}

void jobs_collect(Workbench *workbench)
{
    Jobs *jobs = workbench->jobs;
    for (char rings[64]; read(jobs->bell[0], rings, sizeof rings) > 0;)
        continue;
    for (Task *task; (task = take_ended(jobs)); task_free(task)) {
        launch_next(jobs, task->kind);
        if (!task->dropped && task->job.done)
            task->job.done(workbench, task->data, task->error);
        else if (!task->dropped && task->error)
            workbench_complain(workbench, task->error);
    }
}

bool jobs_free(Jobs *jobs)
{
    drop(jobs, NULL);
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_MICROSECONDS;
    while (jobs->tasks->len > 0) {
        Task *task = take_ended(jobs);
        if (task)
            task_free(task);
        else if (g_get_monotonic_time() > deadline)
            return false;
        else
            g_usleep(1000);
    }
    g_ptr_array_unref(jobs->tasks);
    close(jobs->bell[0]);
    close(jobs->bell[1]);
    g_free(jobs);
    return true;
}

bool job_is_running(const Workbench *workbench, const Job *job)
{
    return find_live(workbench->jobs, is_of_kind, job) != NULL;
}

bool jobs_hold_commands(const Jobs *jobs)
{
    return find_live(jobs, holds_commands, NULL) != NULL;
}

bool jobs_cancel(Jobs *jobs)
{
    for (size_t i = 0; i < jobs->tasks->len; i++) {
        Task *task = jobs->tasks->pdata[i];
        if (task->job.title)
            task->cancelled = true;
    }
    return find_live(jobs, is_shown, NULL) != NULL;
}

JobStatus jobs_status(const Workbench *workbench)
{
    Task *task = find_live(workbench->jobs, is_shown, NULL);
    if (!task)
        return (JobStatus){0};
    pthread_mutex_lock(&task->lock);
    const JobStatus status = {task->job.title, task->note.task, task->note.done};
    pthread_mutex_unlock(&task->lock);
    return status;
}

GArray *jobs_losses(const Workbench *workbench)
{
    GArray *losses = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < workbench->jobs->tasks->len; i++) {
        Task *task = workbench->jobs->tasks->pdata[i];
        pthread_mutex_lock(&task->lock);
        if (!task->dropped && task->job.title)
            g_array_append_vals(losses, task->losses->data, task->losses->len);
        pthread_mutex_unlock(&task->lock);
    }
    return losses;
}
