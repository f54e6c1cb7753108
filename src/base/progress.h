#ifndef SM_PROGRESS_H
#define SM_PROGRESS_H
#include "base/error.h"

typedef struct {
    const char *task; /* a static string, such as "training" */
    double done;      /* 0 to 1, or NAN if the total is unknown */
    double loss;      /* nats an event while training, otherwise NAN */
} SmProgressNote;

/* How long work reports, and how it is cancelled. Wherever one is taken, NULL means neither. */
typedef struct {
    /* Runs on the thread that started the work. Returns false to cancel it. */
    bool (*report)(void *data, const SmProgressNote *note);
    void *data;
} SmProgress;

/* Both return false, with SM_ERROR_CANCELLED, if the work is to stop. */
bool sm_progress_note(const SmProgress *progress, const SmProgressNote *note, GError **error);
bool sm_progress(const SmProgress *progress, const char *task, double done, GError **error);
#endif
