#include "support/screen.h"
#include "synth/support.h"

Test(synth_view, shows_tree_conflicts_search_and_machine)
{
    screen_start(100, 30, SAMPLE("scenarios/safe.sc"));
    const char *screen = screen_wait("4 states, proved minimal");
    assert_contains(screen, "7 scenarios");
    assert_contains(screen, "3 states: impossible");
    assert_contains(screen, "4 states: found");
    assert_contains(screen, "Conflicts of node 0");
    assert_contains(screen, "digit [right] (beep, unbolt), safe.sc:");
    screen_keys("c");
    screen_wait("Conflicts of node 1 ");
    screen_keys("Enter");
    screen_wait("15 transitions");
    screen_command("export safe.gv");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);
    g_auto(Run) run =
        run_specmine("check", test_path("safe.gv", NULL), SAMPLE("scenarios/safe.sc"));
    cr_assert_eq(run.status, 0, "%s", run.err);
}

Test(synth_view, shows_a_contradiction)
{
    test_path("bad.sc", "A; B\n; z1\n\nA; B\n; z2\n");
    screen_start(160, 30, "bad.sc");
    assert_contains(screen_wait("bad.sc:1 and bad.sc:4 contradict"), "!     -  └ B [1] (z2)");
}

Test(synth_view, a_search_can_be_stopped_and_taken_up_again)
{
    g_autofree char *text = test_random_scenarios(1, 200, 40, 30);
    screen_start(160, 30, test_path("hopeless.sc", text));
    screen_wait("now trying");
    screen_keys("C-c");
    screen_wait("not proved minimal; stopped at");
    screen_keys("s");
    screen_wait("now trying");
    screen_command("open " SAMPLE("scenarios/safe.sc"));
    screen_wait("4 states, proved minimal");
}

static void save_the_safe(void)
{
    g_autofree char *text = test_read(SAMPLE("scenarios/safe.sc"));
    screen_start(100, 30, test_path("safe.sc", text));
    screen_command("save first.json");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);
}

Test(synth_view, a_workspace_brings_back_the_search_and_keeps_its_own_machine)
{
    save_the_safe();
    g_autofree char *saved = test_read(test_path("first.json", NULL));
    const char *machine = strstr(saved, "\"shown\"");
    g_autoptr(GString) renamed = g_string_new(machine);
    cr_assert_gt(g_string_replace(renamed, "\"1\"", "\"kept\"", 0), 0);
    g_string_prepend_len(renamed, saved, machine - saved);
    screen_start(100, 30, test_path("first.json", renamed->str));
    screen_wait("4 states, proved minimal");
    screen_command("save second.json");
    screen_wait("saved second.json");
    g_autofree char *second = test_read(test_path("second.json", NULL));
    cr_assert_str_eq(second, renamed->str);
}

Test(synth_view, a_workspace_says_that_the_scenarios_have_changed)
{
    save_the_safe();
    test_path("safe.sc", "A; B\nz1; z2\n");
    screen_start(100, 30, "first.json");
    screen_wait("safe.sc has changed");
    screen_wait("15 transitions");
    screen_command("synth");
    screen_wait("2 transitions");
}
