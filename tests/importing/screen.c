#include "support/screen.h"

Test(read_import, columns_are_picked_by_key)
{
    test_path("shop.csv", "user,step\nann,login\nbob,login\nann,pay\n");
    screen_start(80, 24, "shop.csv");
    screen_wait("press v");
    screen_keys("Down v");
    screen_wait("press t");
    screen_keys("Up t");
    assert_contains(screen_wait("2 traces, 3 events"),
                    "--trace-column 'user' --event-column 'step'");
    screen_keys("Enter");
    screen_wait_gone("Import");
    screen_wait("2 traces");
}

Test(read_import, lines_follow_the_pattern_as_it_is_typed)
{
    test_path("app.log", "10:00:01 open \033[2J\n10:00:02 noise\n10:00:03 close\n");
    screen_start(80, 24, "app.log");
    assert_contains(screen_wait("Press p"), "open \\x1b[2J");
    screen_keys("p");
    screen_wait("pattern:");
    screen_type("(?<event>open");
    screen_wait("not a valid expression");
    screen_type("|close)");
    assert_contains(screen_wait("2 events, 2 names; 1 skipped"), "(skipped)");
    screen_keys("Escape");
    screen_wait("Press p");
}

Test(read_import, another_file_starts_without_the_settings_of_the_open_one)
{
    test_path("a.csv", "case,event,level\n1,open,info\n1,poll,debug\n");
    test_path("shop.csv", "user,step\nann,login\nbob,login\nann,pay\n");
    const char *const lines[] = {"open shop.csv", "import shop.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        screen_start(80, 24, "--where", "level=info", "a.csv");
        screen_command(lines[i]);
        screen_wait("press v");
        screen_keys("Down v Up t");
        cr_assert_null(strstr(screen_wait("2 traces, 3 events"), "--where"));
    }
}

Test(read_import, an_open_file_is_filtered)
{
    test_path("a.csv", "case,event,level\n1,open,info\n1,poll,debug\n1,close,info\n");
    screen_start(80, 24, "a.csv");
    screen_wait("poll");
    screen_command("import");
    screen_wait("3 events");
    screen_command("pick where level=info");
    screen_wait("1 trace, 2 events");
    screen_keys("Enter");
    screen_wait_gone("Import");
    screen_wait_gone("poll");
    screen_wait("open close");
}

Test(read_import, each_column_shows_what_it_holds)
{
    test_path("shop.csv", "c1,c2\nann,login\nbob,login\neve,pay\n");
    screen_start(80, 24, "shop.csv");
    assert_contains(screen_wait("3  ann, bob, eve"), "2  login, pay");
}

Test(read_import, the_selected_line_of_a_log_is_shown_whole)
{
    g_autofree char *filler = g_strnfill(120, 'x');
    g_autofree char *log =
        g_strdup_printf("10:00:01 %s id=7 open\n10:00:02 %s id=7 close\n", filler, filler);
    test_path("app.log", log);
    screen_start(80, 24, "app.log");
    cr_assert_null(strstr(screen_wait("id=7 open"), "v event"));
    screen_keys("Down");
    screen_wait("id=7 close");
}
