#include "read/calendar.h"
#include "trace/builder.h"
#include <time.h>

static const struct {
    const char *name;
    int hours;
} zones[] = {{"Z", 0},    {"UTC", 0},  {"GMT", 0},  {"BST", 1},  {"CET", 1},
             {"CEST", 2}, {"EST", -5}, {"EDT", -4}, {"CST", -6}, {"CDT", -5},
             {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7}};

/* An offset, perhaps after "UTC" and before a name that then adds nothing; or a name alone. */
static bool read_zone(const char *text, long *offset)
{
    *offset = 0;
    if (!*text)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++)
        if (g_ascii_strcasecmp(text, zones[i].name) == 0) {
            *offset = 3600L * zones[i].hours;
            return true;
        }
    if (g_str_has_prefix(text, "UTC") || g_str_has_prefix(text, "GMT"))
        text += 3;
    struct tm fields = {0};
    const char *rest = strptime(text, "%z", &fields);
    *offset = fields.tm_gmtoff;
    return rest && strchr(" [", *rest);
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (SmSpan rest = sm_span(text); sm_span_word(&rest).length;)
        count++;
    return count;
}

/* layouts stand between bars. */
static int64_t read_date(const char *date, const char *layouts)
{
    for (SmSpan rest = sm_span(layouts); rest.length;) {
        g_autofree char *layout = sm_span_copy(sm_span_until(&rest, '|'));
        struct tm fields = {.tm_year = 100};
        const char *end = strptime(date, layout, &fields);
        const int year = fields.tm_year + 1900;
        /* %Y takes a number of any length, which would make a year of a day. */
        const bool is_year = year >= 1000 || g_str_has_prefix(date, "000");
        /* A space in a layout also matches nothing, which suits only 20101230. */
        const bool is_whole = count_words(date) == count_words(layout) ||
                              (sm_span_digits(sm_span(date)) == 8 && layout[1] == 'Y');
        if (end && !*end && is_year && is_whole &&
            g_date_valid_dmy((GDateDay)fields.tm_mday, (GDateMonth)(fields.tm_mon + 1),
                             (GDateYear)year))
            return timegm(&fields);
    }
    return SM_NO_TIME;
}

/* Just the numbers and the month's name, between spaces. */
static char *bare_date(const char *before, SmSpan year)
{
    struct tm fields;
    const char *after_weekday = strptime(before, "%a", &fields);
    g_autofree char *words = g_strdup(after_weekday ? after_weekday : before);
    SmSpan date = sm_span_trim(sm_span(g_strdelimit(words, "/-.,:_[", ' ')));
    if (date.length > 1 && sm_span_ends(date, "T") && g_ascii_isdigit(date.text[date.length - 2]))
        date.length--;
    else if (sm_span_ends(date, " at"))
        date.length -= strlen(" at");
    return g_strstrip(
        g_strdup_printf("%.*s %.*s", (int)date.length, date.text, (int)year.length, year.text));
}

/* ctime() and Java put the year last: "Thu Dec 30 14:32:00 CET 2010". */
static SmSpan take_year(SmSpan *after)
{
    const SmSpan last = sm_span_from(*after, after->length - MIN(after->length, 4));
    if (sm_span_digits(last) < 4 || (after->length > 4 && last.text[-1] != ' '))
        return sm_span("");
    after->length -= 4;
    return last;
}

SmMoment sm_calendar_day(const char *before, const char *after)
{
    SmSpan rest = sm_span_trim(sm_span(after));
    g_autofree char *date = bare_date(before, take_year(&rest));
    g_autofree char *zone = sm_span_copy(sm_span_trim(rest));
    long offset;
    if (!read_zone(zone, &offset))
        return (SmMoment){SM_NO_TIME, SM_NO_TIME, false};
    const int64_t day =
        *date ? read_date(date, "%Y %m %d|%d %b %y|%d %b %Y|%b %d %Y|%Y %b %d|%b %d|%d %b") : 0;
    SmMoment moment = {day, day, day == SM_NO_TIME};
    if (moment.has_two_readings) {
        moment.day_first = read_date(date, "%d %m %y|%d %m %Y|%d %m");
        moment.month_first = read_date(date, "%m %d %y|%m %d %Y|%m %d");
    }
    /* Those who write points put the day first. */
    if (strchr(before, '.') && moment.day_first != SM_NO_TIME)
        moment = (SmMoment){moment.day_first, moment.day_first, false};
    moment.day_first -= moment.day_first == SM_NO_TIME ? 0 : offset;
    moment.month_first -= moment.month_first == SM_NO_TIME ? 0 : offset;
    return moment;
}
