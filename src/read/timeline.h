#ifndef SM_TIMELINE_H
#define SM_TIMELINE_H
#include "read/reader.h"

/* Hands events with their times to the builder. While it is open whether 01/02/2024 puts the day
 * or the month first, it holds them back; it never guesses where that would change a trace. */
typedef struct SmTimeline SmTimeline;

SmTimeline *sm_timeline_new(SmReader *reader);
void sm_timeline_free(SmTimeline *timeline);

/* With an empty time, the event stays behind the one before it. */
bool sm_timeline_add(SmTimeline *timeline, size_t trace, SmSpan event, SmSpan time, size_t line,
                     GError **error);
bool sm_timeline_finish(SmTimeline *timeline, GError **error);
#endif
