#include "synth/support.h"
#include <ccadical.h>
#include <gio/gio.h>
#include <signal.h>

#define SAFE SAMPLE("scenarios/safe.sc")

static json_int_t number(const json_t *json, const char *key)
{
    cr_assert(json_is_integer(json_object_get(json, key)), "no %s", key);
    return json_integer_value(json_object_get(json, key));
}

static void assert_fits(const char *machine, const char *scenarios)
{
    g_auto(Run) run = run_specmine("check", machine, scenarios);
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
}

Test(synth_command, prints_dot_in_the_authors_dialect)
{
    g_auto(Run) run = run_specmine("synth", test_path("two.sc", "A; A[!x]; A\n; z1, z2;\n"));
    cr_assert_eq(run.status, 0);
    cr_assert_str_eq(run.out, "# 2 states, 2 transitions, proved minimal\n"
                              "digraph Automaton {\n"
                              "    node [shape = circle];\n"
                              "    0 [style = \"bold\"];\n"
                              "    0 -> 1 [label = \"A [1] () \"];\n"
                              "    1 -> 0 [label = \"A [~x] (z1, z2) \"];\n"
                              "}\n");
}

Test(synth_command, every_saved_machine_passes_check)
{
    static const char *const names[] = {"safe.gv", "safe.dot", "safe.json", "safe.fsm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *machine = test_path(names[i], NULL);
        g_auto(Run) run = run_specmine("synth", SAFE, "--json", "-o", machine);
        g_autoptr(json_t) json = run_json(&run);
        cr_assert_eq(number(json, "states"), 4);
        cr_assert(json_is_true(json_object_get(json, "minimal")));
        assert_fits(machine, SAFE);
    }
}

Test(synth_command, one_size_is_found_or_refuted)
{
    g_auto(Run) fewer = run_specmine("synth", SAFE, "--states", "3");
    cr_assert_eq(fewer.status, 1);
    cr_assert_str_empty(fewer.out);
    assert_contains(fewer.err, "no machine of 3 states fits");

    g_auto(Run) more = run_specmine("synth", SAFE, "--states", "6", "--json");
    g_autoptr(json_t) json = run_json(&more);
    cr_assert_eq(number(json, "states"), 6);
    cr_assert(json_is_false(json_object_get(json, "minimal")));
}

static bool is_satisfiable(const char *path)
{
    g_autofree char *text = test_read(path);
    char *at = strstr(text, "\np cnf ") + strlen("\np cnf ");
    const long variables = strtol(at, &at, 10);
    long clauses = strtol(at, &at, 10);
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    while (at[1]) {
        const long literal = strtol(at, &at, 10);
        cr_assert_leq(labs(literal), variables);
        clauses -= literal == 0;
        ccadical_add(solver, (int)literal);
    }
    cr_assert_eq(clauses, 0);
    const int outcome = ccadical_solve(solver);
    ccadical_release(solver);
    return outcome == 10;
}

Test(synth_command, the_formula_is_satisfiable_from_the_fewest_states_on)
{
    const char *scenarios = test_path("count.sc", "A;A;A;A;A;B\n;;z;;;\n");
    const char *formula = test_path("formula.cnf", NULL);
    g_auto(Run) found = run_specmine("synth", scenarios, "--dimacs", formula);
    assert_contains(found.out, "# 3 states");
    cr_assert(is_satisfiable(formula));
    for (char size[] = "1"; *size <= '4'; ++*size) {
        g_auto(Run) run = run_specmine("synth", scenarios, "--states", size, "--dimacs", formula);
        cr_assert_eq(run.status, *size < '3');
        cr_assert_eq(is_satisfiable(formula), *size >= '3');
    }
}

Test(synth_command, a_contradiction_names_both_lines_and_the_step)
{
    static const char *const cases[][2] = {
        {"B\n\nA; B[x&y]\n; z2\n\nA; B[y&x]; A\n; z1;\n", "different actions"},
        {"B\n\nA; B[y]\n; z1\n\nA; B[x]; A\n; z1;\n", "overlap"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *machine = test_path("machine.gv", NULL);
        g_auto(Run) run = run_specmine("synth", test_path("bad.sc", cases[i][0]), "-o", machine);
        cr_assert_eq(run.status, 1);
        assert_contains(run.err, "bad.sc:3 and ");
        assert_contains(run.err, "bad.sc:6 contradict each other at step 2");
        assert_contains(run.err, cases[i][1]);
        cr_assert_not(g_file_test(machine, G_FILE_TEST_EXISTS));
    }
}

/* Far too few steps for so large a machine: no proof will ever end. */
static const char *hopeless_scenarios(void)
{
    g_autofree char *text = test_random_scenarios(1, 200, 40, 30);
    return test_path("hopeless.sc", text);
}

static void assert_unproved(const Run *run, const char *machine, const char *scenarios)
{
    g_autoptr(json_t) json = run_json(run);
    cr_assert(json_is_false(json_object_get(json, "minimal")));
    cr_assert_lt(number(json, "lower_bound"), number(json, "states"));
    g_autofree char *dot = test_read(machine);
    assert_contains(dot, "not proved minimal");
    assert_fits(machine, scenarios);
}

Test(synth_command, a_timeout_gives_the_best_machine_so_far)
{
    const char *scenarios = hopeless_scenarios(), *machine = test_path("best.gv", NULL);
    g_auto(Run) run = run_specmine("synth", scenarios, "--timeout", "0.2", "--json", "-o", machine);
    assert_unproved(&run, machine, scenarios);
    assert_contains(run.err, "the time is up");
}

static bool catches_interrupts(GSubprocess *process)
{
    g_autofree char *path =
        g_strdup_printf("/proc/%s/status", g_subprocess_get_identifier(process));
    g_autofree char *status = test_read(path);
    return strtoull(strstr(status, "SigCgt:") + strlen("SigCgt:"), NULL, 16) >> (SIGINT - 1) & 1;
}

Test(synth_command, so_does_an_interrupt)
{
    const char *scenarios = hopeless_scenarios(), *machine = test_path("best.gv", NULL);
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                         PROGRAM, "synth", scenarios, "--json", "-o", machine, NULL);
    while (!catches_interrupts(process))
        g_usleep(G_USEC_PER_SEC / 100);
    g_subprocess_send_signal(process, SIGINT);
    g_auto(Run) run = {0};
    cr_assert(g_subprocess_communicate_utf8(process, NULL, NULL, &run.out, &run.err, NULL));
    run.status = g_subprocess_get_status(process);
    assert_unproved(&run, machine, scenarios);
    assert_contains(run.err, "interrupted");
}

Test(synth_command, no_output_replaces_an_input_or_the_other_output)
{
    const char *scenarios = test_path("kept.gv", "A\nz\n"), *both = test_path("both.gv", NULL);
    g_auto(Run) machine = run_specmine("synth", scenarios, "-o", scenarios);
    g_auto(Run) formula = run_specmine("synth", scenarios, "--dimacs", scenarios);
    g_auto(Run) shared = run_specmine("synth", scenarios, "--dimacs", both, "-o", both);
    cr_assert(machine.status == 2 && formula.status == 2 && shared.status == 2);
    g_autofree char *text = test_read(scenarios);
    cr_assert_str_eq(text, "A\nz\n");
}

static const char *machine_with(const char *edges)
{
    g_autofree char *text = g_strdup_printf("digraph { 0 [style = \"bold\"]; %s }", edges);
    return test_path("machine.gv", text);
}

Test(synth_command, check_compares_guards_as_functions)
{
    const char *machine =
        machine_with("0 -> 1 [label = \"A [~(x|y)] (z1,z2) \"]; 1 -> 0 [label = \"B [1] ()\"]");
    const char *scenarios = test_path("some.sc", "A[!y & !x]; B\nz1, z2;\n\n"
                                                 "A[!y & !x]; B\nz1, z2; z1\n\n"
                                                 "A[!y]\nz1, z2\n");
    g_auto(Run) run = run_specmine("check", machine, scenarios);
    cr_assert_eq(run.status, 1);
    assert_contains(run.out, "some.sc:4: step 2, B [1] (z1), is not allowed in state 1; "
                             "allowed: B [1] ()\n");
    assert_contains(run.out, "some.sc:7: step 1");
    assert_contains(run.out, "2 of 3 scenarios break the machine");
}

Test(synth_command, check_refuses_what_is_no_guarded_machine)
{
    static const char *const cases[][2] = {
        {"0 -> 0 [label = \"A [x] ()\"]; 0 -> 1 [label = \"A [y] ()\"]", "can both fire"},
        {"0 -> 0 [label = \"A [x] ()\"]; 0 -> 1 [label = \"A [x&x] ()\"]", "can both fire"},
        {"0 -> 0 [label = \"open\"]", "EVENT [GUARD] (ACTIONS)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run =
            run_specmine("check", machine_with(cases[i][0]), test_path("one.sc", "A[x]\n\n"));
        cr_assert_eq(run.status, 2);
        assert_contains(run.err, cases[i][1]);
    }
}

Test(synth_command, scenarios_are_not_mined_as_traces_unless_a_format_says_so)
{
    g_auto(Run) mined = run_specmine("mine", SAFE);
    cr_assert_eq(mined.status, 2);
    assert_contains(mined.err, "it is for `specmine synth`");
    g_auto(Run) counted = run_specmine("stats", SAFE);
    cr_assert_eq(counted.status, 2);
    g_auto(Run) forced = run_specmine("stats", "--format", "plain", SAFE);
    cr_assert_eq(forced.status, 0, "%s", forced.err);
}
