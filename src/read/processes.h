#ifndef SM_PROCESSES_H
#define SM_PROCESSES_H
#include "read/call_line.h"

/* Which process a line of strace or ltrace comes from. On a terminal strace leaves the id out
 * while only one process is alive, and so may not tell the first one's until later. */
typedef struct SmProcesses SmProcesses;

typedef struct {
    char *id;          /* "main" if the first lines had none */
    GQueue calls;      /* for the reader: those that wait, freed with g_free() */
    GQueue open_calls; /* those of them that have not returned, innermost first */
    bool in_call;      /* its last line was unfinished */
} SmProcess;

SmProcesses *sm_processes_new(void);
void sm_processes_free(SmProcesses *processes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmProcesses, sm_processes_free)

/* Takes note of "strace: Process PID attached". */
void sm_processes_attach(SmProcesses *processes, SmSpan pid);

/* Must see every line about a call, a signal or an exit, in order. */
SmProcess *sm_processes_find(SmProcesses *processes, const SmCallLine *line);

const GPtrArray *sm_processes_all(const SmProcesses *processes); /* of SmProcess */
#endif
