#include "read/processes.h"

struct SmProcesses {
    GPtrArray *all;
    GHashTable *by_pid;
    GHashTable *alive;   /* a set of SmProcess */
    SmProcess *nameless; /* the first process, until its id turns up */
    GString *key;
};

static void free_process(void *data)
{
    SmProcess *process = data;
    g_queue_clear_full(&process->calls, g_free);
    g_queue_clear(&process->open_calls);
    g_free(process->id);
    g_free(process);
}

SmProcesses *sm_processes_new(void)
{
    SmProcesses *processes = g_new(SmProcesses, 1);
    *processes =
        (SmProcesses){.all = g_ptr_array_new_with_free_func(free_process),
                      .by_pid = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .alive = g_hash_table_new(NULL, NULL),
                      .key = g_string_new(NULL)};
    return processes;
}

void sm_processes_free(SmProcesses *processes)
{
    if (!processes)
        return;
    g_ptr_array_unref(processes->all);
    g_hash_table_unref(processes->by_pid);
    g_hash_table_unref(processes->alive);
    g_string_free(processes->key, true);
    g_free(processes);
}

static SmProcess *add_process(SmProcesses *processes, SmSpan id)
{
    SmProcess *process = g_new0(SmProcess, 1);
    process->id = sm_span_copy(id);
    g_ptr_array_add(processes->all, process);
    g_hash_table_add(processes->alive, process);
    return process;
}

/* stand_in, if not NULL, is the process that an unknown id belongs to. */
static SmProcess *with_pid(SmProcesses *processes, SmSpan pid, SmProcess *stand_in)
{
    SmProcess *process =
        g_hash_table_lookup(processes->by_pid, sm_span_assign(processes->key, pid));
    if (process)
        return process;
    if (stand_in)
        processes->nameless = NULL;
    process = stand_in ? stand_in : add_process(processes, pid);
    g_hash_table_insert(processes->by_pid, sm_span_copy(pid), process);
    return process;
}

void sm_processes_attach(SmProcesses *processes, SmSpan pid)
{
    with_pid(processes, pid, NULL);
}

static SmProcess *without_pid(SmProcesses *processes)
{
    if (!processes->all->len)
        processes->nameless = add_process(processes, sm_span("main"));
    GHashTableIter alive;
    void *only;
    g_hash_table_iter_init(&alive, processes->alive);
    if (g_hash_table_size(processes->alive) == 1 && g_hash_table_iter_next(&alive, &only, NULL))
        return only;
    return processes->all->pdata[0];
}

static bool starts_process(const SmCallLine *line)
{
    return sm_span_is(line->name, "clone") || sm_span_is(line->name, "clone3") ||
           sm_span_is(line->name, "fork") || sm_span_is(line->name, "vfork");
}

SmProcess *sm_processes_find(SmProcesses *processes, const SmCallLine *line)
{
    /* With -q no child is announced; but one that is inside a call can only resume it. */
    SmProcess *nameless = processes->nameless;
    const bool may_be_first = nameless && (!nameless->in_call || line->kind == SM_LINE_RESUMED);
    SmProcess *process = line->pid.length
                             ? with_pid(processes, line->pid, may_be_first ? nameless : NULL)
                             : without_pid(processes);
    process->in_call = line->is_unfinished;
    if (line->kind == SM_LINE_EXIT)
        g_hash_table_remove(processes->alive, process);
    const SmSpan child = {line->result.text, sm_span_digits(line->result)};
    if (processes->nameless && child.length && !sm_span_is(child, "0") && starts_process(line))
        with_pid(processes, child, NULL);
    return process;
}

const GPtrArray *sm_processes_all(const SmProcesses *processes)
{
    return processes->all;
}
