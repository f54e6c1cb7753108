#include "arguments.h"
#include "base/numeric.h"
#include "batch/report.h"
#include "completion.h"
#include "data.h"
#include "part.h"
#include <errno.h>
#include <locale.h>
#include <stdio.h>

static bool parts_are_present(char *const *arguments, GError **error)
{
    for (size_t i = 1; arguments[i]; i++) {
        const bool is_first_or_flag = i == 1 || g_str_has_prefix(arguments[i], "--");
        g_autofree char *word = g_strndup(arguments[i], strcspn(arguments[i], "="));
        const char *packages = is_first_or_flag ? part_missing_packages(word) : NULL;
        if (packages)
            return sm_fail(
                error, SM_ERROR_UNAVAILABLE,
                "this build lacks the part for %s; install %s, then configure and build again",
                word, packages);
    }
    return true;
}

/* Whether the first argument asks about the program itself; if so, prints the answer. */
static bool answer_query(char *const *arguments)
{
    if (g_strcmp0(arguments[1], "--version") == 0) {
        puts(PACKAGE_STRING);
    } else if (g_strcmp0(arguments[1], "--samples") == 0) {
        g_autofree char *folder = data_path("samples");
        puts(folder);
    } else if (g_strcmp0(arguments[1], "--complete") == 0) {
        g_autoptr(GPtrArray) words = completions_for(arguments + 2);
        for (size_t i = 0; i < words->len; i++)
            puts(words->pdata[i]);
    } else {
        return false;
    }
    return true;
}

static Status run(char *const *arguments, GError **error)
{
    if (answer_query(arguments))
        return STATUS_DONE;
    if (!parts_are_present(arguments, error))
        return STATUS_FAILED;
    const Command *command = command_named(arguments[1]);
    g_autoptr(Settings) settings = settings_new();
    g_auto(GStrv) operands =
        arguments_parse(command, command->name ? arguments + 1 : arguments, settings, error);
    if (!operands)
        return *error ? STATUS_FAILED : STATUS_DONE;
    const Invocation invocation = {settings, (const char *const *)operands, g_strv_length(operands),
                                   report_progress()};
    return command->run(&invocation, error);
}

int main(G_GNUC_UNUSED int count, char **arguments)
{
    /* Only the character set follows the locale: numbers in files always have a point. */
    setlocale(LC_CTYPE, "");
    sm_numeric_init();

    g_autoptr(GError) error = NULL;
    Status status = run(arguments, &error);
    report_clear_progress();
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        sm_fail(&error, SM_ERROR_OUTPUT, "standard output: %s", g_strerror(errno));
    if (error) {
        report_note("%s", error->message);
        status = STATUS_FAILED;
    }
    return (int)status;
}
