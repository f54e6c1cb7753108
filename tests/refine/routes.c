#include "automaton/compare.h"
#include "automaton/transform.h"
#include "refine/markov.h"
#include "refine/regroup.h"
#include "refine/widening.h"
#include "support/machines.h"

/* Its states differ only two or three calls later. */
static SmAutomaton *counter(void)
{
    return test_automaton("0 x/0 1; 0 y/0 0; 1 x/0 2; 1 y/0 1; 2 x/0 3; 2 y/0 2; 3 x/1 0; 3 y/1 3",
                          "0 1 2 3");
}

static SmDataset *dataset_of(const char *lines, double noise)
{
    g_autoptr(SmTraces) traces = test_traces_of_lines(lines);
    SmMineOptions options = sm_mine_defaults;
    options.noise = noise;
    g_autoptr(SmRequest) request = sm_request_new(traces, &options);
    return sm_dataset_new(request, NULL);
}

static bool gives(const SmMachine *machine, const SmDataset *dataset, const SmAutomaton *expected)
{
    g_autoptr(SmAutomaton) automaton = sm_machine_automaton(machine, dataset->coding, NULL);
    return test_same_language(automaton, expected);
}

Test(routes, regrouping_sees_past_stray_events)
{
    g_autoptr(SmAutomaton) machine = test_automaton(
        "0 x/0 1; 0 y/0 0; 0 z/0 0; 1 x/0 2; 1 y/0 1; 1 z/0 0; 2 x/1 2; 2 y/1 2; 2 z/0 0", "0 1 2");
    g_autoptr(GString) sound = test_walks(machine, 1500, 1);
    g_autoptr(GString) lines = test_with_strays(sound->str, "x/1 y/1 x/0", 0.01, 1);
    g_autoptr(SmDataset) strict = dataset_of(lines->str, 0),
                         tolerant = dataset_of(lines->str, 0.02);
    cr_assert(tolerant->coding->is_decided && !strict->coding->is_decided);
    g_autoptr(SmMachine) regrouped = sm_regroup(tolerant->coding);
    cr_assert(regrouped && gives(regrouped, tolerant, machine));
}

Test(routes, regrouping_never_gives_a_call_two_outcomes)
{
    g_autoptr(SmAutomaton) machine = counter();
    for (size_t seed = 1; seed <= 20; seed++) {
        g_autoptr(GString) lines = test_walks(machine, 2 * seed, seed);
        g_autoptr(SmDataset) dataset =
            dataset_of(g_string_append(lines, "x/0 x/0 x/0 x/1\n")->str, 0);
        g_autoptr(SmMachine) regrouped = sm_regroup(dataset->coding);
        g_autoptr(SmAutomaton) automaton = sm_machine_automaton(regrouped, dataset->coding, NULL);
        const SmEdges edges = sm_automaton_edges(automaton);
        const uint16_t *call = dataset->coding->call;
        for (const SmEdge *a = edges.items; a < edges.items + edges.count; a++)
            for (const SmEdge *b = edges.items; b < a; b++)
                cr_assert(a->source != b->source || call[a->event] != call[b->event]);
    }
}

Test(routes, regrouping_finds_many_states_without_outcomes)
{
    enum { STATES = 40, NAMES = 20 };
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GString) edges = g_string_new(NULL), all = g_string_new(NULL);
    for (size_t state = 0; state < STATES; state++) {
        g_string_append_printf(all, "%s%zu", state ? " " : "", state);
        for (size_t i = 0; i < 4; i++)
            g_string_append_printf(edges, "%s%zu e%zu %zu", edges->len ? "; " : "", state,
                                   i * NAMES / 4 + gsl_rng_uniform_int(random, NAMES / 4),
                                   i ? gsl_rng_uniform_int(random, STATES) : (state + 1) % STATES);
    }
    g_autoptr(SmAutomaton) machine = test_automaton(edges->str, all->str);
    g_autoptr(GString) lines = test_walks(machine, 3000, 1);
    g_autoptr(SmDataset) dataset = dataset_of(lines->str, 0);
    g_autoptr(SmMachine) regrouped = sm_regroup(dataset->coding);
    g_autoptr(SmAutomaton) automaton = sm_machine_automaton(regrouped, dataset->coding, NULL);
    g_autoptr(GPtrArray) wrong = sm_automaton_surplus(automaton, machine, 1, NULL);
    cr_assert(wrong->len == 0 && sm_automaton_size(automaton) <= STATES + 1);
}

Test(routes, a_markov_fit_finds_states_in_few_traces)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(GString) lines = test_walks(machine, 60, 1);
    g_autoptr(SmDataset) dataset = dataset_of(lines->str, 0);
    size_t right = 0;
    for (size_t seed = 1; seed <= 8; seed++) {
        g_autoptr(SmMachine) fitted = sm_markov_machine(dataset->coding, seed);
        right += gives(fitted, dataset, machine);
    }
    cr_assert_geq(right, 4);
}

Test(routes, a_sample_is_widened_by_the_traces_that_take_new_edges)
{
    g_autoptr(SmTraces) traces = test_traces("a b a b a b; a b; a a; a b c");
    g_autoptr(SmTree) sample = sm_tree_new(traces, (const bool[]){true, false, false, false});
    g_autofree SmObserver *observers = sm_observers_guess(sample, NULL);
    g_autoptr(SmCoding) coding =
        sm_coding_new(traces, sample, observers, (SmNoise){0}, SM_PARTIAL_NONE);
    g_autoptr(SmAutomaton) written = test_automaton("0 a 1; 1 b 0; 1 a 1; 0 c 0", "0 1");
    g_autoptr(SmAutomaton) automaton = sm_automaton_over(written, sm_traces_events(traces));
    g_autoptr(SmCoding) wider = sm_coding_widened(coding, automaton);
    cr_assert(wider->tree->passing[0] == 3 && wider->tree->size == 9);
    cr_assert_null(sm_coding_widened(wider, automaton));
}
