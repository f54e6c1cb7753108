#include "synth/guard.h"
#include "support/support.h"

/* A random guard over a, b, c and d in full parentheses, and its truth table. */
static uint16_t random_guard(gsl_rng *random, size_t depth, GString *text)
{
    static const uint16_t atoms[] = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00, 0, 0xFFFF};
    const bool negated = gsl_rng_uniform_int(random, 3) == 0;
    g_string_append(text, negated ? "~" : "");
    const size_t pick = gsl_rng_uniform_int(random, depth ? 5 : 6);
    if (!depth) {
        g_string_append_c(text, "abcd01"[pick]);
        return negated ? ~atoms[pick] : atoms[pick];
    }
    const unsigned a = random_guard(random, depth - 1, g_string_append_c(text, '('));
    const unsigned b = random_guard(random, depth - 1, g_string_append_c(text, "&|+>="[pick]));
    g_string_append_c(text, ')');
    const uint16_t table = (unsigned[]){a & b, a | b, a ^ b, ~a | b, ~(a ^ b)}[pick];
    return negated ? ~table : table;
}

Test(synth_guard, agrees_with_truth_tables)
{
    enum { COUNT = 400 };
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(SmBooleans) store = sm_booleans_new();
    const SmBoolean *guards[COUNT];
    uint16_t tables[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        tables[i] = random_guard(random, i % 4, text);
        guards[i] = sm_guard_parse(store, text->str, NULL);
        cr_assert_not_null(guards[i], "%s", text->str);
        for (size_t j = 0; j <= i; j++)
            if ((guards[i] == guards[j]) != (tables[i] == tables[j]) ||
                sm_boolean_overlap(store, guards[i], guards[j]) != !!(tables[i] & tables[j]))
                cr_assert_fail("%s against guard %zu", text->str, j);
    }
}

Test(synth_guard, operators_bind_in_order)
{
    static const char *const same[][2] = {
        {"!a & b", "(~a)&b"},     {"a | b & c", "a|(b&c)"}, {"a + b | c", "a+(b|c)"},
        {"a > b + c", "a>(b+c)"}, {"a = b > c", "a=(b>c)"}, {"a > b > c", "a>(b>c)"},
        {"~ ! a", "a"},
    };
    g_autoptr(SmBooleans) store = sm_booleans_new();
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        const SmBoolean *guard = sm_guard_parse(store, same[i][0], NULL);
        cr_assert(guard && guard == sm_guard_parse(store, same[i][1], NULL), "%s", same[i][0]);
    }
}

Test(synth_guard, malformed_guards_are_refused)
{
    static const char *const bad[] = {"",  "a &", "a b",    "(a", "a)",
                                      "2", "1a",  "a && b", "~",  "a-b"};
    g_autoptr(SmBooleans) store = sm_booleans_new();
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(sm_guard_parse(store, bad[i], &error), "%s", bad[i]);
        assert_contains(error->message, "needs");
    }
}

static char *joined(const char *format, size_t count, const char *last)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, format, i, i);
    return g_string_free(g_string_append(text, last), false);
}

static void assert_past_limit(const char *text, const char *message)
{
    g_autoptr(SmBooleans) store = sm_booleans_new();
    g_autoptr(GError) error = NULL;
    cr_assert_null(sm_guard_parse(store, text, &error));
    cr_assert_eq(error->code, SM_ERROR_LIMIT);
    assert_contains(error->message, message);
}

Test(synth_guard, many_variables_are_fine_up_to_the_limits)
{
    g_autoptr(SmBooleans) store = sm_booleans_new();
    g_autofree char *all = joined("x%zu&", 200, "1"), *none_false = joined("~x%zu|", 200, "0");
    cr_assert_not(sm_boolean_overlap(store, sm_guard_parse(store, all, NULL),
                                     sm_guard_parse(store, none_false, NULL)));

    g_autofree char *wide = joined("x%zu&", 1001, "1"), *deep = joined("(", 300, "a");
    assert_past_limit(wide, "variables");
    assert_past_limit(deep, "nested");
    /* With every x before every y, this diagram doubles with each pair. */
    g_autofree char *pairs = joined("|x%zu&y%zu", 40, ""), *huge = joined("x%zu&", 40, "0");
    g_autofree char *intricate = g_strconcat(huge, pairs, NULL);
    assert_past_limit(intricate, "intricate");
}
