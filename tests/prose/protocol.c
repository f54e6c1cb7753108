#include "prose/protocol.h"
#include "support/support.h"

/* "FROM EVENTS TO", with semicolons between transitions. */
static char *describe(const GPtrArray *transitions)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < transitions->len; i++) {
        const SmTransition *transition = transitions->pdata[i];
        g_autofree char *events = g_strjoinv(" ", transition->events);
        g_string_append_printf(text, "%s%s %s %s", i ? "; " : "", transition->from, events,
                               transition->to);
    }
    return g_string_free(text, false);
}

static SmProtocol *protocol_of(const char *text, bool keep_aborts)
{
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, "a.txt", text);
    return sm_protocol_extract(document, NULL, keep_aborts, NULL);
}

static void assert_transitions(const char *text, const char *expected)
{
    g_autoptr(SmProtocol) protocol = protocol_of(text, false);
    g_autofree char *found = describe(protocol->transitions);
    cr_expect_str_eq(found, expected, "%s\n gave: %s", text, found);
}

Test(prose_protocol, many_wordings_give_one_transition)
{
    static const char *const wordings[] = {
        "In state CALM, on KNOCK, send WHO and enter ALERT.",
        "In state `CALM`, on *KNOCK*, send \"WHO\" and enter **ALERT**.",
        "The door enters ALERT from CALM when it receives KNOCK, and answers it with a WHO.",
        "In state CALM, when KNOCK is received, WHO is sent and state ALERT is entered.",
        "In CALM, on KNOCK, send WHO and go to ALERT.",
        "In the CALM state, upon receiving a KNOCK, the door sends a WHO and moves to ALERT.",
        "When a KNOCK arrives in state CALM, reply with WHO and transition to state ALERT.",
        ("If the door is in the CALM state and receives a KNOCK message, it must send a WHO "
         "message "
         "and enter the ALERT state."),
        "On receipt of a KNOCK, the door sends a WHO and moves from CALM to ALERT.",
        "If the state is CALM and a KNOCK is received, a WHO is sent. The state changes to ALERT.",
        "CALM state:\n\n  Upon KNOCK, the door:\n\n  - sends a WHO, and\n  - enters ALERT.\n",
        "CALM STATE\n\nOn KNOCK, send WHO and enter ALERT.\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        assert_transitions(wordings[i], "CALM KNOCK? WHO! ALERT");
}

Test(prose_protocol, names_may_be_plain_words)
{
    assert_transitions("In state calm, on knock, send hello and enter alert.",
                       "calm KNOCK? HELLO! alert");
    assert_transitions("The lamp moves from OFF to ON on PUSH.", "OFF PUSH? ON");
}

Test(prose_protocol, a_heading_holds_for_all_the_paragraphs_under_it)
{
    assert_transitions("CALM STATE\n\nOn KNOCK, enter ALERT.\n\nOn DUSK, enter ASLEEP.\n\n"
                       "ALERT STATE\n\nOn NAME, enter CALM.\n",
                       "CALM KNOCK? ALERT; CALM DUSK? ASLEEP; ALERT NAME? CALM");
}

Test(prose_protocol, an_outline_hands_down_states_and_events)
{
    assert_transitions("If a KNOCK is received, send a WHO.\n\n"
                       "  CALM STATE\n  ASLEEP STATE\n\n    Enter the ALERT state.\n\n"
                       "  ALERT STATE\n\n    Remain in the ALERT state.\n",
                       "CALM KNOCK? WHO! ALERT; ASLEEP KNOCK? WHO! ALERT; ALERT KNOCK? WHO! ALERT");
}

Test(prose_protocol, alternatives_timers_and_answers_in_place)
{
    assert_transitions("In state CALM, on KNOCK or RING, enter ALERT.",
                       "CALM KNOCK? ALERT; CALM RING? ALERT");
    assert_transitions("In state ALERT, when the timer expires, send BYE and enter CALM.",
                       "ALERT timeout BYE! CALM");
    assert_transitions(
        "In the CALM or ALERT state, on DUSK, send a BYE and a LOCK, then enter SHUT.",
        "CALM DUSK? BYE! LOCK! SHUT; ALERT DUSK? BYE! LOCK! SHUT");
    assert_transitions("In state CALM, on PING, send PONG.", "CALM PING? PONG! CALM");
    assert_transitions("In state CALM, on PING, do not send PONG, and do not enter ALERT.", "");
}

Test(prose_protocol, a_word_finds_the_message_that_abbreviates_it)
{
    assert_transitions("The RJCT message refuses.\n\nIn state CALM, on KNOCK, send a reject and "
                       "enter SHUT.",
                       "CALM KNOCK? RJCT! SHUT");
}

Test(prose_protocol, a_chart_moves_both_parties)
{
    assert_transitions("A guest in the OUT state or in the WAITING state may send a KNOCK. A host "
                       "in the CALM state or in the IN state may send a WELCOME.\n\n"
                       "  OUT                          CALM\n"
                       "  WAITING  --> KNOCK   -->\n"
                       "           <-- WELCOME <--     IN\n"
                       "  IN\n",
                       "OUT KNOCK! WAITING; CALM KNOCK? WELCOME! IN; WAITING WELCOME? IN");
}

Test(prose_protocol, aborts_are_set_aside_unless_kept)
{
    const char *text =
        "It starts in the S0 state. In state S0, on GO, enter S1. In state S1, on GO,"
        " enter S2. In state S2, on GO, enter S3. In state S3, on GO, enter S4. In "
        "state S4, on DONE, enter S0. In any state, on QUIT, enter S0.";
    g_autoptr(SmProtocol) apart = protocol_of(text, false);
    g_autoptr(SmProtocol) whole = protocol_of(text, true);
    g_autofree char *aborts = describe(apart->aborts);
    cr_assert_str_eq(aborts, "S1 QUIT? S0; S2 QUIT? S0; S3 QUIT? S0; S4 QUIT? S0");
    cr_assert_eq(apart->transitions->len, 5);
    cr_assert_eq(whole->transitions->len, 9);
}

/* No name is known beforehand, so any machine that is written out must be read back. */
Test(prose_protocol, random_machines_are_read_back)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 20; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int edge = 0; edge < 8; edge++) {
            const int from = g_rand_int_range(random, 0, 5), to = g_rand_int_range(random, 0, 5);
            const int answer = g_rand_int_range(random, 0, 3);
            g_string_append_printf(text, "In state Q%d, on IN_%d, send OUT-%d and enter Q%d.%s",
                                   from, edge, answer, to, g_rand_boolean(random) ? "\n" : " ");
            g_string_append_printf(expected, "%sQ%d IN_%d? OUT-%d! Q%d", edge ? "; " : "", from,
                                   edge, answer, to);
        }
        assert_transitions(text->str, expected->str);
    }
}

Test(prose_protocol, the_automaton_starts_where_the_text_says)
{
    g_autoptr(SmProtocol) protocol =
        protocol_of("In state ALERT, on NAME, enter CALM. In state CALM, on KNOCK, send WHO and "
                    "enter ALERT. The initial state is CALM.",
                    false);
    g_autoptr(SmAutomaton) automaton = sm_protocol_automaton(protocol, NULL);
    cr_assert(test_accepts(automaton, "KNOCK?/WHO! NAME? KNOCK?/WHO!"));
    cr_assert_not(test_accepts(automaton, "NAME?"));
}

Test(prose_protocol, too_many_transitions_are_refused)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i * i < 2 * SM_MAX_TRANSITIONS; i++)
        g_string_append_printf(text, "In any state, on E%d, enter S%d.\n", i, i);
    cr_assert_null(protocol_of(text->str, false));
}
