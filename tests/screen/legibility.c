/* Nothing that the user needs is cut off, run together or scrolled away. */
#include "fixtures.h"

Test(screen_legibility, a_table_scrolls_sideways_only_as_far_as_it_has_text)
{
    screen_start(80, 24,
                 test_path("long.traces", "first a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2 b3 b4 b5 last\n"
                                          "short one\n"));
    screen_wait("1  first a1");
    screen_keys("l l l l l l l l");
    assert_contains(screen_wait_gone("1  first a1"), "1  short one");
    screen_wait("1  …");
    screen_keys("h h");
    screen_wait("1  first a1");
    fixture_quit();
}

Test(screen_legibility, names_with_spaces_stay_apart_in_a_sequence)
{
    test_path("a.csv", "case,event\n1,log in\n1,pay bill\n1,log out\n");
    screen_start(80, 24, "a.csv");
    screen_wait("\n\"log in\" \"pay bill\" \"log out\"");
    screen_command("rule after \"log in\" never \"pay bill\"");
    screen_wait("a.csv:3: \"log in\" [\"pay bill\"] \"log out\"");
    screen_keys("Enter");
    screen_wait("\n\"log in\" [\"pay bill\"] \"log out\"");
    fixture_quit();
}

Test(screen_legibility, the_lines_of_a_long_trace_open_at_the_marked_event)
{
    const char *name = "a-log-of-one-case-with-a-very-long-name-indeed.csv";
    g_autoptr(GString) text = g_string_new("case,event\n");
    for (int row = 0; row < 100; row++)
        g_string_append(text, row == 70 ? "1,fail\n" : "1,poll\n");
    test_path(name, text->str);
    screen_start(80, 24, name);
    screen_wait("indeed.csv: 1 trace, 2 event names");
    screen_keys("Tab Enter");
    screen_wait("1 trace with fail");
    screen_keys("Enter");
    screen_wait("indeed.csv:72  71. fail");
    fixture_quit();
}

Test(screen_legibility, tabs_keep_the_titles_that_fit)
{
    fixture_start();
    screen_command("samples");
    screen_command("import");
    screen_wait(" 1 Traces 2 Plot 3 Cand. 4 Auto. 5 Rules 6 Refine 7 Try 8 Samples [9 Import]");
    screen_keys("2");
    assert_contains(screen_wait(" 1 [2 Reachability] 3 Cand."), "8 Samples 9 Import\n");
    fixture_quit();
}

Test(screen_legibility, the_first_lesson_fits_the_smallest_screen)
{
    screen_start(80, 24, "--ascii");
    screen_command("sample player");
    screen_command("eps 0.5");
    fixture_settle();
    screen_keys("2");
    cr_assert_null(strstr(screen_wait("< eps 0.5"), "step"));
    screen_keys("4");
    cr_assert_null(strstr(screen_wait("s4 |"), "HJKL"), "%s", screen_text());
    fixture_quit();
}
