#include "command.h"
#include "manual/example.h"
#include "support/screen.h"
#include <sys/stat.h>
#include <unistd.h>

#define COMMAND_PAGE SOURCE_DIR "/man/specmine.1"
#define TUTORIAL SOURCE_DIR "/man/specmine-tutorial.7"

/* A new folder that looks like a built source tree to an example. */
static void enter_folder_for(const char *page)
{
    g_autofree char *name = g_path_get_basename(page);
    const char *folder = test_path(name, NULL);
    cr_assert(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
    cr_assert(symlink(SAMPLE(""), "samples") == 0 && symlink(BUILD_DIR, "build") == 0);
}

static void expect_shown(const Example *example, const Run *run)
{
    /* An example that answers "no", or fails, must show that it does. */
    cr_assert(run->status == 0 || (run->status <= STATUS_FAILED && example->shown->len > 0),
              "%s: status %d\n%s", example->typed, run->status, run->out);
    const char *rest = run->out;
    for (size_t i = 0; i < example->shown->len; i++) {
        const char *line = example->shown->pdata[i];
        rest = strstr(rest, line);
        cr_assert_not_null(rest, "%s: no \"%s\" in its place in:\n%s", example->typed, line,
                           run->out);
        rest += strlen(line);
    }
}

/* Returns how many ran. The rest of a page is passed over once it needs a part that is left out. */
static size_t run_shell_examples(const char *page)
{
    enter_folder_for(page);
    g_autoptr(GPtrArray) examples = examples_of(page, "\\$ ");
    for (size_t i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        g_autofree char *script =
            g_strconcat("exec 2>&1; PATH=$PWD/build:$PATH;", example->typed + 1, NULL);
        g_auto(Run) run = run_argv((const char *const[]){"sh", "-c", script, NULL});
        if (strstr(run.out, "this build lacks"))
            return i;
        expect_shown(example, &run);
    }
    return examples->len;
}

Test(manual, the_pages_examples_run_as_shown)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    size_t count = 0;
    for (size_t i = 0; i < pages->len; i++)
        count += run_shell_examples(pages->pdata[i]);
    cr_assert_gt(count, 10);
}

Test(manual, the_readmes_examples_run_as_shown)
{
    cr_assert_gt(run_shell_examples(SOURCE_DIR "/README.md"), 0);
}

/* The tutorial writes a prompt command as ":eps 0.5", and keys as "[6] [Enter]". */
Test(manual, the_tutorial_plays_as_shown_on_a_small_plain_screen)
{
    g_autoptr(GPtrArray) examples = examples_of(TUTORIAL, ":[a-z]|(\\[\\S+\\] ?)+$");
    cr_assert_gt(examples->len, 10);
    screen_start_argv(80, 24, (const char *const[]){"env", "NO_COLOR=1", PROGRAM, NULL});
    screen_wait("player.traces");
    for (size_t i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        if (example->typed[0] == ':') {
            screen_command(example->typed + 1);
        } else {
            g_autoptr(GString) keys = g_string_new(example->typed);
            g_string_replace(keys, "[", "", 0);
            g_string_replace(keys, "]", "", 0);
            screen_keys(keys->str);
        }
        for (size_t j = 0; j < example->shown->len; j++)
            screen_wait(example->shown->pdata[j]);
    }
}

/* From the pages' folder, where mandoc finds those that they refer to. Whether the system's own
 * pages, such as dot(1), are installed is no matter. */
Test(manual, mandoc_finds_no_fault)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    cr_assert(chdir(SOURCE_DIR "/man") == 0);
    for (size_t i = 0; i < pages->len; i++) {
        g_auto(Run) run =
            run_argv((const char *const[]){"mandoc", "-Tlint", pages->pdata[i], NULL});
        cr_expect(run.status <= 1, "%s%s", run.out, run.err);
        cr_expect(!g_regex_match_simple("^(?!.*not found: Xr (?!specmine)).+", run.out,
                                        G_REGEX_MULTILINE, 0),
                  "%s", run.out);
    }
}

static void expect_flags_in(const char *text, const Command *command)
{
    g_autoptr(GPtrArray) groups = command_groups(command);
    for (size_t i = 0; i < groups->len; i++) {
        const SettingGroup *group = groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++) {
            g_autofree char *flag = g_strdup_printf("(Fl|,) -%s\\s", setting->name);
            cr_expect(g_regex_match_simple(flag, text, 0, 0), "no page has --%s", setting->name);
        }
    }
}

Test(manual, every_command_and_flag_is_described)
{
    g_autoptr(GPtrArray) pages = manual_pages(), commands = commands_list();
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < pages->len; i++) {
        g_autofree char *text = test_read(pages->pdata[i]);
        g_string_append(all, text);
    }
    g_autofree char *command_page = test_read(COMMAND_PAGE);
    expect_flags_in(all->str, &workbench_command);
    for (size_t i = 0; i < commands->len; i++) {
        const Command *command = commands->pdata[i];
        g_autofree char *item = g_strdup_printf(".It Ic %s ", command->name);
        assert_contains(command_page, item);
        expect_flags_in(all->str, command);
    }
}
