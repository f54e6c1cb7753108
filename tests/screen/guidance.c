/* The screen says what can be typed and pressed now. */
#include "fixtures.h"

Test(screen_guidance, the_prompt_shows_what_a_command_takes)
{
    fixture_start();
    screen_keys("5 t");
    screen_wait("never C [or D] [until E]");
    screen_keys("C-c 1 P");
    screen_wait(":set partial none|start|end|both  Which ends");
    screen_keys("C-c");
    screen_wait("model: ");
    fixture_quit();
}

Test(screen_guidance, names_with_spaces_are_completed_with_or_without_their_quote)
{
    test_path("a.csv", "case,event\n1,log in\n1,pay bill\n1,log out\n");
    screen_start(80, 24, "a.csv");
    screen_wait("model: ");
    screen_type(":rule after lo\t");
    screen_wait(":rule after \"log");
    screen_type("o\tnever \"pa\t");
    screen_wait(":rule after \"log out\" never \"pay bill\"");
    screen_keys("Enter");
    screen_wait("[x] after \"log out\" never \"pay bill\"");
    fixture_quit();
}

Test(screen_guidance, the_key_bar_offers_unblocking_only_where_traces_block)
{
    screen_start(200, 60, fixture_traces("open flush read close\n"));
    screen_command("rule after close never read");
    cr_assert_null(strstr(screen_wait("switched on"), "s unblock"));
    cr_assert_null(strstr(screen_text(), "c challenge"));
    screen_command("rule after flush never read");
    screen_wait("s unblock");
    screen_keys("s 1");
    screen_wait("1 distinct set aside");
    fixture_quit();
}

Test(screen_guidance, an_unrefined_model_says_so_and_one_key_refines_it_in_any_view)
{
    screen_start(80, 24, "--eps", "100", fixture_traces(""));
    screen_wait("press A to refine");
    screen_keys("7 A");
    screen_wait("applied ");
    cr_assert_not(fixture_accepts("open close read close"));
    screen_keys("1");
    cr_assert_null(strstr(screen_wait("; refined "), "press A"));
    fixture_quit();
}

Test(screen_guidance, the_plot_sets_a_length_against_the_best)
{
    screen_start(80, 24, "--eps", "0.2:100:99.8", fixture_traces(""));
    screen_wait("model: ");
    screen_keys("2");
    screen_wait("; the best");
    const double best = number_after(", length ");
    screen_keys("Up");
    cr_assert_eq(number_after("; best is "), best);
    cr_assert_gt(number_after(", length "), best);
    fixture_quit();
}

Test(screen_guidance, samples_are_previewed_and_completed)
{
    screen_start(80, 24, "--ascii");
    screen_wait("<START> ZipOutputStream");
    screen_type(":sample ov\t\r");
    screen_wait("oven.traces: 300 traces");
    screen_command("sample fridge");
    screen_wait("no such sample");
    fixture_quit();
}

Test(screen_guidance, a_sample_starts_afresh)
{
    fixture_start();
    screen_command("set method k-tails");
    screen_wait("method k-tails, seed 1");
    screen_keys("Enter");
    screen_wait("Evidence");
    screen_command("sample player");
    screen_wait("player.traces: 300");
    fixture_settle();
    cr_assert(!strstr(screen_text(), "k-tails") && !strstr(screen_text(), "Evidence"), "%s",
              screen_text());
    fixture_quit();
}
