#include "support/support.h"

/* Each row is a file and its lesson. */
static char **lesson_files(void)
{
    g_autofree char *table = test_read(SAMPLE("lessons.tsv"));
    char **files = g_strsplit(g_strchomp(table), "\n", 0);
    for (char **file = files; *file; file++) {
        cr_assert_not_null(strchr(*file, '\t'));
        *strchr(*file, '\t') = '\0';
    }
    return files;
}

/* What a class sees of a sample, less the last digits of description lengths. */
static json_t *answers(const char *path, const char *kernel)
{
    g_setenv("OPENBLAS_CORETYPE", kernel, true);
    g_auto(Run) run = run_specmine("mine", "--json", path);
    json_t *result = run_json(&run), *candidate;
    json_object_del(result, "seconds");
    json_object_del(result, "description_length");
    size_t i;
    json_array_foreach(json_object_get(result, "candidates"), i, candidate)
        json_object_del(candidate, "description_length");
    return result;
}

/* Every x86-64 processor can run these two kernels; "" is the processor's own. */
Test(manual_samples, answers_do_not_depend_on_the_blas_kernel)
{
    static const char *const kernels[] = {"Prescott", "Nehalem"};
    g_auto(GStrv) files = lesson_files();
    for (char **file = files; *file; file++) {
        if (!g_str_has_suffix(*file, ".traces"))
            continue;
        g_autofree char *path = g_strconcat(SAMPLE(""), *file, NULL);
        g_autoptr(json_t) usual = answers(path, "");
        for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
            g_autoptr(json_t) other = answers(path, kernels[i]);
            cr_expect(json_equal(usual, other), "%s differs under %s", *file, kernels[i]);
        }
    }
}

Test(manual_samples, mining_finds_the_machines_behind_them)
{
    static const char *const names[] = {"player", "oven", "library", "editor", "lift"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *traces = g_strconcat(SAMPLE(""), names[i], ".traces", NULL);
        g_autofree char *truth = g_strconcat(SAMPLE(""), names[i], ".fsm", NULL);
        const char *mined = test_path("mined.json", NULL);
        g_auto(Run) mining = run_specmine("mine", traces, "-o", mined);
        cr_assert_eq(mining.status, 0, "%s", mining.err);
        g_auto(Run) comparing = run_specmine("compare", "--json", mined, truth);
        g_autoptr(json_t) result = run_json(&comparing);
        cr_expect(json_is_true(json_object_get(result, "equivalent")), "%s: %s", names[i],
                  comparing.out);
    }
}
