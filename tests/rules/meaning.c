#include "automaton/transform.h"
#include "pipeline/rule_list.h"
#include "refine/paper_repair.h"
#include "support/machines.h"

/* The forms as their words define them, over events of one letter without spaces. */
static bool pair_holds(SmRuleForm form, char a, char b, const char *trace)
{
    for (const char *at = trace; *at; at++) {
        const bool holds = form == SM_RULE_AIF   ? at[1] == b
                           : form == SM_RULE_NIF ? at[1] != b
                                                 : at > trace && at[-1] == b;
        if (*at == a && !holds)
            return false;
    }
    return true;
}

static bool has(SmEventSet set, char event)
{
    return g_strv_contains((const char *const *)set.names, (char[]){event, 0});
}

static bool holds(const SmRule *rule, const char *sequence)
{
    g_auto(GStrv) words = g_strsplit(sequence, " ", 0);
    g_autofree char *trace = g_strjoinv("", words);
    if (rule->form != SM_RULE_GUARD)
        return pair_holds(rule->form, *sm_rule_first(rule), *sm_rule_second(rule), trace);
    for (size_t from = 0; from <= strlen(trace); from++) {
        if (!(from ? has(rule->arms, trace[from - 1]) : rule->armed_at_start))
            continue;
        const char *at = trace + from;
        while (*at && !has(rule->bans, *at) && !has(rule->releases, *at))
            at++;
        if (*at ? has(rule->bans, *at) : rule->bans_end)
            return false;
    }
    return true;
}

static SmRule *random_rule(gsl_rng *random, SmRuleForm form)
{
    static const char *const sets[][3] = {{"a"}, {"b"}, {"c"}, {"a", "b"}, {"b", "c"}, {NULL}};
    const char *const *arms = sets[gsl_rng_uniform_int(random, 5)],
                      *const *bans = sets[gsl_rng_uniform_int(random, 5)];
    if (form != SM_RULE_GUARD)
        return sm_rule_new_pair(form, arms[0], bans[0]);
    const size_t marks = gsl_rng_uniform_int(random, 4);
    return sm_rule_new_guard(marks & 1, arms, bans, marks & 2,
                             sets[gsl_rng_uniform_int(random, 6)]);
}

Test(rules, checking_and_repair_agree_with_the_definitions)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GPtrArray) sequences = test_all_sequences(3, 5);
    for (size_t round = 0; round < 160; round++) {
        g_autoptr(SmRule) made = random_rule(random, (SmRuleForm)(round % 4));
        g_autoptr(SmRule) rule = sm_rule_parse(made->text, NULL, NULL);
        g_autoptr(SmAutomaton) automaton = test_random_automaton(random, 4, 3, round % 3 == 0);
        g_autoptr(SmAutomaton) repaired = sm_rule_enforce(rule, automaton, SM_PARTIAL_NONE);
        g_autoptr(SmCounterexample) found = sm_rule_check(rule, automaton, SM_PARTIAL_NONE);
        g_autofree char *example =
            found ? sm_word_text(sm_automaton_events(automaton), sm_word_of(found->word)) : NULL;
        cr_assert(!found || (test_accepts(automaton, example) && !holds(made, example)));
        for (size_t i = 0; i < sequences->len; i++) {
            const char *text = sequences->pdata[i];
            const bool accepted = test_accepts(automaton, text), fine = holds(made, text);
            if (test_accepts(repaired, text) != (accepted && fine) ||
                (accepted && !fine && (!found || strlen(example) > strlen(text))))
                cr_assert_fail("%s, on '%s'", rule->text, text);
        }
    }
}

Test(rules, algorithm_2_ends_the_violation_and_keeps_what_obeyed)
{
    g_autoptr(gsl_rng) random = sm_random_new(2);
    g_autoptr(GPtrArray) sequences = test_all_sequences(3, 5);
    for (size_t round = 0; round < 120; round++) {
        g_autoptr(SmRule) rule = sm_rule_new_pair((SmRuleForm)(1 + round % 3), "a", "b");
        g_autoptr(SmAutomaton) automaton = test_random_automaton(random, 4, 3, round % 2);
        g_autoptr(SmAutomaton) repaired = sm_paper_repair(rule, automaton);
        cr_assert_null(sm_rule_check(rule, repaired, SM_PARTIAL_NONE), "%s", rule->text);
        for (size_t i = 0; i < sequences->len; i++)
            if (test_accepts(automaton, sequences->pdata[i]) && holds(rule, sequences->pdata[i]))
                cr_assert(test_accepts(repaired, sequences->pdata[i]));
    }
}

Test(rules, figure_6_of_the_paper)
{
    g_autoptr(SmAutomaton) a = test_automaton(
        "0 ArrayList 2; 2 isEmpty:TRUE 3; 2 add 3; 3 remove:TRUE 4; 3 addAll:TRUE 4; 3 indexOf 4",
        "4");
    g_autoptr(SmAutomaton) b =
        test_automaton("0 ArrayList 2; 2 isEmpty:TRUE 1; 1 addAll:TRUE 4; 1 indexOf 4; 2 add 3; 3 "
                       "remove:TRUE 4; 3 addAll:TRUE 4; 3 indexOf 4",
                       "4");
    g_autoptr(SmRule) rule = sm_rule_new_pair(SM_RULE_NIF, "isEmpty:TRUE", "remove:TRUE");
    g_autoptr(SmAutomaton) repaired = sm_paper_repair(rule, a);
    cr_assert(test_same_language(repaired, b));
    cr_assert_eq(sm_automaton_size(repaired), 5);
}

static GArray *mined_from(const char *lines, SmMineMethod method)
{
    g_autoptr(SmTraces) traces = test_traces_of_lines(lines);
    g_autoptr(SmRequest) request = sm_request_new(traces, &sm_mine_defaults);
    request->options.method = method;
    g_autoptr(SmDataset) dataset = sm_dataset_new(request, NULL);
    SmCutShort cut_short;
    return sm_rules_mine(dataset, &request->options, NULL, &cut_short, NULL, NULL);
}

static const SmListedRule *find_rule(const GArray *rules, const char *text)
{
    for (size_t i = 0; i < rules->len; i++)
        if (strcmp(g_array_index(rules, SmListedRule, i).rule->text, text) == 0)
            return &g_array_index(rules, SmListedRule, i);
    return NULL;
}

static bool all_obey(const SmRule *rule, const char *lines)
{
    g_auto(GStrv) traces = g_strsplit(lines, "\n", 0);
    for (char **trace = traces; trace[1]; trace++)
        if (!holds(rule, *trace))
            return false;
    return true;
}

Test(rules, mining_lists_just_the_rules_that_hold)
{
    g_autoptr(gsl_rng) random = sm_random_new(3);
    for (size_t round = 0; round < 40; round++) {
        g_autoptr(SmAutomaton) any = test_random_automaton(random, 5, 3, true);
        g_autoptr(SmAutomaton) machine = sm_automaton_minimise(any, 0);
        g_autoptr(GString) lines = test_walks(machine, 3 + round * 3, round);
        g_autoptr(GArray) rules = mined_from(lines->str, SM_METHOD_DEFAULT);
        for (size_t i = 0; i < 27; i++) {
            const char a[] = {(char)('a' + i % 3), 0}, b[] = {(char)('a' + i / 3 % 3), 0};
            g_autoptr(SmRule) rule = sm_rule_new_pair((SmRuleForm)(1 + i / 9), a, b);
            const bool expected =
                strstr(lines->str, a) && strstr(lines->str, b) && all_obey(rule, lines->str);
            cr_assert_eq(find_rule(rules, rule->text) != NULL, expected, "%s", rule->text);
        }
        for (size_t i = 0; i < rules->len; i++) {
            const SmListedRule listed = g_array_index(rules, SmListedRule, i);
            cr_assert(!listed.enabled ||
                      (listed.rule->evidence.significant && all_obey(listed.rule, lines->str)));
        }
    }
}

Test(rules, one_bad_trace_is_named_as_blocking_a_strong_guard)
{
    g_autoptr(SmAutomaton) machine =
        test_automaton("0 a 0; 0 b 0; 0 r 0; 0 c 1; 1 a 1; 1 b 1; 1 c 1", "0 1");
    g_autoptr(GString) lines = test_walks(machine, 600, 4);
    g_autoptr(GArray) clean = mined_from(lines->str, SM_METHOD_DEFAULT);
    cr_assert(find_rule(clean, "after c never r")->enabled);
    g_autoptr(GArray) spoilt =
        mined_from(g_string_append(lines, "a c r\n")->str, SM_METHOD_DEFAULT);
    const SmListedRule *blocked = find_rule(spoilt, "after c never r");
    cr_assert(blocked && !blocked->enabled && blocked->rule->evidence.exceptions == 1);
}

Test(rules, words_and_ltl)
{
    g_autoptr(SmRule) rule =
        sm_rule_parse("after <START> or close never read or \"never\" until open", NULL, NULL);
    g_autofree char *ltl = sm_rule_ltl(rule);
    cr_assert_str_eq(rule->text, "after <START> or close never \"never\" or read until open");
    cr_assert_str_eq(ltl, "(!(never | read) W open) & G(close -> !X !(!(never | read) W open))");
    cr_assert_null(sm_rule_parse("after close never", NULL, NULL));
    cr_assert_null(sm_rule_parse("a is never immediately followed by b c", NULL, NULL));
}
