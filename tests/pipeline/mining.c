#include "automaton/transform.h"
#include "pipeline/quality.h"
#include "support/machines.h"

static bool has_note(const SmSnapshot *snapshot, const char *part)
{
    for (size_t i = 0; i < snapshot->notes->len; i++)
        if (strstr(snapshot->notes->pdata[i], part))
            return true;
    return false;
}

static void assert_recovers(const SmAutomaton *machine, size_t count)
{
    g_autoptr(SmTraces) traces = test_walk_traces(machine, count, 1);
    g_autoptr(SmSnapshot) mined = test_mine(traces, sm_mine_defaults);
    cr_assert(test_same_language(mined->model->automaton, machine));
    cr_assert_eq(sm_automaton_size(mined->model->automaton), sm_automaton_size(machine));
}

Test(mining, recovers_a_typestate)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    assert_recovers(machine, 300);
}

Test(mining, tells_apart_states_that_differ_only_later)
{
    g_autoptr(SmAutomaton) machine = test_automaton(
        "0 x/0 1; 0 y/0 0; 1 x/0 2; 1 y/0 1; 2 x/0 3; 2 y/0 2; 3 x/1 0; 3 y/1 3", "0 1 2 3");
    g_autoptr(GString) lines = test_walks(machine, 300, 1);
    g_autoptr(SmTraces) traces = test_traces_of_lines(g_string_prepend_c(lines, '\n')->str);
    g_autoptr(SmSnapshot) mined = test_mine(traces, sm_mine_defaults);
    cr_assert(test_same_language(mined->model->automaton, machine));
}

Test(mining, a_repeated_life_cycle_becomes_a_chain)
{
    g_autoptr(SmAutomaton) chain =
        test_automaton("0 a 1; 1 b 2; 2 c 3; 3 b 4; 4 d 5; 5 e 6; 6 f 7; 7 g 8", "8");
    assert_recovers(chain, 15);
}

Test(mining, the_default_model_is_minimal_and_accepts_every_trace)
{
    g_autoptr(gsl_rng) random = sm_random_new(5);
    for (size_t round = 0; round < 16; round++) {
        g_autoptr(SmAutomaton) any = test_random_automaton(random, 2 + round % 7, 4, true);
        g_autoptr(SmAutomaton) machine = sm_automaton_minimise(any, 0);
        g_autoptr(GString) lines = test_walks(machine, 1 + round * round, round);
        g_autoptr(SmTraces) traces = test_traces_of_lines(g_string_append(lines, "a\n")->str);
        g_autoptr(SmSnapshot) mined = test_mine(traces, sm_mine_defaults);
        g_autoptr(SmAutomaton) flat = sm_model_flatten(mined->model, NULL);
        g_auto(GStrv) texts = g_strsplit(lines->str, "\n", 0);
        for (char **text = texts; text[1]; text++)
            cr_assert(test_accepts(flat, *text), "round %zu loses '%s'", round, *text);
        g_autoptr(SmAutomaton) minimal = sm_automaton_minimise(mined->model->automaton, 0);
        cr_assert(sm_automaton_same(minimal, mined->model->automaton));
    }
}

Test(mining, every_method_and_eps_copes_with_the_least_input)
{
    const char *const inputs[] = {"a", "", "a a a a a a a a", "a b; b a; "};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs) * 6; i++) {
        g_autoptr(SmTraces) traces = test_traces(*inputs[i / 6] ? inputs[i / 6] : " ");
        SmMineOptions options = sm_mine_defaults;
        options.method = (SmMineMethod)(i % 6);
        options.eps = (SmEpsRange){0, 1000, 500};
        options.steps = 3;
        g_autoptr(SmSnapshot) mined = test_mine(traces, options);
        cr_assert_eq(mined->lost->len, 0, "method %zu on '%s'", i % 6, inputs[i / 6]);
    }
}

Test(mining, the_baselines_are_what_their_names_say)
{
    g_autoptr(SmTraces) traces = test_traces("a b c; d b e");
    SmMineOptions options = sm_mine_defaults;
    options.method = SM_METHOD_FOLLOWS;
    g_autoptr(SmSnapshot) follows = test_mine(traces, options);
    cr_assert(test_accepts(follows->model->automaton, "a b e"));
    cr_assert_not(test_accepts(follows->model->automaton, "a c"));
    options.method = SM_METHOD_K_TAILS;
    for (options.k = 1; options.k <= 2; options.k++) {
        g_autoptr(SmSnapshot) tails = test_mine(traces, options);
        cr_assert_eq(test_accepts(tails->model->automaton, "a b e"), options.k == 1);
    }
}

Test(mining, the_paper_stops_after_t_rounds_and_lists_what_is_left)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 100, 1);
    SmMineOptions options = sm_mine_defaults;
    options.method = SM_METHOD_PAPER;
    options.eps = (SmEpsRange){100, 100, 1};
    g_autoptr(SmSnapshot) whole = test_mine(traces, options);
    const SmCandidate *one_state = whole->candidates->pdata[whole->chosen];
    cr_assert_float_eq(one_state->rated.estimated.precision, 15.0 / 36, 1e-9);
    cr_assert_eq(whole->unrepaired->len, 0);
    cr_assert_eq(whole->rated.estimated.f, 1);
    options.rounds = 2;
    g_autoptr(SmSnapshot) cut = test_mine(traces, options);
    cr_assert(cut->steps->len == 2 && cut->unrepaired->len > 0);
}

Test(mining, negatives_are_rejected_unless_they_are_positive_too)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(GString) lines = test_walks(machine, 100, 1);
    const char *unwanted = "File open read read read read read read read read read close";
    g_string_append_printf(lines, "File open\n!File open\n!%s\n!File unknown\n", unwanted);
    g_autoptr(SmTraces) traces = test_traces_of_lines(lines->str);
    g_autoptr(SmSnapshot) mined = test_mine(traces, sm_mine_defaults);
    cr_assert_not(test_accepts(mined->model->automaton, unwanted));
    cr_assert_eq(mined->lost->len, 0);
    cr_assert(has_note(mined, "also a positive trace"));
}

Test(mining, noise_lists_the_damaged_traces)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(GString) lines = test_walks(machine, 800, 1);
    g_autoptr(SmTraces) traces = test_traces_of_lines(
        g_string_append(lines, "File read open\nFile open close close\nFile open open read\n")
            ->str);
    SmMineOptions options = sm_mine_defaults;
    options.noise = 0.02;
    g_autoptr(SmSnapshot) mined = test_mine(traces, options);
    cr_assert(test_same_language(mined->model->automaton, machine));
    cr_assert_eq(mined->lost->len, 3);
    cr_assert_eq(g_array_index(mined->lost, SmBreach, 0).trace, 800);
}

Test(mining, noise_never_explains_everything_away)
{
    g_autoptr(GString) long_run = g_string_new("a b");
    for (size_t i = 0; i < 2000; i++)
        g_string_append(long_run, " a b");
    const char *const inputs[] = {"a a a", "a b c; a b c; a c", long_run->str};
    const double shares[] = {0.02, 0.05, 0.5};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs) * G_N_ELEMENTS(shares); i++) {
        g_autoptr(SmTraces) traces = test_traces(inputs[i / G_N_ELEMENTS(shares)]);
        SmMineOptions options = sm_mine_defaults;
        options.noise = shares[i % G_N_ELEMENTS(shares)];
        g_autoptr(SmSnapshot) mined = test_mine(traces, options);
        cr_assert_lt(mined->lost->len, sm_traces_count(traces), "case %zu", i);
    }
}

Test(mining, among_copies_rare_behaviour_outlives_the_noise)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(GString) once = test_walks(machine, 400, 1);
    g_autofree char *twice = g_strconcat(once->str, once->str, NULL);
    g_autoptr(GString) lines = test_with_strays(twice, "open read close", 0.01, 1);
    g_string_append(lines,
                    "File open rewind rewind read close\nFile open rewind rewind read close\n");
    g_autoptr(SmTraces) traces = test_traces_of_lines(lines->str);
    SmMineOptions options = sm_mine_defaults;
    options.noise = 0.02;
    g_autoptr(SmSnapshot) mined = test_mine(traces, options);
    cr_assert(test_accepts(mined->model->automaton, "File open rewind rewind read close"));
    cr_assert_not(test_accepts(mined->model->automaton, "File open close read"));
    cr_assert(mined->lost->len > 0 && has_note(mined, "more than once"));
}

Test(mining, an_observer_gives_the_same_answer_again)
{
    g_autoptr(SmAutomaton) machine =
        test_automaton("0 New 1; 1 isOn:FALSE 1; 1 work 1; 1 start 2; 2 work 2; 2 start 2", "1 2");
    g_autoptr(GString) lines = test_walks(machine, 300, 1);
    g_autoptr(SmTraces) traces =
        test_traces_of_lines(g_string_append(lines, "New isOn:TRUE\nNew start isOn:TRUE\n")->str);
    SmMineOptions options = sm_mine_defaults;
    options.eps = (SmEpsRange){100, 100, 1};
    options.no_polish = true;
    g_autoptr(SmSnapshot) mined = test_mine(traces, options);
    cr_assert(test_accepts(mined->model->automaton, "New isOn:TRUE isOn:TRUE"));
    cr_assert_not(test_accepts(mined->model->automaton, "New isOn:TRUE isOn:FALSE"));
}

Test(mining, rules_past_max_states_stay_beside_the_automaton)
{
    g_autoptr(SmAutomaton) machine =
        test_automaton("0 x 0; 0 y 0; 0 r 0; 0 c 1; 1 x 1; 1 y 1; 1 c 1; 1 o 0; 0 o 0", "0 1");
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 400, 1);
    SmMineOptions options = sm_mine_defaults;
    options.eps = (SmEpsRange){100, 100, 1};
    options.max_states = 1;
    options.no_polish = true;
    g_autoptr(SmSnapshot) mined = test_mine(traces, options);
    g_autoptr(SmAutomaton) flat = sm_model_flatten(mined->model, NULL);
    cr_assert_eq(mined->model->side_rules->len, 1);
    cr_assert(test_accepts(mined->model->automaton, "c x r") && !test_accepts(flat, "c x r"));
}

Test(mining, windows_may_begin_and_end_anywhere)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < 60; i++)
        g_string_append_printf(lines, "%.*s\n", (int)(7 + 2 * (i % 5)),
                               &"a b c d a b c d a b c d"[2 * (i % 3)]);
    g_autoptr(SmTraces) traces = test_traces_of_lines(lines->str);
    SmMineOptions options = sm_mine_defaults;
    options.partial = SM_PARTIAL_BOTH;
    g_autoptr(SmSnapshot) mined = test_mine(traces, options);
    cr_assert(test_accepts(mined->model->automaton, "d a") &&
              !test_accepts(mined->model->automaton, "d b"));
    cr_assert_eq(sm_automaton_size(mined->model->automaton), 4);
}

Test(mining, says_when_the_data_is_thin_or_the_model_empty)
{
    g_autoptr(SmTraces) few = test_traces("a b; a c");
    g_autoptr(SmSnapshot) thin = test_mine(few, sm_mine_defaults);
    cr_assert(has_note(thin, "too thin") && has_note(thin, "events seen under 5 times: a, b, c"));

    g_autoptr(SmAutomaton) anything = test_automaton("0 a 0; 0 b 0; 0 c 0", "0");
    g_autoptr(SmTraces) many = test_walk_traces(anything, 200, 1);
    g_autoptr(SmSnapshot) empty = test_mine(many, sm_mine_defaults);
    double held_out;
    cr_assert(sm_held_out_acceptance(empty, &held_out, NULL, NULL));
    cr_assert(has_note(empty, "forbids almost nothing") && !has_note(empty, "too thin"));
    cr_assert(held_out == 1 && empty->shuffled == 0);
}
