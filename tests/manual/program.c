/* The program as it is installed: completion, its data, and the parts that it lacks. */
#include "command.h"
#include "support/support.h"

/* What Bash offers for the last of these words, which are quoted as for a shell. */
static void expect_offers(const char *words, const char *offers)
{
    test_path("stale.traces", "");
    g_autofree char *script = g_strdup_printf(
        "cd \"$1\" && . \"$2\" && COMP_WORDS=(specmine %s) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))"
        " && _specmine \"$0\" \"${COMP_WORDS[COMP_CWORD]}\" && printf %%s \"${COMPREPLY[*]}\"",
        words);
    g_auto(Run) run = run_argv((const char *const[]){
        "bash", "-c", script, PROGRAM, test_path("", NULL), SOURCE_DIR "/tui/bash/specmine", NULL});
    cr_expect_eq(run.status, 0, "%s", run.err);
    cr_expect_str_eq(run.out, offers, "%s gives \"%s\"", words, run.out);
}

Test(manual_program, bash_completes_commands_flags_and_choices)
{
    expect_offers("co", "compare convert");
    expect_offers("sta", "stats stale.traces");
    expect_offers("--as", "--ascii");
    expect_offers("mine --as", "");
    expect_offers("optics x.csv --", "--help --min-points --threads --plot --output --json");
    expect_offers("mine --method k-", "k-tails k-means");
    expect_offers("mine --method = p", "paper");
    expect_offers("--repair =", "auto product paper");
}

Test(manual_program, bash_is_left_to_complete_files)
{
    expect_offers("mine ''", "");
    expect_offers("mine --json m", "");
    expect_offers("mine --reference m", "");
}

Test(manual_program, a_moved_installation_finds_its_own_data)
{
    static const char script[] = "cd \"$1\" && mkdir -p bin share/specmine/samples && "
                                 "cp \"$0\" bin && bin/specmine --samples && pwd -P";
    g_auto(Run) run =
        run_argv((const char *const[]){"sh", "-c", script, PROGRAM, test_path("", NULL), NULL});
    cr_assert_eq(run.status, 0, "%s", run.err);
    g_auto(GStrv) lines = g_strsplit(run.out, "\n", 0);
    g_autofree char *expected = g_strconcat(lines[1], "/share/specmine/samples", NULL);
    cr_assert_str_eq(lines[0], expected);
}

Test(manual_program, an_optional_command_is_there_or_names_its_packages)
{
    static const char *const needs[][2] = {{"record", "default-jdk-headless"},
                                           {"synth", "libcadical-dev"},
                                           {"alike", "wordnet-dev"},
                                           {"triage", "libfann-dev"},
                                           {"prose", "liblink-grammar-dev"}};
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        const bool is_built = command_named(needs[i][0]) != &workbench_command;
        g_auto(Run) run = run_specmine(needs[i][0], "--help");
        cr_assert_eq(run.status, is_built ? STATUS_DONE : STATUS_FAILED);
        assert_contains(is_built ? run.out : run.err, needs[i][!is_built]);
    }
}

Test(manual_program, help_sorts_the_options_under_headings)
{
    g_auto(Run) run = run_specmine("mine", "--help");
    cr_assert_eq(run.status, STATUS_DONE);
    const char *mining = strstr(run.out, "\nMining:\n"), *reading = strstr(run.out, "\nReading:\n");
    cr_assert(mining && reading > mining, "%s", run.out);
    cr_assert(strstr(mining, "--eps") < reading && strstr(reading, "--pattern"));
}

Test(manual_program, a_mistyped_command_is_not_taken_for_a_file)
{
    g_auto(Run) run = run_specmine("mien", "some.traces");
    cr_assert_eq(run.status, STATUS_FAILED);
    assert_contains(run.err, "mien is neither a file nor a command");
}
