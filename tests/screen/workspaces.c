/* Saving, reopening, scripts, and not losing decisions. */
#include "fixtures.h"
#include <signal.h>

static void save_some_decisions(void)
{
    fixture_start();
    test_path("lesson", "# decisions of every kind\r\n"
                        "set seed 7\r\nrename write put\nobserver isOpen off\n\n"
                        ":eps 100\nrule after put never open\nrefine all\nname fresh\n"
                        "export first.json\nsave work.json\n");
    screen_command("source lesson");
    screen_wait("saved work.json");
    screen_keys("q");
    cr_assert_eq(screen_wait_exit(), 0);
}

static void assert_same_files(const char *first, const char *second)
{
    g_autofree char *one = test_read(test_path(first, NULL));
    g_autofree char *other = test_read(test_path(second, NULL));
    cr_assert_str_eq(one, other);
}

Test(screen_workspaces, reopening_restores_everything)
{
    save_some_decisions();
    screen_start(80, 24, "work.json");
    screen_wait("restored work.json");
    screen_wait("seed 7");
    screen_wait("put (write)");
    screen_command("export second.json");
    screen_command("save again.json");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);
    assert_same_files("first.json", "second.json");
    assert_same_files("work.json", "again.json");
}

Test(screen_workspaces, a_changed_or_missing_input_is_named)
{
    save_some_decisions();
    fixture_traces("open flush close\n");
    screen_start(80, 24, "work.json");
    screen_wait("file.traces has changed");
    cr_assert_not(fixture_accepts("open flush close"));
    screen_command("mined");
    cr_assert(fixture_accepts("open flush close"));
    fixture_quit();

    remove(test_path("file.traces", NULL));
    screen_start(80, 24, "work.json");
    screen_wait("it is missing");
    screen_keys("4");
    screen_wait("▶ fresh");
    fixture_quit();
}

Test(screen_workspaces, opening_one_starts_and_writes_nothing)
{
    save_some_decisions();
    g_autoptr(json_t) json = json_load_file(test_path("work.json", NULL), 0, NULL);
    json_t *settings = json_object_get(json, "settings");
    json_object_set_new(settings, "class", json_string("java.util.ArrayList"));
    json_object_set_new(settings, "classpath", json_pack("[s]", "missing.jar"));
    json_object_set_new(settings, "output", json_string("written.fsm"));
    json_object_set_new(json, "commands", json_string("export written.fsm"));
    json_dump_file(json, test_path("work.json", NULL), 0);
    const char *script = "rm -r .local; ls -AR >before; \"$0\" work.json; ls -AR >.after; "
                         "grep -v '^.after$' .after | cmp - before && echo untouched; read line";
    screen_start_argv(80, 24, (const char *const[]){"sh", "-c", script, PROGRAM, NULL});
    screen_wait("Held-out traces accepted: 1");
    screen_wait("file.traces: 200 traces");
    screen_keys("q");
    screen_wait("untouched");
}

Test(screen_workspaces, a_damaged_one_is_refused)
{
    save_some_decisions();
    g_autofree char *text = test_read(test_path("work.json", NULL));
    text[strlen(text) / 2] = '\0';
    test_path("cut.json", text);
    test_path("new.json", "{\"format\": \"specmine-workspace\", \"version\": 99}");
    screen_start(80, 24, "work.json");
    screen_command("open cut.json");
    screen_wait("error: cut.json:");
    screen_command("open new.json");
    screen_wait("workspaces of version 1");
    screen_wait("file.traces: 200 traces");
    fixture_quit();
}

Test(screen_workspaces, quitting_asks_about_unsaved_decisions)
{
    fixture_start();
    screen_command("hide read");
    screen_command("quit");
    screen_wait("unsaved decisions");
    screen_keys("n 2");
    screen_wait("[2 Reachability]");
    screen_keys("q");
    screen_wait("unsaved decisions");
    screen_keys("y");
    cr_assert_eq(screen_wait_exit(), 0);
    fixture_start();
    cr_assert_null(strstr(screen_text(), ":recover"));
}

static void wait_for_draft(void)
{
    g_autofree char *folder = g_path_get_dirname(test_path("draft", NULL));
    const char *script = "until grep -qs hide \"$0\"/.local/state/specmine/unsaved/*.json; "
                         "do sleep 0.05; done";
    g_auto(Run) run = run_argv((const char *const[]){"sh", "-c", script, folder, NULL});
    cr_assert_eq(run.status, 0);
}

Test(screen_workspaces, decisions_outlive_a_hang_up_and_a_kill)
{
    fixture_start();
    screen_command("hide read");
    screen_wait("hidden");
    screen_signal(SIGHUP);
    cr_assert_eq(screen_wait_exit(), 128 + SIGHUP);
    for (int run = 0; run < 2; run++) {
        screen_start(80, 24, "file.traces");
        cr_assert_null(strstr(screen_wait(":recover"), "hidden"));
        screen_command("recover");
        screen_wait("hidden");
        screen_wait("[+]");
        wait_for_draft();
        screen_signal(SIGKILL);
        screen_wait_exit();
    }
}

Test(screen_workspaces, no_output_replaces_an_input)
{
    const char *model = fixture_model();
    g_autofree char *before = test_read(model);
    screen_start(80, 24, "--reference", model, fixture_traces(""));
    screen_command("export ./file.fsm");
    screen_wait("error: ");
    screen_command("save file.traces");
    screen_wait("error: file.traces");
    screen_command("save work.json");
    screen_command("export work.json");
    screen_wait("work.json is a workspace");
    screen_keys("2");
    screen_command("export plot.svg");
    screen_wait("wrote plot.svg: the reachability plot");
    g_autofree char *after = test_read(model);
    cr_assert_str_eq(before, after);
    fixture_quit();
}

Test(screen_workspaces, an_opened_model_stays_an_input)
{
    screen_start(80, 24, fixture_model(), fixture_traces(""));
    screen_command("save work.json");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);
    screen_start(80, 24, "work.json");
    screen_command("export file.fsm");
    screen_wait("error: file.fsm");
    fixture_quit();
}

Test(screen_workspaces, a_script_stops_at_its_first_error)
{
    fixture_start();
    test_path("bad", "view 5\nhide nothing\nview 6\n");
    screen_command("source bad");
    assert_contains(screen_wait("bad:2: there is no event 'nothing'"), "[5 Rules]");
    test_path("loop", "source loop\nsource loop\n");
    screen_command("source loop");
    screen_wait("scripts nest more than");
    fixture_quit();
}
