#include "prose/orders.h"
#include "rules/monitor.h"
#include "support/support.h"

static SmDocument *document_of(const char *file, const char *text)
{
    SmDocument *document = sm_document_new();
    sm_document_add(document, file, text);
    return document;
}

static void append_texts(GString *texts, const GPtrArray *rules)
{
    for (size_t i = 0; i < rules->len; i++)
        g_string_append_printf(texts, "%s%s", texts->len ? "; " : "",
                               ((const SmRule *)rules->pdata[i])->text);
}

static void assert_orders(const char *file, const char *text, const char *expected)
{
    g_autoptr(SmDocument) document = document_of(file, text);
    g_autoptr(GPtrArray) orders = sm_orders_extract(document, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < orders->len; i++) {
        g_autoptr(GPtrArray) rules = sm_order_rules(orders->pdata[i]);
        append_texts(found, rules);
    }
    cr_expect_str_eq(found->str, expected, "%s\n gave: %s", text, found->str);
}

static void assert_bound(const char *text, const char *traces_text, const char *expected)
{
    g_autoptr(SmDocument) document = document_of("a.txt", text);
    g_autoptr(SmTraces) traces = test_traces(traces_text);
    g_autoptr(GPtrArray) rules = sm_documented_rules(document, sm_traces_events(traces));
    g_autoptr(GString) found = g_string_new(NULL);
    append_texts(found, rules);
    cr_expect_str_eq(found->str, expected, "%s\n gave: %s", text, found->str);
}

Test(prose_orders, many_wordings_give_one_rule)
{
    static const char *const wordings[] = {
        "prime() must be called before pump().",
        "Call prime() before pump().",
        "Before calling pump(), prime() must be called.",
        "pump() can only be called after prime().",
        "pump() must be preceded by prime().",
        "Do not call pump() until prime() has been called.",
        "Never call pump() before prime().",
        "You cannot call pump() without first calling prime().",
        "Until prime() is called, pump() fails.",
        "The prime method must be called prior to the pump method.",
        "prime must be called before pump.",
        "pump() throws an exception if prime() has not been called.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        assert_orders("a.txt", wordings[i], "after <START> never pump until prime");
}

Test(prose_orders, each_kind_of_order)
{
    static const char *const cases[][2] = {
        {"Once closed, the valve must not be written.", "after close never write"},
        {"Once closed, the valve cannot be used.", "after close never <ANY>"},
        {"Calling pump() after drain() will throw.", "after drain never pump"},
        {"After lock(), you must call unlock().", "after lock never <END> until unlock"},
        {"The valve must be closed after use.", "after <ANY> never <END> until close"},
        {"After stop(), pump() may not be called until prime().",
         "after stop never pump until prime"},
        {"fill() must not be called again until drain() or vent() is called.",
         "after fill never fill until drain or vent"},
        {"prime() may be called only once.", "after prime never prime"},
        {"Prime() must be called first.", "after <START> never <ANY> until Prime"},
        {"pump() must not be called immediately after vent().",
         "vent is never immediately followed by pump"},
        {"fill() and prime() must be called before pump().",
         "after <START> never pump until fill; after <START> never pump until prime"},
        {"The tank will be empty after drain() returns.",
         "drain is never immediately followed by isEmpty:FALSE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_orders("a.txt", cases[i][0], cases[i][1]);
}

Test(prose_orders, words_of_time_alone_state_no_order)
{
    static const char *const sentences[] = {
        "next() returns the valve after the cursor.",
        "vent() may be called before or after pump().",
        "You need not call prime() before pump().",
        "After prime(), the level must be less than capacity().",
        "pump() does not throw after close().",
        "pump() throws if the rate is not positive.",
        "To save power, vent() should be called before pump().",
        "After stop(), pump() must not be called until the pressure falls.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++)
        assert_orders("a.txt", sentences[i], "");
}

Test(prose_orders, javadoc_speaks_of_its_own_member)
{
    assert_orders("A.java", "/** Must be called before {@link #pump(int)}. */ void prime();",
                  "after <START> never pump until prime");
    assert_orders("A.java",
                  "/** @throws E if the rate is not valid, the valve is closed, or it is not"
                  " connected */ void pump();",
                  "after close never pump; after <START> never pump until connect");
    assert_orders("A.java", "/** @throws E if this method is called on a closed valve */ int a();",
                  "after close never a");
    assert_orders("A.java", "/** @throws E if this method is invoked */ void pump();", "");
}

Test(prose_orders, a_call_stands_for_all_its_outcomes)
{
    assert_bound("test() must be called before pump().", "test:TRUE test:FALSE pump",
                 "after <START> never pump until test:FALSE or test:TRUE");
    assert_bound("prime() must be called before pump().", "a.Tank.prime(int) a.Tank.pump()",
                 "after <START> never a.Tank.pump() until a.Tank.prime(int)");
}

Test(prose_orders, any_call_spares_the_constructor_and_those_named)
{
    assert_bound("prime() must be called first.", "Tank prime pump vent",
                 "after <START> never pump or vent until prime");
    assert_bound("Prime() must be called first.", "Prime Pump Vent",
                 "after <START> never Pump or Vent until Prime");
    assert_bound("Once closed, any method other than level() will fail.", "level pump close",
                 "after close never pump");
}

Test(prose_orders, a_verb_is_held_against_traces_only_if_they_have_it)
{
    const char *text = "pump() throws if the tank is not initialized.";
    assert_bound(text, "initFull initEmpty pump",
                 "after <START> never pump until initEmpty or initFull");
    assert_bound(text, "fill pump", "");
    assert_bound("prime() must be called before pump().", "fill pump",
                 "after <START> never pump until prime");
}

Test(prose_orders, a_rule_rejects_just_what_its_sentence_forbids)
{
    g_autoptr(SmDocument) document =
        document_of("a.txt", "\nAfter a(), b() must not be called until c().");
    g_autoptr(GPtrArray) sequences = test_all_sequences(3, 5);
    for (size_t i = 1; i < sequences->len; i++) {
        g_autoptr(SmTraces) traces = test_traces(sequences->pdata[i]);
        g_autoptr(GPtrArray) rules = sm_documented_rules(document, sm_traces_events(traces));
        cr_assert_eq(rules->len, 1);
        const SmRule *rule = rules->pdata[0];
        cr_assert_eq(rule->origin, SM_RULE_DOCUMENTED);
        cr_assert_str_eq(rule->source, "a.txt:2");
        g_autoptr(GArray) breaches = sm_rule_breaches(rule, traces, SM_PARTIAL_NONE);
        cr_assert_eq(breaches->len > 0, g_regex_match_simple("a[^c]*b", sequences->pdata[i], 0, 0));
    }
}
