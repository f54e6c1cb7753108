#include "support/support.h"

#define DOORBELL SAMPLE("prose/doorbell.txt")

Test(prose_command, json_has_each_result_with_its_sentence)
{
    g_auto(Run) run = run_specmine("prose", "--json", DOORBELL, SAMPLE("prose/uploader.txt"));
    g_autoptr(json_t) json = run_json(&run);
    g_autoptr(json_t) first =
        json_pack("{ss ss s[ss] ss ss si}", "from", "QUIET", "to", "RINGING", "events", "RING?",
                  "WAIT!", "sentence", "In state QUIET, on RING, send WAIT and enter RINGING.",
                  "file", DOORBELL, "line", 14);
    cr_assert(json_equal(json_array_get(json_object_get(json, "transitions"), 0), first));
    cr_assert_eq(json_array_size(json_object_get(json, "transitions")), 5);
    cr_assert_eq(json_array_size(json_object_get(json, "rules")), 6);
    cr_assert_eq(json_array_size(json_object_get(json, "triples")), 5);
}

Test(prose_command, threads_do_not_change_the_output)
{
    g_auto(Run) one = run_specmine("prose", "--threads", "1", DOORBELL);
    g_auto(Run) many = run_specmine("prose", "--threads", "3", DOORBELL);
    assert_contains(one.out, "HouseUnit  verify  callerId  (integrity)");
    cr_assert_str_eq(one.out, many.out);
}

Test(prose_command, the_automaton_checks_traces)
{
    const char *model = test_path("bell.fsm", NULL);
    g_auto(Run) written = run_specmine("prose", DOORBELL, "-o", model);
    cr_assert_eq(written.status, 0, "%s", written.err);
    g_auto(Run) good = run_specmine(
        "check", model, test_path("good.traces", "RING?/WAIT! ANSWER?/COME-IN! SHUT?\n"));
    g_auto(Run) bad = run_specmine("check", model, test_path("bad.traces", "RING?/WAIT! SHUT?\n"));
    cr_assert_eq(good.status, 0, "%s", good.err);
    cr_assert_eq(bad.status, 1, "%s", bad.err);
}

Test(prose_command, the_graph_is_written_as_dot_and_json)
{
    const char *text = test_path("a.txt", "The aB signs the cD. The cD is signed by the aB.\n");
    const char *verbs = test_path("verbs", "proof sign\n");
    const char *paths[] = {test_path("g.dot", NULL), test_path("g.json", NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(Run) run = run_specmine("prose", text, "--verbs", verbs, "--graph", paths[i]);
        cr_assert_eq(run.status, 0, "%s", run.err);
    }
    g_autofree char *dot = test_read(paths[0]);
    assert_contains(dot, "aB -> cD");
    assert_contains(dot, "property=proof");
    g_autoptr(json_t) graph = json_load_file(paths[1], 0, NULL);
    const json_t *edges = json_object_get(graph, "edges");
    cr_assert_eq(json_array_size(edges), 1);
    cr_assert_eq(json_array_size(json_object_get(json_array_get(edges, 0), "sentences")), 2);
}

static void assert_refused(Run run, const char *message)
{
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, message);
    run_clear(&run);
}

Test(prose_command, bad_input_is_refused_and_nothing_is_lost)
{
    const char *text = test_path("a.json", "Nothing here.\n");
    assert_refused(run_specmine("prose", test_path("missing", NULL)), "missing");
    assert_refused(run_specmine("prose", text, "--verbs", test_path("v", "a b\nlone\n")), "v:2:");
    assert_refused(run_specmine("prose", text, "--graph", "g.txt"), ".dot or .json");
    assert_refused(run_specmine("prose", text, "--graph", text), "a.json");
    assert_refused(run_specmine("prose", text, "-o", test_path("m.fsm", NULL)), "no transitions");
    assert_refused(run_specmine("prose", DOORBELL, "--initial", "LOUD"), "LOUD");
    g_autofree char *after = test_read(text);
    cr_assert_str_eq(after, "Nothing here.\n");
}
