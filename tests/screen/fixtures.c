#include "fixtures.h"

const char *fixture_traces(const char *first_lines)
{
    static const char *const uses[] = {" read", " write", " isOpen:TRUE"};
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GString) text = g_string_new(first_lines);
    for (int run = 0; run < 200; run++) {
        g_string_append(text, "open");
        for (size_t left = run ? gsl_rng_uniform_int(random, 6) : 0; left > 0; left--)
            g_string_append(text, uses[gsl_rng_uniform_int(random, G_N_ELEMENTS(uses))]);
        g_string_append(text, " close");
        for (size_t left = run ? gsl_rng_uniform_int(random, 3) : 0; left > 0; left--)
            g_string_append(text, " isOpen:FALSE");
        g_string_append_c(text, '\n');
    }
    return test_path("file.traces", text->str);
}

const char *fixture_model(void)
{
    const char *source = test_path("file.dot", "digraph { __start0 -> new;\n"
                                               "new [shape=circle]; opened [shape=circle];\n"
                                               "closed [shape=doublecircle];\n"
                                               "new -> opened [label=open];\n"
                                               "opened -> opened [label=read];\n"
                                               "opened -> opened [label=write];\n"
                                               "opened -> opened [label=\"isOpen:TRUE\"];\n"
                                               "opened -> closed [label=close];\n"
                                               "closed -> closed [label=\"isOpen:FALSE\"]; }\n");
    g_auto(Run) run = run_specmine("convert", source, "-o", test_path("file.fsm", NULL));
    cr_assert_eq(run.status, 0, "%s", run.err);
    return test_path("file.fsm", NULL);
}

void fixture_start(void)
{
    screen_start(80, 24, fixture_traces(""));
    screen_wait("model: ");
}

void fixture_settle(void)
{
    static int times;
    g_autofree char *line = g_strdup_printf("echo settled %d .", ++times);
    g_autofree char *shown = g_strdup_printf("\nsettled %d .", times);
    screen_command("mine");
    screen_command(line);
    screen_wait(shown);
}

bool fixture_accepts(const char *trace)
{
    const char *model = test_path("exported.json", NULL);
    remove(model);
    screen_command("export exported.json");
    fixture_settle();
    g_autofree char *line = g_strconcat(trace, "\n", NULL);
    g_auto(Run) run = run_specmine("check", model, test_path("one.traces", line));
    cr_assert_leq(run.status, 1, "%s", run.err);
    return run.status == 0;
}

void fixture_quit(void)
{
    screen_command("quit!");
    cr_assert_eq(screen_wait_exit(), 0, "%s", screen_text());
}

double number_before(const char *text)
{
    const char *screen = screen_wait(text), *start = strstr(screen, text);
    while (start > screen && (g_ascii_isdigit(start[-1]) || start[-1] == '.'))
        start--;
    cr_assert(g_ascii_isdigit(*start), "no number before \"%s\" in:\n%s", text, screen);
    return g_ascii_strtod(start, NULL);
}

double number_after(const char *text)
{
    const char *screen = screen_wait(text), *start = strstr(screen, text) + strlen(text);
    cr_assert(g_ascii_isdigit(*start), "no number after \"%s\" in:\n%s", text, screen);
    return g_ascii_strtod(start, NULL);
}
