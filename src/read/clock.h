#ifndef SM_CLOCK_H
#define SM_CLOCK_H
#include "read/read.h"
#include "read/span.h"

/* Reads the times of one column, in their many spellings, as nanoseconds since 1970. */
typedef struct SmClock SmClock;

typedef struct {
    int64_t day_first, month_first; /* SM_NO_TIME for a reading that gives no date */
    bool has_two_readings;          /* it is spelled like 01/02/2024; otherwise the two are equal */
} SmMoment;

SmClock *sm_clock_new(SmTimeUnit unit);
void sm_clock_free(SmClock *clock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmClock, sm_clock_free)

/* A time without a zone counts as UTC. Returns false if text is no time in either reading. */
bool sm_clock_read(SmClock *clock, SmSpan text, SmMoment *moment);

/* "90", "1.5s", "15m", "1h30m"; also ns, us, ms, min, d and w. It must be above zero. */
bool sm_duration_parse(const char *text, int64_t *nanoseconds, GError **error);
#endif
