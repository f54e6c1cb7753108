#include "read/clock.h"
#include "read/expect.h"

#define SECOND INT64_C(1000000000)

static int64_t time_of(const char *text)
{
    g_autoptr(SmClock) clock = sm_clock_new(SM_UNIT_AUTO);
    SmMoment moment;
    if (!sm_clock_read(clock, sm_span(text), &moment))
        return INT64_MIN;
    return moment.day_first != INT64_MIN ? moment.day_first : moment.month_first;
}

Test(read_times, spellings_of_one_moment)
{
    static const char *const spellings[] = {"2010-12-30T13:32:00Z",
                                            "2010-12-30 14:32:00+01:00",
                                            "2010/12/30 13:32",
                                            "2010-12-30 08:32:00.000 -0500 EST",
                                            "30.12.2010 13:32",
                                            "30/12/10 13:32:00",
                                            "12/30/2010 1:32:00 PM",
                                            "30-Dec-2010 13:32:00 UTC",
                                            "30/Dec/2010:15:32:00 +0200",
                                            "Thu, 30 Dec 2010 13:32:00 GMT",
                                            "Thu Dec 30 14:32:00 CET 2010",
                                            "December 30, 2010 at 1:32 pm",
                                            "20101230T133200Z",
                                            "20101230 13:32:00",
                                            "1293715920",
                                            "1293715920000",
                                            "1293715920000000",
                                            "1293715920000000000"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        cr_expect_eq(time_of(spellings[i]), 1293715920 * SECOND, "%s", spellings[i]);
}

Test(read_times, agree_with_glib)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    for (int i = 0; i < 500; i++) {
        const int64_t seconds = (int64_t)gsl_rng_uniform_int(random, 4000000000);
        g_autoptr(GTimeZone) zone =
            g_time_zone_new_offset(900 * ((int)gsl_rng_uniform_int(random, 96) - 48));
        g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(seconds);
        g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
        g_autofree char *text = g_date_time_format(local, "%FT%T.000000007%:z");
        cr_assert_eq(time_of(text), seconds * SECOND + 7, "%s", text);
    }
}

Test(read_times, parts_of_a_time)
{
    cr_assert_eq(time_of("00:00:01,5"), 3 * SECOND / 2);
    cr_assert_eq(time_of("12:00 AM"), 0);
    cr_assert_eq(time_of("1970-01-02"), 86400 * SECOND);
    cr_assert_eq(time_of("-2.5"), -5 * SECOND / 2);
    cr_assert_lt(time_of("May 20 16:15:27"), time_of("Jun  1 00:00:00"));
    cr_assert_lt(time_of("03-17 16:13:38.811"), time_of("03-18 00:00:00"));
    cr_assert_gt(time_of("9999-12-31"), time_of("2200-01-01"));
}

Test(read_times, nonsense)
{
    static const char *const texts[] = {"soon",  "-",     "2023-02-29",           "2024-13-01",
                                        "32:05", "10:61", "2024-01-01 10:00 XYZ", "1.2E+09"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        cr_expect_eq(time_of(texts[i]), INT64_MIN, "%s", texts[i]);
}

#define HEADER "case,event,timestamp\n"

Test(read_times, sorting_is_stable_and_exact)
{
    expect_traces("a",
                  HEADER "1,d,2024-01-01T10:00:00.000000002Z\n1,e,\n"
                         "1,b,2024-01-01T10:00:00.000000001Z\n1,c,2024-01-01T10:00:00.000000001Z\n"
                         "1,a,2024-01-01T11:00:00+02:00\n",
                  "a,b,c,d,e");
    expect_refusal("a", HEADER "1,a,1\n1,b,soon\n", "a:3: the time \"soon\" cannot be read");
    expect_traces("a", HEADER "1,a,1\n1,b,soon\n", "a,b", .time_column = "none");
}

Test(read_times, day_and_month_are_never_guessed)
{
#define DOUBTFUL HEADER "1,a,01/02/2024\n1,b,02/01/2024\n"
    expect_refusal("a", DOUBTFUL, "--date-order");
    expect_traces("a", DOUBTFUL, "b,a", .date_order = SM_DATES_DAY_FIRST);
    expect_traces("a", DOUBTFUL "2,c,13/01/2024\n", "b,a; c");
    expect_traces("a", DOUBTFUL "2,c,01/13/2024\n", "a,b; c");
    expect_refusal("a", DOUBTFUL "2,c,01/13/2024\n2,d,13/01/2024\n", "a:5:");
    expect_refusal("a", HEADER "1,a,02/02/2024\n1,b,03/01/2024\n", "--date-order");
    expect_traces("a", HEADER "1,a,01/03/2024\n1,b,01/02/2024\n", "b,a");
    expect_refusal("a", HEADER "1,a,01/03/2024\n1,b,01/02/2024\n", "--date-order",
                   .split_gap = "2d");
}

Test(read_times, units)
{
    static const char text[] = HEADER "1,a,5\n1,b,50000000000\n";
    expect_refusal("a", text, "--time-unit");
    expect_traces("a", text, "a; b", .time_unit = SM_UNIT_NS, .split_gap = "49s");
}
