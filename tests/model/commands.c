#include "model/check.h"
#include "support/support.h"

static const char *door(void)
{
    return test_path("door.fsm", "1\nshut\n1\nshut\n3\nshut\topen\topen\nopen\topen\tpass\n"
                                 "open\tshut\tclose\n");
}

static json_int_t number(const json_t *json, const char *key)
{
    return json_integer_value(json_object_get(json, key));
}

Test(model_check, agrees_with_the_flattened_model)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GPtrArray) sequences = test_all_sequences(3, 4);
    g_ptr_array_remove_index(sequences, 0);
    g_ptr_array_add(sequences, NULL);
    g_autofree char *text = g_strjoinv("; ", (char **)sequences->pdata);
    g_autoptr(SmTraces) traces = test_traces(text);
    g_autoptr(GPtrArray) rules = sm_rule_list_new();
    g_ptr_array_add(rules, sm_rule_parse("after a never b or <END> until c", NULL, NULL));
    g_ptr_array_add(rules, sm_rule_parse("NIF c c", NULL, NULL));
    for (int round = 0; round < 30; round++) {
        g_autoptr(SmAutomaton) automaton = test_random_automaton(random, 4, 3, round % 2);
        g_autoptr(SmModel) model = sm_model_new(automaton, rules, NULL);
        g_autoptr(SmAutomaton) flat = sm_model_flatten(model, NULL);
        g_autoptr(SmChecker) checker = sm_checker_new(model, traces, SM_PARTIAL_NONE);
        for (size_t i = 0; i < sm_traces_count(traces); i++)
            cr_assert_eq(sm_checker_position(checker, i) == SIZE_MAX,
                         test_accepts(flat, sequences->pdata[i]));
    }
}

Test(model_check, names_the_side_rule)
{
    g_autoptr(SmAutomaton) anything = test_automaton("0 a 0; 0 b 0; 0 c 0", "0");
    g_autoptr(GPtrArray) rules = sm_rule_list_new();
    g_ptr_array_add(rules, sm_rule_parse("after a never b until c", NULL, NULL));
    g_autoptr(SmModel) model = sm_model_new(anything, rules, NULL);
    g_autoptr(SmTraces) traces = test_traces("b a b");
    g_autoptr(SmChecker) checker = sm_checker_new(model, traces, SM_PARTIAL_NONE);
    g_autofree char *text = sm_explanation_text(sm_checker_explain(checker, 0));
    assert_contains(text, "b (event 3) is not allowed here, by the rule");
    assert_contains(text, "allowed: a, c, or the end");
}

Test(model_commands, check_says_where_and_what_was_allowed)
{
    const char *log = test_path("log.csv", "case,event\n1,open\n2,open\n1,open\n3,kick\n");
    g_auto(Run) run = run_specmine("check", door(), log);
    cr_assert_eq(run.status, 1);
    assert_contains(
        run.out, "log.csv:4: case 1: open (event 2) is not allowed here; allowed: pass, close\n");
    assert_contains(run.out, "log.csv:3: case 2: the trace ends too early");
    assert_contains(run.out, "kick (event 1) is not in the model; allowed: open, or the end");
    assert_contains(run.out, "3 of 3 traces break the model");
    g_auto(Run) as_json = run_specmine("check", "--json", door(), log);
    g_autoptr(json_t) json = json_loads(as_json.out, 0, NULL);
    cr_assert(as_json.status == 1 && number(json, "broken_traces") == 3);
    cr_assert_eq(number(json_array_get(json_object_get(json, "violations"), 0), "line"), 4);
}

Test(model_commands, check_of_windows)
{
    const char *ends[] = {"start", "end", "both"};
    const char *traces = test_path("a.traces", "pass close\nopen pass\n");
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_auto(Run) run = run_specmine("check", "--partial", ends[i], door(), traces);
        cr_assert_eq(run.status, i < 2);
        cr_assert_eq(strstr(run.out, "a.traces:1") != NULL, i == 1);
        cr_assert_eq(strstr(run.out, "a.traces:2") != NULL, i == 0);
    }
}

Test(model_commands, check_of_negative_examples)
{
    g_auto(Run) run =
        run_specmine("check", door(), test_path("a", "2 3\n0 1 pass\n0 2 open close\n"));
    assert_contains(run.out, "a:3: the model accepts this negative example\n1 of 2");
}

Test(model_commands, compare_scores_and_separates)
{
    /* Half of the door's sentences are empty, and of the rest half start with "open pass". */
    const char *plain = test_path("plain.fsm", "1\n0\n1\n0\n2\n0 1 open\n1 0 close\n");
    g_auto(Run) run = run_specmine("compare", "--json", door(), plain);
    g_autoptr(json_t) json = run_json(&run);
    cr_assert_float_eq(json_number_value(json_object_get(json, "precision")), 200.0 / 3, 0.01);
    cr_assert_float_eq(json_number_value(json_object_get(json, "recall")), 100, 1e-6);
    g_auto(Run) text = run_specmine("compare", door(), plain);
    assert_contains(text.out, "Only the model accepts:\n  open pass close\n");
    g_auto(Run) same = run_specmine("compare", door(), door());
    assert_contains(same.out, "the same sequences");
}

Test(model_commands, convert_spares_its_input)
{
    const char *path = door();
    g_auto(Run) onto_itself = run_specmine("convert", path, "-o", path);
    cr_assert_eq(onto_itself.status, 2);
    g_auto(Run) unknown = run_specmine("convert", path, "-o", test_path("door.doc", NULL));
    assert_contains(unknown.err, ".svg");
    g_auto(Run) run = run_specmine("convert", "--json", path, "-o", test_path("door.json", NULL));
    g_autoptr(json_t) json = run_json(&run);
    cr_assert(number(json, "states") == 2 && number(json, "transitions") == 3);
}

Test(model_commands, stats_of_standard_input)
{
    g_auto(Run) run = run_argv((const char *const[]){
        "sh", "-c", "printf 'a b\\na b\\nc\\n' | gzip | \"$0\" stats --json -", PROGRAM, NULL});
    g_autoptr(json_t) json = run_json(&run);
    cr_assert_str_eq(json_string_value(json_object_get(json, "format")), "plain");
    cr_assert(number(json, "traces") == 3 && number(json, "distinct_traces") == 2);
    cr_assert(number(json, "events") == 5 && number(json, "distinct_events") == 3);
}
