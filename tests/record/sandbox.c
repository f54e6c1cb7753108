#include "record/fixtures.h"
#include <gio/gio.h>
#include <glib/gstdio.h>

/* Each guard has a control, which shows that the fixture does what the sandbox is to prevent. */

static void need_sandbox(void)
{
    if (!sandbox_works())
        cr_skip_test("bubblewrap cannot make its namespaces here");
}

static GSocket *listen_on_loopback(guint16 *port)
{
    GSocket *listener =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_socket_set_listen_backlog(listener, 4096);
    cr_assert(g_socket_bind(listener, any_port, false, NULL) && g_socket_listen(listener, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(listener, NULL);
    *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    return listener;
}

static void assert_intrusion(bool no_sandbox)
{
    guint16 port;
    g_autoptr(GSocket) listener = listen_on_loopback(&port);
    g_autofree char *folder = g_path_get_dirname(test_path("private", "secret"));
    g_autofree char *factory = g_strdup_printf("new(\"%s\", %u)", folder, port);
    g_auto(Run) copy = run_argv((const char *const[]){"cp", "-r", FIXTURES, folder, NULL});
    SmRecordOptions options = fixture_options(FIXTURE("Intruder"));
    options.classpath = test_path("classes", NULL);
    options.factory = factory;
    options.no_sandbox = no_sandbox;
    g_autoptr(SmRecording) recording = fixture_record(options);
    g_autofree char *text = recorded_text(recording);

    assert_contains(text, " scribble ");
    cr_assert_eq(strstr(text, " read ") != NULL, no_sandbox);
    cr_assert_eq(g_file_test(test_path("written", NULL), G_FILE_TEST_EXISTS), no_sandbox);
    cr_assert_eq(g_file_test(test_path("classes/written", NULL), G_FILE_TEST_EXISTS), no_sandbox);
    cr_assert_eq(g_socket_condition_check(listener, G_IO_IN) != 0, no_sandbox);
    cr_assert_not(g_file_test("note", G_FILE_TEST_EXISTS));
}

Test(record_sandbox, keeps_a_class_from_files_and_the_network)
{
    need_sandbox();
    assert_intrusion(false);
}

Test(record_sandbox, without_it_the_same_class_reaches_both)
{
    assert_intrusion(true);
}

Test(record_sandbox, a_call_that_waits_for_a_while_is_not_taken_to_block)
{
    SmRecordOptions options = fixture_options(FIXTURE("Patient"));
    options.traces = 10;
    options.length = 1;
    g_autoptr(SmRecording) recording = fixture_record(options);
    for (size_t i = 0; i < recording->subject->operations->len; i++) {
        const SmOperation *operation = recording->subject->operations->pdata[i];
        cr_assert(operation->successes && !operation->failures, "%s", operation->template);
    }
}

Test(record_sandbox, calls_that_hang_exit_or_hoard_are_cut_off_and_recording_goes_on)
{
    SmRecordOptions options = fixture_options(FIXTURE("Unruly"));
    options.timeout = 1.5;
    options.traces = 30;
    g_autoptr(SmRecording) recording = fixture_record(options);
    g_autofree char *text = recorded_text(recording);
    assert_contains(text, "Unruly chatter ");
    cr_assert_eq(recording->explorer->runs->len, 30);

    g_autoptr(GPtrArray) notes = sm_recording_notes(recording);
    static const char *const reports[] = {"await() blocks",      "exit() ends the JVM",
                                          "halt() ends the JVM", "hoard() ",
                                          "ignore() blocks",     "sleep() ",
                                          "spin() hangs"};
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        assert_contains((const char *)notes->pdata[0], reports[i]);
}

static bool process_runs(const char *marker)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "cmdline", NULL), *line = NULL;
        size_t length;
        if (g_ascii_isdigit(*name) && g_file_get_contents(path, &line, &length, NULL) &&
            memmem(line, length, marker, strlen(marker)))
            return true;
    }
    return false;
}

Test(record_sandbox, no_process_is_left_behind)
{
    need_sandbox();
    g_autofree char *marker = g_uuid_string_random();
    g_autofree char *factory = g_strdup_printf("new(\"%s\")", marker);
    SmRecordOptions options = fixture_options(FIXTURE("Parent"));
    options.factory = factory;
    SmRecording *recording = fixture_record(options);
    cr_assert(process_runs(marker));
    sm_recording_free(recording);
    cr_assert_not(process_runs(marker));
}

/* Runs the program with a PATH that holds only the test's folder. */
static Run record_with_bare_path(const char *java_home, const char *flag)
{
    g_autofree char *path = g_strconcat("PATH=", test_path("", NULL), NULL);
    g_autofree char *home = g_strconcat("JAVA_HOME=", java_home, NULL);
    return run_argv((const char *const[]){"env", path, home, PROGRAM, "record", FIXTURE("Door"),
                                          "--classpath", FIXTURES, "--traces=5", "--timeout=30",
                                          "--budget=250", flag, NULL});
}

Test(record_sandbox, is_required_unless_the_user_says_otherwise)
{
    g_autofree char *home = sm_java_home();
    g_auto(Run) missing = record_with_bare_path(home, NULL);
    cr_assert_eq(missing.status, 2);
    assert_contains(missing.err, "bubblewrap");

    g_chmod(test_path("bwrap", "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1\n"), 0700);
    g_auto(Run) broken = record_with_bare_path(home, NULL);
    cr_assert_eq(broken.status, 2);
    assert_contains(broken.err, "(bwrap: no namespaces); --no-sandbox");
    cr_assert_str_empty(broken.out);

    g_auto(Run) waived = record_with_bare_path(home, "--no-sandbox");
    cr_assert_eq(waived.status, 0, "%s", waived.err);
    assert_contains(waived.out, "<START> Door");
}

Test(record_sandbox, a_missing_jdk_is_named)
{
    g_auto(Run) run = record_with_bare_path("", NULL);
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, "default-jdk-headless");
}
