#include "base/parallel.h"
#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    SmJob job;
    void *data;
    size_t count;
    atomic_size_t next;
} Work;

static void take_jobs(void *shared, G_GNUC_UNUSED void *pool_data)
{
    Work *work = shared;
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        work->job(work->data, index);
}

void sm_parallel_for(size_t threads, size_t count, SmJob job, void *data)
{
    Work work = {.job = job, .data = data, .count = count};
    threads = MIN(threads ? threads : g_get_num_processors(), count);
    /* GLib keeps idle threads between pools, so a pool for each call is cheap. */
    GThreadPool *pool =
        threads > 1 ? g_thread_pool_new(take_jobs, NULL, (int)threads - 1, false, NULL) : NULL;
    for (size_t i = 1; i < threads; i++)
        g_thread_pool_push(pool, &work, NULL);
    take_jobs(&work, NULL);
    if (pool)
        g_thread_pool_free(pool, true, true);
}
