#include "automaton/transform.h"
#include "automaton/walk.h"
#include "support/machines.h"

static char *text_of(const SmAutomaton *automaton, const GArray *word)
{
    return sm_word_text(sm_automaton_events(automaton), sm_word_of(word));
}

/* Myhill and Nerode: the minimal automaton has a state for each non-empty set of futures. */
static size_t count_futures(const SmAutomaton *automaton, const GPtrArray *sequences)
{
    g_autoptr(GHashTable) futures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < sequences->len; i++) {
        g_autofree char *row = g_malloc0(sequences->len + 1);
        for (size_t j = 0; j < sequences->len; j++) {
            g_autofree char *whole = g_strjoin(" ", sequences->pdata[i], sequences->pdata[j], NULL);
            row[j] = test_accepts(automaton, whole) ? '1' : '0';
        }
        if (strchr(row, '1'))
            g_hash_table_add(futures, g_steal_pointer(&row));
    }
    return g_hash_table_size(futures);
}

Test(automata, minimising_keeps_the_language_with_the_fewest_states)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GPtrArray) sequences = test_all_sequences(2, 6), few = test_all_sequences(2, 4);
    for (size_t round = 0; round < 60; round++) {
        const bool deterministic = round % 2;
        g_autoptr(SmAutomaton) automaton =
            test_random_automaton(random, 1 + round % 5, 2, deterministic);
        g_autoptr(SmAutomaton) minimal = sm_automaton_minimise(automaton, 100);
        cr_assert(sm_automaton_is_deterministic(minimal));
        for (size_t i = 0; i < sequences->len; i++)
            cr_assert_eq(test_accepts(minimal, sequences->pdata[i]),
                         test_accepts(automaton, sequences->pdata[i]));
        if (deterministic)
            cr_assert_eq(sm_automaton_size(minimal), MAX(1, count_futures(automaton, few)));
    }
}

Test(automata, the_surplus_begins_with_a_shortest_difference)
{
    g_autoptr(gsl_rng) random = sm_random_new(2);
    g_autoptr(GPtrArray) sequences = test_all_sequences(2, 6);
    for (size_t round = 0; round < 100; round++) {
        g_autoptr(SmAutomaton) a = test_random_automaton(random, 4, 2, round % 2);
        g_autoptr(SmAutomaton) b = test_random_automaton(random, 4, 2, false);
        g_autoptr(GPtrArray) surplus = sm_automaton_surplus(a, b, 5, NULL);
        for (size_t i = 0; i < surplus->len; i++) {
            g_autofree char *text = text_of(a, surplus->pdata[i]);
            cr_assert(test_accepts(a, text) && !test_accepts(b, text));
        }
        for (size_t i = 0; i < sequences->len; i++) {
            const char *text = sequences->pdata[i];
            if (test_accepts(a, text) && !test_accepts(b, text))
                cr_assert(surplus->len > 0 &&
                          ((GArray *)surplus->pdata[0])->len <= (strlen(text) + 1) / 2);
        }
    }
}

Test(automata, the_reference_score_sums_the_walks)
{
    /* The model stops, or says a or b, a third each; a^n has 1/3^(n+1), which sums to a half. */
    g_autoptr(SmAutomaton) model = test_automaton("0 a 0; 0 b 0", "0");
    g_autoptr(SmAutomaton) reference = test_automaton("0 a 0; 0 a 1; 1 a 0; 1 c 2", "0 1");
    const SmScore score = sm_reference_score(model, reference);
    cr_assert_float_eq(score.precision, 0.5, 1e-6);
    cr_assert_float_eq(score.recall, 1, 1e-9);
    cr_assert_float_eq(score.f, 2.0 / 3, 1e-6);
}

Test(automata, pair_keys_differ_in_their_low_bits)
{
    g_autoptr(GHashTable) low = g_hash_table_new(NULL, NULL);
    for (uint32_t first = 0; first < 1000; first++)
        g_hash_table_add(low, GUINT_TO_POINTER((uint32_t)sm_pair_key(first, 7)));
    cr_assert_gt(g_hash_table_size(low), 990);
}

Test(automata, counts_follow_an_accepting_run)
{
    g_autoptr(SmAutomaton) automaton = test_automaton("0 a 1; 0 a 2; 1 b 3; 2 b 4", "4");
    g_autoptr(SmTraces) traces = test_traces("a b; a b");
    g_autoptr(SmAutomaton) counted = sm_automaton_counted(automaton, traces);
    const SmEdges edges = sm_automaton_edges(counted);
    for (size_t i = 0; i < edges.count; i++)
        cr_assert_eq(edges.items[i].count, edges.items[i].target % 2 ? 0 : 2);
}

Test(automata, unseen_sequences_are_in_no_trace)
{
    g_autoptr(SmAutomaton) automaton = test_automaton("0 a 0; 0 b 0", "0");
    g_autoptr(SmTraces) traces = test_traces("a a; !b");
    g_autoptr(GPtrArray) unseen = sm_automaton_unseen(automaton, traces, 2);
    g_autofree char *first = text_of(automaton, unseen->pdata[0]),
                    *second = text_of(automaton, unseen->pdata[1]);
    cr_assert_str_eq(first, "a b");
    cr_assert_str_eq(second, "b a");
}
