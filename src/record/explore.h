#ifndef SM_EXPLORE_H
#define SM_EXPLORE_H
#include "record/run.h"

/* Random runs of a subject, and what they have shown. */
typedef struct {
    SmSubject *subject;
    GPtrArray *runs;     /* in which every move succeeded */
    GPtrArray *refusals; /* short runs in which the last move, and only that, threw or blocked */
    GHashTable *origins; /* an event's name to the latest run that shows it */
} SmExplorer;

SmExplorer *sm_explorer_new(SmSubject *subject);
void sm_explorer_free(SmExplorer *explorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmExplorer, sm_explorer_free)

/* Adds runs until there are count, or the subject's time is up. Sets the subject's error if no
 * instance can be made. */
void sm_explore(SmExplorer *explorer, size_t count);

/* Performs one random run, without adding it. It is empty if no instance came about. */
GArray *sm_explorer_draw_run(SmExplorer *explorer);
void sm_explorer_keep(SmExplorer *explorer, GArray *run); /* takes a reference */

/* Goes on from a run with random calls, and adds it to the runs. */
void sm_explore_from(SmExplorer *explorer, const GArray *start, SmObjectState object);

/* Adds a run that showed something new, and some that go on from it to show where it leads. */
void sm_explore_witness(SmExplorer *explorer, const GArray *run);

/* Finds the calls, such as close(), after which many others never work again. Later runs make them
 * less often, so as to see more of what comes before. */
void sm_explorer_mark_terminal_calls(const SmExplorer *explorer);
#endif
