#include "read/timeline.h"
#include "base/limits.h"
#include "base/numeric.h"
#include "read/clock.h"

typedef struct {
    SmMoment moment;
    size_t line;
    uint32_t trace;
    SmEvent event;
} Held;

struct SmTimeline {
    SmReader *reader;
    SmClock *clock;
    SmDateOrder order;
    GArray *held;
    SmEvents *names; /* of held events */
    char *doubtful;  /* the first time that was held */
};

SmTimeline *sm_timeline_new(SmReader *reader)
{
    SmTimeline *timeline = g_new(SmTimeline, 1);
    *timeline = (SmTimeline){.reader = reader,
                             .clock = sm_clock_new(reader->options->time_unit),
                             .order = reader->options->date_order,
                             .held = g_array_new(false, false, sizeof(Held)),
                             .names = sm_events_new()};
    return timeline;
}

void sm_timeline_free(SmTimeline *timeline)
{
    if (!timeline)
        return;
    sm_clock_free(timeline->clock);
    g_array_unref(timeline->held);
    sm_events_unref(timeline->names);
    g_free(timeline->doubtful);
    g_free(timeline);
}

static int64_t time_of(const SmTimeline *timeline, SmMoment moment)
{
    return timeline->order == SM_DATES_MONTH_FIRST ? moment.month_first : moment.day_first;
}

static bool release(SmTimeline *timeline, GError **error)
{
    for (size_t i = 0; i < timeline->held->len; i++) {
        const Held *held = &g_array_index(timeline->held, Held, i);
        const char *name = sm_events_name(timeline->names, held->event);
        if (!sm_trace_builder_add(timeline->reader->builder, held->trace, name, strlen(name),
                                  held->line, time_of(timeline, held->moment), error))
            return false;
    }
    g_array_set_size(timeline->held, 0);
    return true;
}

static bool hold(SmTimeline *timeline, size_t trace, SmSpan event, SmMoment moment, size_t line,
                 GError **error)
{
    if (timeline->held->len == SM_MAX_EVENTS)
        return sm_input_refuse(timeline->reader->input, error, SM_MAX_EVENTS,
                               "events; use a part of the input");
    const Held held = {moment, line, (uint32_t)trace,
                       sm_reader_intern(timeline->reader, timeline->names, event, line, error)};
    g_array_append_val(timeline->held, held);
    return held.event != SM_NO_EVENT;
}

static bool fail_time(const SmTimeline *timeline, SmSpan time, size_t line, const char *problem,
                      GError **error)
{
    return sm_fail(error, SM_ERROR_USAGE, "%s:%zu: the time \"%.*s\" %s",
                   sm_input_name(timeline->reader->input), line, SM_SPAN_SHOWN(time), problem);
}

static bool read_moment(SmTimeline *timeline, SmSpan time, size_t line, SmMoment *moment,
                        GError **error)
{
    if (!sm_clock_read(timeline->clock, time, moment))
        return fail_time(timeline, time, line,
                         sm_span_digits(time) == time.length
                             ? "is too large; give its unit with --time-unit"
                             : "cannot be read; write it as 2024-01-31 14:30:00, or keep the "
                               "file's order with --time-column none",
                         error);
    if (!timeline->order && (moment->day_first == SM_NO_TIME || moment->month_first == SM_NO_TIME))
        timeline->order =
            moment->day_first == SM_NO_TIME ? SM_DATES_MONTH_FIRST : SM_DATES_DAY_FIRST;
    return time_of(timeline, *moment) != SM_NO_TIME ||
           fail_time(timeline, time, line,
                     timeline->order == SM_DATES_DAY_FIRST
                         ? "has the month first, but earlier dates or --date-order have the day"
                         : "has the day first, but earlier dates or --date-order have the month",
                     error);
}

bool sm_timeline_add(SmTimeline *timeline, size_t trace, SmSpan event, SmSpan time, size_t line,
                     GError **error)
{
    SmMoment moment = {SM_NO_TIME, SM_NO_TIME, false};
    if (time.length && !read_moment(timeline, time, line, &moment, error))
        return false;
    if (!timeline->order && (timeline->held->len || moment.has_two_readings)) {
        if (!timeline->doubtful)
            timeline->doubtful = sm_span_copy(time);
        return hold(timeline, trace, event, moment, line, error);
    }
    return (!timeline->held->len || release(timeline, error)) &&
           sm_trace_builder_add(timeline->reader->builder, trace, event.text, event.length, line,
                                time_of(timeline, moment), error);
}

static int by_trace_and_day_first(const void *left, const void *right)
{
    const Held *a = left, *b = right;
    return a->trace != b->trace ? SM_COMPARE(a->trace, b->trace)
                                : SM_COMPARE(a->moment.day_first, b->moment.day_first);
}

/* Whether the two readings sort a trace, or cut it, differently. */
static bool order_matters(const SmTimeline *timeline)
{
    g_autoptr(GArray) sorted = g_array_copy(timeline->held);
    g_array_sort(sorted, by_trace_and_day_first);
    const int64_t gap = timeline->reader->gap;
    for (size_t i = 1; i < sorted->len; i++) {
        const Held *a = &g_array_index(sorted, Held, i - 1), *b = a + 1;
        if (a->trace != b->trace || a->moment.day_first == SM_NO_TIME)
            continue;
        if (b->moment.month_first < a->moment.month_first)
            return true;
        const uint64_t one = (uint64_t)b->moment.day_first - (uint64_t)a->moment.day_first;
        const uint64_t other = (uint64_t)b->moment.month_first - (uint64_t)a->moment.month_first;
        if (gap && (one > (uint64_t)gap) != (other > (uint64_t)gap))
            return true;
    }
    return false;
}

bool sm_timeline_finish(SmTimeline *timeline, GError **error)
{
    if (timeline->held->len && order_matters(timeline))
        return fail_time(timeline, sm_span(timeline->doubtful),
                         g_array_index(timeline->held, Held, 0).line,
                         "is ambiguous: the day or the month may come first; add --date-order dmy "
                         "or --date-order mdy",
                         error);
    return release(timeline, error);
}
