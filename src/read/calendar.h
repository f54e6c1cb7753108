#ifndef SM_CALENDAR_H
#define SM_CALENDAR_H
#include "read/clock.h"

/* The start of a day in seconds since 1970, from the texts that stand before and after a time of
 * day: "Thu, 30 Dec 2010 " and " +0100". Without a date it is the first day of 1970, and without
 * a year a day of 2000. */
SmMoment sm_calendar_day(const char *before, const char *after);
#endif
