#include "base/progress.h"
#include <math.h>

bool sm_progress_note(const SmProgress *progress, const SmProgressNote *note, GError **error)
{
    if (!progress || progress->report(progress->data, note))
        return true;
    return sm_fail(error, SM_ERROR_CANCELLED, "%s was cancelled", note->task);
}

bool sm_progress(const SmProgress *progress, const char *task, double done, GError **error)
{
    return sm_progress_note(progress, &(SmProgressNote){task, done, NAN}, error);
}
