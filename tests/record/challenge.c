#include "record/challenge.h"
#include "record/fixtures.h"
#include "record/probe.h"

static char *verdict_on(SmRecording *recording, const char *text, const SmDecision *decisions)
{
    g_autoptr(SmRule) rule = sm_rule_parse(text, NULL, NULL);
    cr_assert_not_null(rule, "%s", text);
    g_auto(SmVerdict) verdict = sm_challenge_rule(recording->explorer, rule, decisions);
    return sm_verdict_text(&verdict);
}

Test(record_challenge, a_true_rule_holds_and_a_false_one_gets_a_short_breach)
{
    static const char *const cases[][2] = {
        {"after close never pass until open", "held in 200 attempts"},
        {"after Door or close never isOpen:TRUE until open", "held in 200 attempts"},
        {"after pass never close", "broken by Door open pass close"},
        {"after open never <END> until close", "broken by Door open"},
        {"after paint never open", "could not be put to the test"},
        {"after open never fly", "could not be put to the test"},
    };
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Door")));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *verdict = verdict_on(recording, cases[i][0], NULL);
        cr_expect_str_eq(verdict, cases[i][1]);
    }
}

Test(record_challenge, rules_speak_of_events_as_the_user_renamed_and_hid_them)
{
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Door")));
    g_autoptr(SmDecision) renamed = sm_decision_add(NULL, SM_DECIDE_RENAME, "close", "shut", true);
    g_autofree char *held = verdict_on(recording, "after shut never pass until open", renamed);
    cr_assert_str_eq(held, "held in 200 attempts");
    g_autoptr(SmDecision) hidden = sm_decision_add(NULL, SM_DECIDE_HIDE, "close", NULL, true);
    g_autofree char *broken = verdict_on(recording, "NIF open open", hidden);
    cr_assert_str_eq(broken, "broken by Door open close open");
}

static SmRecording *few_short_traces_of_the_safe(void)
{
    SmRecordOptions options = fixture_options(FIXTURE("Safe"));
    options.traces = 40;
    options.length = 1;
    SmRecording *recording = fixture_record(options);
    g_autofree char *text = recorded_text(recording);
    assert_lacks(text, "open");
    return recording;
}

Test(record_challenge, a_rule_that_no_trace_breaks_can_be_broken_on_the_class)
{
    g_autoptr(SmRecording) recording = few_short_traces_of_the_safe();
    g_autofree char *verdict = verdict_on(recording, "after turn never open until reset", NULL);
    cr_assert_str_eq(verdict, "broken by Safe turn turn turn open");
    g_autofree char *text = recorded_text(recording);
    assert_contains(text, "<START> Safe turn turn turn open <END>");
}

Test(record_challenge, probing_finds_just_the_transitions_that_are_missing)
{
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Door")));
    g_autoptr(SmAutomaton) whole = test_automaton(
        "0 Door 1; 1 open 2; 2 close 1; 2 pass 2; 1 isOpen:FALSE 1; 2 isOpen:TRUE 2", "1 2");
    cr_assert_eq(sm_probe_automaton(recording->explorer, whole), 0);
    g_autoptr(SmAutomaton) lacking =
        test_automaton("0 Door 1; 1 open 2; 2 close 1; 1 isOpen:FALSE 1; 2 isOpen:FALSE 2", "1 2");
    cr_assert_eq(sm_probe_automaton(recording->explorer, lacking), 2);
}
