/* Each of the seven views, as a user drives it. */
#include "fixtures.h"

/* One state accepts everything, and two typed rules give refinement its work. */
static void start_with_one_cluster(void)
{
    screen_start(80, 24, "--eps", "100", "--no-polish", "--no-rules", fixture_traces(""));
    screen_command("rule after close never read");
    screen_command("rule after close never write");
    fixture_settle();
}

Test(screen_views, traces_are_grouped_and_lead_to_their_lines)
{
    screen_start(80, 24, test_path("few.traces", "a b\nc\na b\na b\n"));
    screen_wait("Traces: 4, 2 distinct, 7 events");
    screen_wait("3  a b");
    screen_keys("Enter");
    screen_wait("3 traces with just these events");
    cr_assert(strstr(screen_text(), "few.traces:4") && !strstr(screen_text(), "few.traces:2"));
    screen_keys("Escape");
    screen_wait("[1 Traces]");
    screen_type("/c\r");
    screen_wait("few.traces:2, 1 event");
    fixture_quit();
}

Test(screen_views, events_are_hidden_renamed_and_corrected)
{
    fixture_start();
    screen_wait("Training: loss");
    screen_wait("Held-out traces accepted: 100.0%");
    screen_keys("Tab");
    screen_type("/isOpen\r");
    screen_wait("isOpen is an observer");
    screen_keys("o");
    screen_wait("isOpen may change the state: as");
    screen_type("/write\r ");
    screen_wait("hidden");
    screen_type("/read\rruse\r");
    screen_wait("use (read)");
    cr_assert(fixture_accepts("open use close"));
    cr_assert_not(fixture_accepts("open write close"));
    screen_keys("u u");
    cr_assert(fixture_accepts("open write read close"));
    fixture_quit();
}

Test(screen_views, clusters_follow_the_lines)
{
    fixture_start();
    screen_keys("2");
    screen_command("eps 50 100 25");
    fixture_settle();
    screen_wait("3 values of eps");
    screen_wait(": 1 cluster, 0 outliers → ");
    screen_keys("Tab Down Down");
    screen_wait("◀ low 0");
    screen_wait("5 values of eps");
    cr_assert_gt(number_after("eps 0: "), 1);
    screen_keys("u");
    screen_wait("low 50");
    screen_keys("M");
    screen_wait("min-points 6");
    screen_keys("+ Right Right");
    screen_wait("zoom 1-");
    screen_wait_gone("point 1 ");
    screen_wait("likely next: ");
    screen_keys("e");
    screen_wait("fewer than 6");
    fixture_quit();
}

Test(screen_views, the_mouse_picks_tabs_and_drags_eps)
{
    fixture_start();
    screen_type("\033[<0;16;2M\033[<0;16;2m");
    screen_wait("[2 Reachability]");
    screen_command("eps 0 1000 500");
    screen_wait("high 1000");
    fixture_settle();
    screen_type("\033[<0;30;4M\033[<32;30;6M\033[<0;30;6m");
    cr_assert_lt(number_after("◀ high "), 1000);
    fixture_quit();
}

Test(screen_views, candidates_are_compared_and_chosen)
{
    screen_start(200, 60, "--eps", "0.2:100:99.8", "--reference", fixture_model(),
                 fixture_traces(""));
    screen_keys("3");
    screen_wait("k-tails");
    screen_wait("ref. F");
    screen_wait("shortest description");
    screen_command("diff 100 0.2");
    screen_wait("accepted only by");
    screen_wait("▶ eps 100");
    screen_keys("Escape");
    screen_wait("[3 Candidates]");
    cr_assert_not(fixture_accepts("open close read close"));
    screen_keys("g Down Enter");
    screen_wait("[4 Automaton]");
    cr_assert(fixture_accepts("open close read close"));
    fixture_quit();
}

Test(screen_views, the_automaton_is_drawn_and_leads_to_lines)
{
    screen_start(100, 40, fixture_model(), fixture_traces("open\nclose open\n"));
    screen_wait("2 of 202 traces break file.fsm");
    screen_keys("Down");
    screen_wait("file.traces:2");
    screen_wait("allowed: open");
    screen_keys("4");
    const char *screen = screen_wait("║ closed");
    assert_contains(screen, "▶ new");
    assert_contains(screen, "↺ isOpen:FALSE");
    cr_assert(strstr(screen, "▼") || strstr(screen, "─▶"));
    screen_type("/opened\rh");
    screen_wait("close → closed, taken 200 times");
    screen_keys("Enter");
    screen_wait("200 traces with close in opened");
    screen_wait("open [close]");
    screen_keys("q f");
    screen_wait("neighbours only");
    screen_keys("t");
    screen_wait("closed end");
    fixture_quit();
}

Test(screen_views, a_large_automaton_is_a_table)
{
    g_autoptr(GString) text = g_string_new("digraph { __start0 -> q0;\n");
    for (int i = 0; i < 900; i++)
        g_string_append_printf(text, "q%d -> q%d [label=e%d];\n", i % 300, (i * 7 + i / 300) % 300,
                               i / 300);
    screen_start(80, 24, test_path("large.dot", g_string_append(text, "}")->str));
    screen_wait("300 states, 900 transitions; large, so a table");
    screen_wait("←→ state");
    screen_keys("Right Right Down");
    assert_contains(screen_wait("2 of 3: e1"), "▶ q7");
    screen_keys("Left");
    assert_contains(screen_wait("1 of 3: e0"), "▶ q1");
    screen_keys("t");
    screen_wait(" of 300 states");
    fixture_quit();
}

Test(screen_views, states_are_named_and_rare_transitions_fade)
{
    screen_start(80, 24, fixture_traces("open flush close\n"));
    screen_command("refine all");
    screen_keys("4");
    screen_command("name fresh");
    screen_wait("▶ fresh");
    screen_keys("z");
    screen_wait("the rest cover 99.5% of traces");
    screen_command("export named.fsm");
    screen_wait("wrote named.fsm");
    g_autofree char *written = test_read(test_path("named.fsm", NULL));
    assert_contains(written, "fresh");
    fixture_quit();
}

Test(screen_views, a_typed_rule_shows_what_contradicts_it)
{
    screen_start(80, 24, fixture_traces("open flush read close\n"));
    screen_keys("5");
    screen_wait("LTL: ");
    screen_type("tafter flush never read\r");
    screen_wait("contradicted by 1 trace");
    screen_wait("broken at file.traces:1: open flush [read] close");
    screen_keys("Enter");
    screen_wait("1 trace against: after flush never read");
    screen_command("refine all");
    screen_wait("applied ");
    cr_assert_not(fixture_accepts("open flush read close"));
    screen_keys("5 Space");
    screen_wait("[ ] after flush never read");
    screen_command("refine all");
    cr_assert(fixture_accepts("open flush read close"));
    fixture_quit();
}

Test(screen_views, one_key_sets_aside_what_blocks_a_rule)
{
    screen_start(80, 24, fixture_traces("open close read close\nopen close read close\n"));
    screen_command("rule after close never read");
    screen_wait("broken by 2 traces");
    screen_keys("s");
    screen_wait("set aside 2 traces");
    screen_wait("broken by 0 traces");
    screen_keys("1");
    screen_wait("Traces: 200,");
    screen_keys("G");
    screen_wait("aside  open close read close");
    screen_keys("a");
    screen_wait("Traces: 202,");
    fixture_quit();
}

Test(screen_views, refinement_goes_step_by_step_and_back)
{
    start_with_one_cluster();
    screen_keys("6");
    const double steps = number_after("violation 1 of ");
    screen_wait("counterexample: ");
    screen_wait("before: ");
    screen_wait("after: ");
    screen_keys("a");
    fixture_settle();
    screen_keys("g");
    screen_wait("(applied)");
    screen_keys("u");
    fixture_settle();
    screen_keys("C-l Home");
    cr_assert_eq(number_after("refined 0/"), steps);
    screen_keys("r");
    screen_wait("rejected: ");
    screen_keys("u s");
    screen_wait("skipped step 1");
    screen_keys("u");
    cr_assert(fixture_accepts("open close read close"));
    screen_keys("A");
    screen_wait("Refine: done");
    cr_assert_not(fixture_accepts("open close read close"));
    screen_keys("u");
    screen_wait("violation 1 of ");
    screen_keys("C-r");
    screen_wait("Refine: done");
    fixture_quit();
}

Test(screen_views, keys_alone_export_what_mine_writes)
{
    fixture_start();
    screen_keys("2 c 6 A x Enter");
    screen_wait("wrote file.fsm");
    g_auto(Run) run =
        run_specmine("mine", test_path("file.traces", NULL), "-o", test_path("batch.fsm", NULL));
    g_autofree char *exported = test_read(test_path("file.fsm", NULL));
    g_autofree char *mined = test_read(test_path("batch.fsm", NULL));
    cr_assert_str_eq(exported, mined);
    fixture_quit();
}

Test(screen_views, typed_events_walk_the_automaton)
{
    screen_start(80, 24, fixture_model());
    screen_keys("7");
    screen_wait("now in new: it may not end");
    screen_keys("t");
    screen_wait("events:");
    screen_type("op\t\rwr\tclose\r");
    screen_wait("Try: open write close");
    screen_wait("now in closed: accepted");
    screen_type("read\r");
    screen_wait("read is not allowed here; allowed: isOpen:FALSE");
    screen_keys("Enter BSpace");
    screen_wait("now in opened");
    fixture_quit();
}

Test(screen_views, verdicts_become_examples)
{
    start_with_one_cluster();
    screen_command("refine all");
    screen_command("wrong open read read read read read read close");
    cr_assert_not(fixture_accepts("open read read read read read read close"));
    screen_command("wrong open close");
    screen_wait("that is one of the traces");
    screen_command("right close close open");
    cr_assert(fixture_accepts("close close open"));
    screen_keys("u u 7 Tab");
    cr_assert(fixture_accepts("open read read read read read read close"));
    screen_wait_gone("searching");
    screen_keys("n");
    const char *shown = strstr(screen_wait("negative example: "), "negative example: ");
    shown += strlen("negative example: ");
    g_autofree char *sequence = g_strndup(shown, strcspn(shown, "(\n"));
    cr_assert_not(fixture_accepts(sequence), "%s", sequence);
    fixture_quit();
}
