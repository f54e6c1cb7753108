#include "record/fixtures.h"
#include "support/screen.h"
#include <unistd.h>

#define DOOR FIXTURE("Door")

Test(record_program, writes_traces_and_negatives_and_names_what_never_succeeded)
{
    const char *path = test_path("door.traces", NULL);
    g_auto(Run) run =
        run_specmine("record", DOOR, FIXTURE_FLAGS, "--traces", "50", "-o", path, "--json");
    g_autoptr(json_t) json = run_json(&run);
    assert_contains(run.err, "never succeeded: paint() throws UnsupportedOperationException");
    cr_assert_str_eq(json_string_value(json_array_get(json_object_get(json, "observers"), 0)),
                     "isOpen");

    g_auto(Run) stats = run_specmine("stats", path, "--json");
    g_autoptr(json_t) counts = run_json(&stats);
    cr_assert_eq(json_integer_value(json_object_get(counts, "traces")), 50);
    cr_assert(json_equal(json_object_get(counts, "events"), json_object_get(json, "events")));
    g_autofree char *negatives = test_read(test_path("door.traces.negative", NULL));
    assert_contains(negatives, "<START> Door close <END>\n");

    g_auto(Run) piped = run_specmine("record", DOOR, FIXTURE_FLAGS, "--traces", "50");
    g_autofree char *traces = test_read(path);
    cr_assert_str_eq(piped.out, traces);
}

Test(record_program, does_not_replace_a_jar_of_the_class_path)
{
    const char *jar = test_path("only.jar", "precious");
    g_auto(Run) run = run_specmine("record", DOOR, "--classpath", jar, "-o", jar);
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, "is an input");
}

Test(record_program, mines_the_protocol_of_a_class_from_its_name)
{
    const char *reference =
        test_path("door.fsm", "1\nnew\n2\nshut\nopen\n6\nnew\tshut\tDoor\nshut\topen\topen\n"
                              "open\tshut\tclose\nopen\topen\tpass\nshut\tshut\tisOpen:FALSE\n"
                              "open\topen\tisOpen:TRUE\n");
    g_auto(Run) run = run_specmine("mine", "--class", DOOR, FIXTURE_FLAGS, "--traces", "500",
                                   "--reference", reference, "--json");
    g_autoptr(json_t) json = run_json(&run);
    cr_assert_gt(json_real_value(json_object_get(json_object_get(json, "reference"), "f")), 99.9);
}

static bool model_opens_the_safe(const char *challenges)
{
    const char *path = test_path("safe.fsm", NULL);
    g_auto(Run) run = run_specmine("mine", "--class", FIXTURE("Safe"), FIXTURE_FLAGS, "--traces=40",
                                   "--length=1", "--challenges", challenges, "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    g_auto(Run) check = run_specmine(
        "check", path, test_path("opening", "<START> Safe turn turn turn open <END>\n"));
    return check.status == 0;
}

Test(record_program, challenges_find_what_the_recording_missed)
{
    cr_assert_not(model_opens_the_safe("0"));
    cr_assert(model_opens_the_safe("3"));
}

Test(record_program, the_workbench_challenges_a_rule)
{
    screen_start(120, 30, "--class", DOOR, FIXTURE_FLAGS, "--traces=200", "--challenges=0");
    screen_wait("200 traces");
    screen_keys("5");
    screen_command("rule after close never pass until open");
    screen_wait("after close never pass until open");
    screen_keys("c");
    screen_wait("held in 200 attempts");
    screen_command("challenge after pass never close");
    screen_wait("broken by Door open pass close");
    screen_wait("204 traces");
    screen_keys("u");
    screen_wait("200 traces");
}

/* The workspace is opened from another folder, where the class path as typed means nothing. */
Test(record_program, a_workspace_keeps_the_class_and_the_verdicts_but_no_permission)
{
    cr_assert_eq(symlink(FIXTURES, test_path("classes", NULL)), 0);
    screen_start(120, 30, "--class", DOOR, FIXTURE_FLAGS, "--classpath=classes", "--no-sandbox",
                 "--traces=200", "--challenges=0");
    screen_command("rule after close never pass until open");
    screen_command("challenge after close never pass until open");
    screen_command("save door.json");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);

    g_autoptr(json_t) json = json_load_file(test_path("door.json", NULL), 0, NULL);
    json_t *settings = json_object_get(json, "settings");
    cr_assert_null(json_object_get(settings, "no-sandbox"));
    json_object_set_new(settings, "no-sandbox", json_string("on"));
    json_dump_file(json, test_path("door.json", NULL), 0);
    screen_start(120, 30, "door.json");
    screen_command("set no-sandbox");
    screen_wait("no-sandbox is off");
    screen_keys("5");
    screen_type("/after close never pass until open\r");
    screen_wait("held in 200 attempts");

    const char *script = "mkdir away && cd away && exec \"$0\" \"$1\" ../door.json";
    screen_start_argv(120, 30,
                      (const char *const[]){"sh", "-c", script, PROGRAM,
                                            sandbox_works() ? "--seed=1" : "--no-sandbox", NULL});
    screen_command("challenge after pass never close");
    screen_wait("broken by Door open pass close");
}

Test(record_program, the_workbench_says_that_a_challenge_needs_a_class)
{
    screen_start(120, 30, test_path("plain.traces", "a b\na b b\n"));
    screen_wait("2 traces");
    screen_command("challenge NIF b a");
    screen_wait("needs a live class");
}

Test(record_program, each_sample_obeys_its_reference)
{
    g_autoptr(GDir) folder = g_dir_open(SAMPLE("java"), 0, NULL);
    size_t checked = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".fsm"))
            continue;
        g_autofree char *reference = g_build_filename(SAMPLE("java"), name, NULL);
        g_autofree char *traces =
            g_strdup_printf("%.*straces", (int)strlen(reference) - 3, reference);
        g_auto(Run) run = run_specmine("check", reference, traces);
        cr_assert_eq(run.status, 0, "%s: %s%s", name, run.out, run.err);
        checked++;
    }
    cr_assert_eq(checked, 10);
}
