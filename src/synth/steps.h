#ifndef SM_STEPS_H
#define SM_STEPS_H
#include "synth/boolean.h"
#include "trace/events.h"

/* A table of the steps of scenarios and machines. It owns them, and holds each once: two steps
 * with one event, equal guards and the same actions are one pointer, spelled as first seen. */
typedef struct SmSteps SmSteps;

/* What a step reacts to. Held once too. */
typedef struct {
    const char *name; /* "T [x0&~x1]" */
    const char *event;
    const SmBoolean *guard;
} SmGuardedEvent;

typedef struct {
    const char *name; /* "T [x0&~x1] (z5, z6)": its name as an SmEvent */
    const SmGuardedEvent *input;
    const char *actions; /* "(z5, z6)" */
} SmStep;

SmSteps *sm_steps_new(void);
void sm_steps_free(SmSteps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSteps, sm_steps_free)

/* The messages of these three name no place. */

/* The SmGuardedEvents of "A" or "A|B [guard]", one for each event, in an array that the table owns.
 */
const GPtrArray *sm_steps_inputs(SmSteps *steps, const char *text, GError **error);
/* The step with the actions "z5, z6". */
const SmStep *sm_steps_step(SmSteps *steps, const SmGuardedEvent *input, const char *actions,
                            GError **error);
/* For each event of an alphabet, the SmStep that it names. The array borrows them. */
GPtrArray *sm_steps_of_events(SmSteps *steps, const SmEvents *events, GError **error);

/* Which of these SmSteps cannot both leave one state, as a square matrix: those with one event
 * and equal or overlapping guards, unless they are the same step. Free with g_free(). */
bool *sm_steps_clashes(SmSteps *steps, const GPtrArray *list, GError **error);
#endif
