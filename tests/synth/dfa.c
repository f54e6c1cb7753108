#include "synth/dfa.h"
#include "support/support.h"
#include <gsl/gsl_randist.h>

enum { LETTERS = 2, MAX_STATES = 3, MAX_WORDS = 10 };

typedef struct {
    const char *words[MAX_WORDS]; /* "a b a" */
    bool positive[MAX_WORDS];
    size_t count;
} Examples;

/* table holds a digit for each state and letter: the target, or states for none. */
static bool table_fits(const Examples *examples, const size_t *table, size_t states)
{
    unsigned endings[2] = {0, 0}; /* sets of states */
    for (size_t i = 0; i < examples->count; i++) {
        size_t state = 0;
        for (const char *at = examples->words[i]; *at && state < states; at++)
            if (*at != ' ')
                state = table[state * LETTERS + (size_t)(*at - 'a')];
        endings[examples->positive[i]] |= 1U << state;
    }
    return !(endings[true] & (endings[false] | 1U << states));
}

static size_t fewest_by_brute_force(const Examples *examples) /* MAX_STATES + 1 for more */
{
    for (size_t states = 1; states <= MAX_STATES; states++) {
        size_t table[MAX_STATES * LETTERS + 1] = {0};
        while (!table[states * LETTERS]) {
            if (table_fits(examples, table, states))
                return states;
            for (size_t digit = 0; ++table[digit] > states; digit++)
                table[digit] = 0;
        }
    }
    return MAX_STATES + 1;
}

static SmTraces *traces_of(const Examples *examples, bool positive)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < examples->count; i++)
        if (examples->positive[i] == positive)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", examples->words[i]);
    return test_traces(text->str);
}

Test(synth_dfa, agrees_with_brute_force)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GPtrArray) words = test_all_sequences(LETTERS, 4);
    for (size_t round = 0; round < 300; round++) {
        Examples examples = {.count = 2 + round % (MAX_WORDS - 1)};
        gsl_ran_choose(random, examples.words, examples.count, words->pdata + 1, words->len - 1,
                       sizeof(char *));
        gsl_ran_shuffle(random, examples.words, examples.count, sizeof(char *));
        for (size_t i = 0; i < examples.count; i++)
            examples.positive[i] = i < 2 ? i : gsl_rng_uniform_int(random, 2);
        g_autoptr(SmTraces) positive = traces_of(&examples, true);
        g_autoptr(SmTraces) negative = traces_of(&examples, false);
        bool proved = false;
        g_autoptr(SmAutomaton) dfa = sm_smallest_dfa(positive, negative, &proved, NULL, NULL);
        cr_assert(proved);
        cr_assert(dfa && sm_automaton_is_deterministic(dfa));
        cr_assert_eq(MIN(sm_automaton_size(dfa), MAX_STATES + 1), fewest_by_brute_force(&examples));
        for (size_t i = 0; i < examples.count; i++)
            cr_assert_eq(test_accepts(dfa, examples.words[i]), examples.positive[i]);
    }
}

Test(synth_dfa, events_may_have_any_names)
{
    g_autoptr(SmTraces) positive = test_traces("accept reject; accept reject accept reject");
    g_autoptr(SmTraces) negative = test_traces("accept; reject; other");
    g_autoptr(SmAutomaton) dfa = sm_smallest_dfa(positive, negative, &(bool){false}, NULL, NULL);
    cr_assert_eq(sm_automaton_size(dfa), 2);
    cr_assert_eq(sm_automaton_events(dfa), sm_traces_events(positive));
    cr_assert(test_accepts(dfa, "accept reject") && !test_accepts(dfa, "accept"));
}

static void assert_no_answer(const char *positive_text, const char *negative_text)
{
    g_autoptr(SmTraces) positive = test_traces(positive_text);
    g_autoptr(SmTraces) negative = test_traces(negative_text);
    g_autoptr(GError) error = NULL;
    cr_assert_null(sm_smallest_dfa(positive, negative, &(bool){false}, NULL, &error));
    cr_assert_null(error);
}

Test(synth_dfa, gives_up_on_contradictions_and_size)
{
    assert_no_answer("a b; a", "a b");

    g_autoptr(GString) long_trace = g_string_new("a");
    for (size_t i = 0; i < 60000; i++)
        g_string_append(long_trace, " a");
    assert_no_answer(long_trace->str, "b");
}

Test(synth_dfa, fits_random_labels_without_a_proof)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GPtrArray) words = test_all_sequences(LETTERS, 9);
    g_autoptr(GString) positive = g_string_new("a");
    g_autoptr(GString) negative = g_string_new("b");
    for (size_t i = 3; i < words->len; i += 1 + gsl_rng_uniform_int(random, 7))
        g_string_append_printf(gsl_rng_uniform_int(random, 2) ? positive : negative, "; %s",
                               (char *)words->pdata[i]);
    g_autoptr(SmTraces) good = test_traces(positive->str), bad = test_traces(negative->str);
    bool proved = true;
    g_autoptr(SmAutomaton) dfa = sm_smallest_dfa(good, bad, &proved, NULL, NULL);
    cr_assert_not(proved);
    for (size_t sign = 0; sign < 2; sign++) {
        g_auto(GStrv) texts = g_strsplit((sign ? positive : negative)->str, ";", 0);
        for (char **text = texts; *text; text++)
            cr_assert_eq(test_accepts(dfa, *text), sign == 1);
    }
}

Test(synth_dfa, is_listed_among_the_candidates)
{
    g_auto(Run) run =
        run_specmine("mine", test_path("good.txt", "a a a\na a a a a a\n"), "--negative",
                     test_path("bad.txt", "a\na a\na a a a\n"), "--json");
    g_autoptr(json_t) json = run_json(&run);
    const json_t *candidates = json_object_get(json, "candidates");
    const json_t *last = json_array_get(candidates, json_array_size(candidates) - 1);
    cr_assert_str_eq(json_string_value(json_object_get(last, "name")), "exact");
    cr_assert_eq(json_integer_value(json_object_get(last, "states")), 3);
}
