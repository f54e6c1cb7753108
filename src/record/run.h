#ifndef SM_RUN_H
#define SM_RUN_H
#include "record/subject.h"

/* A call with its arguments. A run is a GArray of them, of which the first makes the object. */
typedef struct {
    SmOperation *operation; /* NULL if every one that was wanted is dropped */
    const char *expression; /* lasts as long as the subject; equal texts share an address */
    SmOutcome outcome;
    bool reusable; /* its result is worth passing to a later call */
} SmMove;

/* The state after the first moves of a run. */
typedef struct {
    const GArray *run;
    size_t length;
} SmSpot;

#define sm_run_move(run, index) (&g_array_index(run, SmMove, index))

GArray *sm_run_new(void);
GArray *sm_run_prefix(const GArray *run, size_t length);
GPtrArray *sm_run_list_new(void); /* an array that owns its runs */

static inline const char *sm_move_event(const SmMove *move)
{
    return move->operation->call->events[move->outcome];
}

/* A way to go on from the first length moves of run: with arguments that worked before, or new
 * ones. The second form picks one of the call's operations. */
SmMove sm_move_draw(SmSubject *subject, SmOperation *operation, const GArray *run, size_t length);
SmMove sm_move_draw_call(SmSubject *subject, const SmCall *call, const GArray *run, size_t length);

/* Performs the moves from index first on, even past an exception, and sets their outcomes. With
 * first 0 it starts afresh; otherwise the earlier moves must be just what was last performed.
 * The last move's operation learns from its outcome. */
void sm_run_perform(SmSubject *subject, GArray *run, size_t first);

/* Whether the first length moves of both had the same outcomes. */
bool sm_runs_agree(const GArray *a, const GArray *b, size_t length);

/* How the object in the JVM stands to a run. */
typedef enum {
    SM_OBJECT_LOST,     /* the run must be performed anew */
    SM_OBJECT_EXACT,    /* it has been through just the run's moves */
    SM_OBJECT_DISTURBED /* and through calls that threw, which may have changed it all the same */
} SmObjectState;

/* Performs move after run, and appends it if it succeeds. Gives SM_NOT_REACHED if the run had to
 * be performed anew and turned out differently. */
SmOutcome sm_run_extend(SmSubject *subject, GArray *run, SmMove move, SmObjectState *object);

/* The same for any way to make a call, on a new object. */
SmOutcome sm_run_try(SmSubject *subject, GArray *run, const SmCall *call);

/* Performs the run anew, and cuts it before the first move that now fails. Its outcomes are then
 * those of just these calls, with none left out in between. */
void sm_run_settle(SmSubject *subject, GArray *run);
#endif
