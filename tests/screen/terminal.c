/* The prompt, and living in a terminal. */
#include "fixtures.h"
#include <signal.h>

static void start_in_shell(const char *script)
{
    screen_start_argv(80, 24, (const char *const[]){"sh", "-c", script, PROGRAM, NULL});
}

Test(screen_terminal, the_prompt_edits_completes_and_remembers)
{
    fixture_start();
    screen_type(":se\t");
    screen_wait("search  set");
    screen_type("t min-p\t7\r");
    screen_wait("min-points is now 7");
    screen_type(":hide wr\t");
    screen_wait(":hide write");
    screen_keys("C-u");
    screen_type("open file.t\t");
    screen_wait(":open file.traces");
    screen_keys("Escape");
    screen_wait_gone(":open");
    screen_type(":cho héllo");
    screen_keys("Home e End BSpace Enter");
    screen_wait("\nhéll\n");
    screen_command("nonsense");
    screen_wait("unknown command 'nonsense'");
    screen_command("set seed -1");
    screen_wait("seed takes a whole number");
    fixture_quit();

    screen_start(80, 24, fixture_model());
    screen_wait("[4 Automaton]");
    screen_keys(": Up Up");
    screen_wait(":set seed -1");
}

Test(screen_terminal, every_view_has_help_and_an_explanation)
{
    static const char *const titles[] = {"Traces", "Reachability", "Candidates", "Automaton",
                                         "Rules",  "Refine",       "Try"};
    fixture_start();
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autofree char *keys = g_strdup_printf("%zu ?", i + 1);
        g_autofree char *help = g_strconcat("Keys of ", titles[i], NULL);
        g_autofree char *explanation = g_strconcat(titles[i], ", explained", NULL);
        screen_keys(keys);
        screen_wait(help);
        screen_keys("e");
        cr_assert_null(strstr(screen_wait(explanation), "no results to explain"));
    }
    fixture_quit();
}

Test(screen_terminal, it_follows_a_resize)
{
    fixture_start();
    screen_keys("3");
    cr_assert_null(strstr(screen_wait("precision"), "outliers"));
    screen_resize(200, 60);
    screen_wait("outliers");
    screen_resize(1, 1);
    screen_keys("2 4 5 6 7 3");
    screen_resize(80, 24);
    screen_wait("[3 Candidates]");
    screen_wait("? help");
    fixture_quit();
}

Test(screen_terminal, ascii_and_no_colour_are_obeyed)
{
    test_path("wide.traces", "开 é 关\n开 关\n");
    static const char *const scripts[] = {"NO_COLOR=1 exec \"$0\" --ascii wide.traces",
                                          "NO_COLOR=1 LC_ALL=C exec \"$0\" wide.traces"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        start_in_shell(scripts[i]);
        screen_wait("\\u5F00 \\u00E9 \\u5173");
        for (char view[] = "1"; *view <= '7'; ++*view) {
            screen_keys(view);
            fixture_settle();
            screen_wait_gone("laying out");
            g_autofree char *styled = screen_styled_text();
            cr_assert(g_str_is_ascii(styled), "%s", styled);
            cr_assert_not(g_regex_match_simple("\\[(3[0-8]|9[0-7])[;m]", styled, 0, 0), "%s",
                          styled);
        }
    }
}

Test(screen_terminal, names_stay_text_and_keep_columns_straight)
{
    screen_start(80, 24, test_path("odd.traces", "开开开 \033[2J%s\nabcdef x\n"));
    g_auto(GStrv) lines = g_strsplit(screen_wait("开开开 \\x1b[2J%s"), "\n", 0);
    glong before_divider[2] = {0};
    for (char **line = lines; *line; line++)
        for (size_t i = 0; i < 2; i++)
            if (strstr(*line, i ? "abcdef x" : "开开开 \\x1b"))
                before_divider[i] = g_utf8_pointer_to_offset(*line, strstr(*line, "│"));
    cr_assert_eq(before_divider[0] + 3, before_divider[1]);
    fixture_quit();
}

Test(screen_terminal, piped_traces_are_mined_and_saved)
{
    fixture_traces("");
    start_in_shell("cat file.traces | \"$0\" -");
    screen_wait("standard input: 200 traces");
    screen_command("set format dsm");
    screen_command("save piped.workspace");
    screen_wait("saved piped.workspace");
    fixture_quit();
    remove(test_path("file.traces", NULL));
    screen_start(80, 24, "piped.workspace");
    screen_wait("standard input: 200 traces");
    fixture_model();
    screen_command("set reference file.fsm");
    screen_keys("3");
    screen_wait("ref. F");
    cr_assert(fixture_accepts("open read close"));
}

Test(screen_terminal, a_long_step_is_cancelled)
{
    screen_start(80, 24, "--steps", "10000000", fixture_traces(""));
    screen_wait("training…");
    screen_wait("Traces: 200");
    screen_command("export never.fsm");
    screen_wait("waiting to run");
    screen_keys("2 C-c");
    screen_wait("The mining was cancelled");
    screen_command("set steps 50");
    screen_wait("likely next: ");
    cr_assert_not(g_file_test(test_path("never.fsm", NULL), G_FILE_TEST_EXISTS));
    fixture_quit();
}

Test(screen_terminal, it_suspends_and_comes_back)
{
    fixture_model();
    start_in_shell("set -m; \"$0\" file.fsm; echo suspended; read line; fg");
    screen_wait("[4 Automaton]");
    screen_keys("C-z");
    screen_wait("suspended");
    screen_keys("Enter");
    screen_wait("[4 Automaton]");
    screen_keys("7");
    screen_wait("[7 Try]");
}

Test(screen_terminal, every_exit_restores_it)
{
    static const int signals[] = {0, SIGTERM, SIGINT, SIGABRT};
    fixture_model();
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        start_in_shell("ulimit -c 0; before=$(stty -g); "
                       "sh -c 'echo $$ >pid; exec \"$0\" file.fsm' \"$0\"; "
                       "[ \"$before\" = \"$(stty -g)\" ] && echo same modes; read line");
        screen_wait("[4 Automaton]");
        g_autofree char *pid = test_read(test_path("pid", NULL));
        if (signals[i])
            kill((pid_t)strtol(pid, NULL, 10), signals[i]);
        else
            screen_keys("q");
        screen_wait("same modes");
        g_autofree char *modes = screen_property("#{alternate_on}#{mouse_any_flag}#{cursor_flag}");
        cr_assert_str_eq(modes, "001", "after signal %d: %s", signals[i], modes);
    }
}

Test(screen_terminal, failures_to_start_are_one_line)
{
    g_auto(Run) run = run_specmine(fixture_traces(""));
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, "specmine mine");
    cr_assert_str_empty(run.out);
    start_in_shell("\"$0\" missing.traces; echo status $?; read line");
    assert_contains(screen_wait("status 2"), "missing.traces: ");
}

Test(screen_terminal, the_tour_visits_every_view)
{
    static const char *const stops[] = {"[1 Traces]", "[2 Reach", "[2 Reach",
                                        "[3 Cand",    "[4 Auto",  "[5 Rules]",
                                        "[6 Refine]", "[7 Try]",  "[4 Auto"};
    screen_start_argv(80, 24, (const char *const[]){PROGRAM, NULL});
    screen_wait("zip-stream.traces");
    screen_keys("t");
    screen_wait("model: ");
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        g_autofree char *title = g_strdup_printf("Tour %zu of 9", i + 1);
        screen_wait(title);
        cr_assert_null(strstr(screen_wait(stops[i]), "error: "));
        screen_keys(">");
    }
    screen_wait_gone("Tour ");
    fixture_quit();
}
