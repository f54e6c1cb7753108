/* The libraries read dates and zones, once for each day. The time of day is read here, because
 * none of them keeps nanoseconds. */
#include "read/clock.h"
#include "read/calendar.h"
#include "trace/builder.h"

#define SECOND INT64_C(1000000000)
enum { MAX_TIME_BYTES = 100, MAX_KNOWN_DAYS = 100000 };

struct SmClock {
    int64_t unit;     /* of bare numbers, in nanoseconds; 0 until the first one */
    GHashTable *days; /* the texts before and after the time of day, to an SmMoment in seconds */
};

SmClock *sm_clock_new(SmTimeUnit unit)
{
    static const int64_t units[] = {
        [SM_UNIT_S] = SECOND, [SM_UNIT_MS] = 1000000, [SM_UNIT_US] = 1000, [SM_UNIT_NS] = 1};
    SmClock *clock = g_new(SmClock, 1);
    *clock = (SmClock){units[unit], g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return clock;
}

void sm_clock_free(SmClock *clock)
{
    if (clock)
        g_hash_table_unref(clock->days);
    g_free(clock);
}

static bool take_mark(SmSpan *text, char mark)
{
    if (text->length < 2 || text->text[0] != mark || !g_ascii_isdigit(text->text[1]))
        return false;
    *text = sm_span_from(*text, 1);
    return true;
}

/* UINT64_MAX if there are no digits, or too many. */
static uint64_t take_number(SmSpan *text)
{
    const SmSpan digits = {text->text, sm_span_digits(*text)};
    *text = sm_span_from(*text, digits.length);
    uint64_t number;
    return sm_span_number(digits, &number) ? number : UINT64_MAX;
}

/* ".25" or ",25", in nanoseconds if the whole is unit. */
static int64_t take_fraction(SmSpan *text, int64_t unit)
{
    if (!take_mark(text, '.') && !take_mark(text, ','))
        return 0;
    int64_t fraction = 0;
    const size_t digits = sm_span_digits(*text);
    for (size_t i = 0; i < digits; i++)
        fraction += (text->text[i] - '0') * (unit /= 10);
    *text = sm_span_from(*text, digits);
    return fraction;
}

static int64_t unit_for(uint64_t number)
{
    int64_t unit = SECOND;
    while (unit > 1 && number >= (uint64_t)(INT64_MAX / unit))
        unit /= 1000;
    return unit;
}

static bool read_number(SmClock *clock, SmSpan text, int64_t *time)
{
    const bool negative = take_mark(&text, '-');
    const uint64_t whole = take_number(&text);
    if (whole == UINT64_MAX)
        return false;
    const int64_t unit = clock->unit ? clock->unit : unit_for(whole);
    const int64_t fraction = take_fraction(&text, unit);
    if (text.length || whole >= (uint64_t)(INT64_MAX / unit))
        return false;
    clock->unit = unit;
    *time = ((int64_t)whole * unit + fraction) * (negative ? -1 : 1);
    return true;
}

/* Where "14:32" starts, or the text's length. A year before a colon is no hour. */
static size_t find_time_of_day(SmSpan text)
{
    size_t digits = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] == ':' && (digits == 1 || digits == 2))
            return i - digits;
        digits = g_ascii_isdigit(text.text[i]) ? digits + 1 : 0;
    }
    return text.length;
}

static bool take_time_of_day(SmSpan *text, int64_t *time)
{
    uint64_t hours = take_number(text);
    const uint64_t minutes = take_mark(text, ':') ? take_number(text) : UINT64_MAX;
    const uint64_t seconds = take_mark(text, ':') ? take_number(text) : 0;
    const int64_t fraction = take_fraction(text, SECOND);
    SmSpan rest = *text;
    const SmSpan half = sm_span_word(&rest);
    const bool is_am = sm_span_is(half, "AM") || sm_span_is(half, "am");
    if (is_am || sm_span_is(half, "PM") || sm_span_is(half, "pm")) {
        hours = hours > 12 ? UINT64_MAX : hours % 12 + (is_am ? 0 : 12);
        *text = rest;
    }
    if (hours > 24 || minutes > 59 || seconds > 60)
        return false;
    *time = (int64_t)(hours * 3600 + minutes * 60 + seconds) * SECOND + fraction;
    return true;
}

static SmMoment day_of(SmClock *clock, SmSpan before, SmSpan after)
{
    char key[MAX_TIME_BYTES + 2];
    memcpy(key, before.text, before.length);
    key[before.length] = '\n';
    memcpy(key + before.length + 1, after.text, after.length);
    key[before.length + 1 + after.length] = '\0';
    const SmMoment *known = g_hash_table_lookup(clock->days, key);
    if (known)
        return *known;
    g_autofree char *date = sm_span_copy(before);
    const SmMoment day = sm_calendar_day(date, key + before.length + 1);
    if (g_hash_table_size(clock->days) == MAX_KNOWN_DAYS)
        g_hash_table_remove_all(clock->days);
    g_hash_table_insert(clock->days, g_strdup(key), g_memdup2(&day, sizeof day));
    return day;
}

/* Stand-ins such as the years 1 and 9999 do not fit in nanoseconds; they stay first and last. */
static int64_t at_time(int64_t day, int64_t time_of_day)
{
    const int64_t most = INT64_MAX / SECOND - 2 * 86400;
    return day == SM_NO_TIME ? SM_NO_TIME : CLAMP(day, -most, most) * SECOND + time_of_day;
}

static bool has_digit(SmSpan text)
{
    while (text.length && !g_ascii_isdigit(*text.text))
        text = sm_span_from(text, 1);
    return text.length;
}

/* 20101230T143200Z */
static bool read_compact(SmSpan text, SmMoment *moment)
{
    g_autofree char *copy = sm_span_copy(text);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(copy, utc);
    if (time)
        moment->day_first = moment->month_first =
            at_time(g_date_time_to_unix(time), INT64_C(1000) * g_date_time_get_microsecond(time));
    return time;
}

bool sm_clock_read(SmClock *clock, SmSpan text, SmMoment *moment)
{
    moment->has_two_readings = false;
    if (text.length > MAX_TIME_BYTES)
        return false;
    if (read_number(clock, text, &moment->day_first)) {
        moment->month_first = moment->day_first;
        return true;
    }
    if (sm_span_digits(text) == 8 && sm_span_starts(sm_span_from(text, 8), "T") &&
        read_compact(text, moment))
        return true;
    const SmSpan before = {text.text, find_time_of_day(text)};
    SmSpan after = sm_span_from(text, before.length);
    int64_t time_of_day = 0;
    if (after.length ? !take_time_of_day(&after, &time_of_day) : !has_digit(text))
        return false;
    const SmMoment day = day_of(clock, before, after);
    *moment = (SmMoment){at_time(day.day_first, time_of_day), at_time(day.month_first, time_of_day),
                         day.has_two_readings};
    return day.day_first != SM_NO_TIME || day.month_first != SM_NO_TIME;
}

static double take_unit(const char **text)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1},     {"sec", 1},   {"", 1},
                 {"m", 60},    {"min", 60},  {"h", 3600},  {"d", 86400}, {"w", 604800}};
    *text += strspn(*text, " ");
    const SmSpan name = {*text, strspn(*text, G_CSET_a_2_z)};
    *text += name.length;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (sm_span_is(name, units[i].name))
            return units[i].seconds;
    return 0;
}

bool sm_duration_parse(const char *text, int64_t *nanoseconds, GError **error)
{
    double total = 0, unit = 1;
    const char *rest = text;
    while (unit > 0 && g_ascii_isdigit(*rest)) {
        char *end;
        const double count = g_ascii_strtod(rest, &end);
        rest = end;
        unit = take_unit(&rest);
        total += count * unit * 1e9;
    }
    if (*rest || unit <= 0 || !(total >= 1 && total < 9e18))
        return sm_fail(error, SM_ERROR_USAGE,
                       "\"%s\" is no duration; write one such as 500ms, 30s, 15m, 2h or 1d", text);
    *nanoseconds = (int64_t)(total + 0.5);
    return true;
}
