#include "support/machines.h"

static const char *file_traces(void)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(GString) lines = test_walks(machine, 400, 1);
    return test_path("file.traces", lines->str);
}

Test(batch_mine, one_thread_or_two_give_the_same_bytes)
{
    const char *input = file_traces(), *one = test_path("1.fsm", NULL),
               *two = test_path("2.fsm", NULL);
    for (size_t paper = 0; paper < 2; paper++) {
        const char *method = paper ? "paper" : "default";
        g_auto(Run) first =
            run_specmine("mine", input, "--method", method, "--threads", "1", "-o", one);
        g_auto(Run) second =
            run_specmine("mine", input, "--method", method, "--threads", "2", "-o", two);
        g_autofree char *left = test_read(one), *right = test_read(two);
        cr_assert_str_eq(left, right);
        cr_assert_str_eq(first.out, second.out);
    }
}

Test(batch_mine, json_has_the_scores_as_percentages)
{
    const char *reference =
        test_path("r.fsm", "1\n0\n2\n1\n2\n6\n0\t1\tFile\n1\t1\tisOpen:"
                           "FALSE\n1\t2\topen\n2\t2\tisOpen:TRUE\n2\t2\tread\n2\t1\tclose\n");
    g_auto(Run) run = run_specmine("mine", file_traces(), "--reference", reference, "--json");
    g_autoptr(json_t) json = run_json(&run);
    int states, transitions, accepted, traces;
    double eps, training, estimated, f;
    cr_assert_eq(json_unpack(json, "{si si sf si si s{sf} s{sf} s{sf}}", "states", &states,
                             "transitions", &transitions, "eps", &eps, "accepted_traces", &accepted,
                             "traces", &traces, "seconds", "training", &training, "estimated", "f",
                             &estimated, "reference", "f", &f),
                 0);
    cr_assert(states == 3 && transitions == 6 && accepted == 400 && traces == 400);
    cr_assert(estimated == 100 && f == 100);
}

Test(batch_mine, a_bad_file_gets_one_line_that_names_it)
{
    const char *const files[] = {test_path("missing", NULL), test_path("empty", ""), PROGRAM};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_auto(Run) run = run_specmine("mine", files[i]);
        cr_assert(run.status == 2 && !*run.out && strchr(run.err, '\n')[1] == '\0');
        assert_contains(run.err, files[i]);
    }
}

Test(batch_mine, a_workspace_is_named_as_such)
{
    g_auto(Run) run =
        run_specmine("mine", test_path("saved", "{\"format\": \"specmine-workspace\"}\n"));
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, "this is a workspace");
}

Test(batch_mine, bad_settings_are_refused_before_any_work)
{
    const char *input = test_path("in.fsm", "a b\n");
    const char *const cases[][3] = {
        {"--eps", "2:1:1", "low <= high"},      {"--eps", "0:1:1e-9", "larger step"},
        {"--noise", "nan", "from 0 to 0.5"},    {"--seed", "1.5", "whole number"},
        {"--method", "best", "one of default"}, {"-o", input, "is an input"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_specmine("mine", input, cases[i][0], cases[i][1]);
        cr_assert_eq(run.status, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

Test(batch_rules, lists_forms_with_their_evidence)
{
    g_auto(Run) run = run_specmine("rules", test_path("t.traces", "a b\na b a b\n"), "--json");
    g_autoptr(json_t) json = run_json(&run);
    const json_t *rules = json_object_get(json, "rules");
    cr_assert_eq(json_array_size(rules), 4);
    assert_contains(run.out, "\"G(a -> X b)\"");
    assert_contains(run.out, "b is always immediately preceded by a");
}

Test(batch_optics, prints_the_ordering_and_names_a_bad_row)
{
    g_auto(Run) run =
        run_specmine("optics", test_path("p.csv", "x\n0\n10\n1\n3\n"), "--min-points", "2");
    cr_assert_str_eq(run.out, "point,reachability,core_distance\n0,inf,1\n2,1,1\n3,2,2\n1,7,7\n");
    g_auto(Run) bad = run_specmine("optics", test_path("q.csv", "1,2\n3,nan\n"));
    cr_assert_eq(bad.status, 2);
    assert_contains(bad.err, "q.csv:2");
}
