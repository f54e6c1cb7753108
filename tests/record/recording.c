#include "record/fixtures.h"

static char *text_with(SmRecordOptions options)
{
    g_autoptr(SmRecording) recording = fixture_record(options);
    return recorded_text(recording);
}

static size_t count_accepted(const SmAutomaton *protocol, const SmTraces *traces)
{
    size_t accepted = 0;
    for (size_t i = 0; i < sm_traces_count(traces); i++) {
        g_autofree char *word = sm_word_text(sm_traces_events(traces), sm_traces_word(traces, i));
        accepted += test_accepts(protocol, word);
    }
    return accepted;
}

Test(record, traces_obey_the_protocol_and_negatives_break_it)
{
    g_autoptr(SmAutomaton) protocol = test_automaton(
        "0 Door 1; 1 open 2; 2 close 1; 2 pass 2; 1 isOpen:FALSE 1; 2 isOpen:TRUE 2", "1 2");
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Door")));
    g_autoptr(SmTraces) traces = sm_recording_traces(recording, 0, NULL);
    cr_assert_eq(sm_traces_count(traces), 200);
    cr_assert_eq(count_accepted(protocol, traces), 200);
    cr_assert_eq(sm_events_count(sm_traces_events(traces)), 6);

    /* pass() also throws at an open door, for most numbers of people. */
    g_autoptr(SmTraces) negatives = sm_recording_negatives(recording, NULL);
    cr_assert_gt(sm_traces_count(negatives), 10);
    cr_assert_eq(count_accepted(protocol, negatives), 0);
    cr_assert_eq(sm_events_find(sm_traces_events(negatives), "paint"), SM_NO_EVENT);
}

Test(record, a_call_is_no_negative_if_other_earlier_arguments_let_it_succeed)
{
    SmRecordOptions options = fixture_options(FIXTURE("Shelf"));
    options.methods = (const char *const[]){"put,take,top", NULL};
    g_autoptr(SmAutomaton) protocol = test_automaton(
        "0 Shelf 1; 0 Shelf 2; 1 top:NULL 1; 1 put 2; 2 put 2; 2 top 2; 2 take 2; 2 take 1", "1 2");
    g_autoptr(SmRecording) recording = fixture_record(options);
    g_autoptr(SmTraces) negatives = sm_recording_negatives(recording, NULL);
    cr_assert_gt(sm_traces_count(negatives), 0);
    cr_assert_eq(count_accepted(protocol, negatives), 0);
}

Test(record, the_seed_decides_the_traces)
{
    SmRecordOptions options = fixture_options(FIXTURE("Shelf"));
    g_autofree char *first = text_with(options), *again = text_with(options);
    options.seed++;
    g_autofree char *other = text_with(options);
    cr_assert_str_eq(first, again);
    cr_assert_str_neq(first, other);
}

Test(record, null_and_minus_one_are_outcomes_by_the_declared_type)
{
    g_autofree char *text = text_with(fixture_options(FIXTURE("Shelf")));
    assert_contains(text, " top:NULL depth:-1 ");
    assert_contains(text, " top depth ");
    assert_lacks(text, "put:NULL");
    assert_lacks(text, "sentinel:-1");
    assert_lacks(text, "hashCode");
}

Test(record, only_overloads_that_behave_differently_get_names_of_their_own)
{
    g_autofree char *text = text_with(fixture_options(FIXTURE("Overloads")));
    assert_lacks(text, "write(");
    assert_contains(text, " set use ");
    assert_contains(text, " set(int) use(int) ");
    assert_lacks(text, " set use(int) ");
    assert_lacks(text, " set(int) use ");
}

Test(record, a_signature_picks_one_overload_which_keeps_the_plain_name)
{
    SmRecordOptions options = fixture_options(FIXTURE("Overloads"));
    options.methods = (const char *const[]){"set( int ), isOn", "write(java.lang.String)", NULL};
    g_autofree char *text = text_with(options);
    assert_contains(text, " write set isOn:FALSE ");
    assert_lacks(text, "TRUE");
    assert_lacks(text, "use");
}

Test(record, arguments_come_from_earlier_calls_stubs_and_the_bytecode)
{
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Desk")));
    g_autoptr(GPtrArray) failures = sm_recording_failures(recording);
    cr_assert_eq(failures->len, 0, "%s", ((SmOperation *)failures->pdata[0])->template);
    g_autofree char *text = recorded_text(recording);
    assert_contains(text, " issue redeem ");
    assert_lacks(text, "Desk redeem");
}

Test(record, static_state_does_not_leak_from_one_trace_into_the_next)
{
    g_autofree char *text = text_with(fixture_options(FIXTURE("Singleton")));
    assert_contains(text, "Singleton isStarted:FALSE start isStarted:TRUE ");
    assert_lacks(text, "Singleton isStarted:TRUE");
}

Test(record, bytecode_tells_observers_whatever_their_names)
{
    g_autoptr(SmRecording) recording = fixture_record(fixture_options(FIXTURE("Shelf")));
    void *observes;
    cr_assert(g_hash_table_lookup(recording->observers, "sentinel"));
    cr_assert(g_hash_table_lookup_extended(recording->observers, "getNext", NULL, &observes));
    cr_assert_null(observes);
    cr_assert_null(g_hash_table_lookup(recording->observers, "put"));
}

Test(record, factories_are_read_as_java_is_written)
{
    static const char *const factories[] = {"staffed", "Desk.staffed(int)",
                                            "named(\"front desk.1\")",
                                            "fixture.Fixtures$Desk::staffed(3)"};
    for (size_t i = 0; i < G_N_ELEMENTS(factories); i++) {
        SmRecordOptions options = fixture_options(FIXTURE("Desk"));
        options.factory = factories[i];
        options.methods = (const char *const[]){"issue", NULL};
        g_autofree char *text = text_with(options);
        assert_contains(text, "<START> Desk issue ");
    }
    SmRecordOptions options = fixture_options("java.util.Iterator");
    options.factory = "java.util.StringTokenizer";
    g_autofree char *message = fixture_failure(options);
    assert_contains(message, "does not give a java.util.Iterator");
    options.factory = "new java.util.ArrayList<>(Collection).iterator()";
    g_autofree char *text = text_with(options);
    assert_contains(text, "<START> Iterator hasNext:TRUE next ");
}

Test(record, names_need_not_be_ascii)
{
    const char *source = test_path(
        "Source.java", "class T\\u00fcr { public T\\u00fcr() {} public void \\u00f6ffnen() {} }");
    g_auto(Run) javac =
        run_argv((const char *const[]){"env", "LC_ALL=C.UTF-8", "javac", source, NULL});
    cr_assert_eq(javac.status, 0, "%s", javac.err);
    SmRecordOptions options = fixture_options("Tür");
    options.classpath = test_path("", NULL);
    g_autofree char *text = text_with(options);
    assert_contains(text, "<START> Tür öffnen ");
}

Test(record, a_damaged_jar_is_named_in_place_of_the_class_that_it_hides)
{
    SmRecordOptions options = fixture_options("some.Class");
    options.classpath = test_path("damaged.jar", "not a jar");
    g_autofree char *message = fixture_failure(options);
    assert_contains(message, "damaged.jar");
}

Test(record, mistakes_are_named)
{
    static const struct {
        const char *class_name, *methods, *factory, *classpath, *message;
    } cases[] = {
        {"fixture.Nobody", .message = "there is no class fixture.Nobody"},
        {"", .message = "there is no class"},
        {FIXTURE("Door"), .classpath = "/no/such.jar", .message = "/no/such.jar: No such file"},
        {FIXTURE("Door"), "open,shut", .message = "no public instance method shut; it has close"},
        {FIXTURE("Door"), "pass()", .message = "it has pass(int)"},
        {FIXTURE("Listener"), .message = "say how to get one with --factory"},
        {FIXTURE("Ticket"), .message = "no public instance methods"},
        {FIXTURE("Stillborn"), .message = "(throws IllegalStateException)"},
        {FIXTURE("Desk"), .factory = "staffed(\"x\")", .message = "matches staffed(\"x\")"},
        {FIXTURE("Desk"), .factory = "java.util.List.of", .message = "does not give a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SmRecordOptions options = fixture_options(cases[i].class_name);
        const char *const methods[] = {cases[i].methods, NULL};
        options.methods = *methods ? methods : NULL;
        options.factory = cases[i].factory;
        options.classpath = cases[i].classpath ? cases[i].classpath : FIXTURES;
        g_autofree char *message = fixture_failure(options);
        assert_contains(message, cases[i].message);
    }
}
