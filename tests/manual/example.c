#include "manual/example.h"

static void example_free(void *data)
{
    Example *example = data;
    g_free(example->typed);
    g_ptr_array_unref(example->shown);
    g_free(example);
}

/* With roff's escapes undone, and each command on one line. */
static char **lines_of(const char *path)
{
    g_autofree char *contents = test_read(path);
    g_autoptr(GString) text = g_string_new(contents);
    if (!g_str_has_suffix(path, ".md")) {
        g_string_replace(text, "\\&", "", 0);
        g_string_replace(text, "\\e", "\\", 0);
    }
    g_string_replace(text, "\\\n", "", 0);
    return g_strsplit(text->str, "\n", 0);
}

GPtrArray *examples_of(const char *path, const char *prompt)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_free);
    g_auto(GStrv) lines = lines_of(path);
    Example *open = NULL;
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (g_regex_match_simple(prompt, line, G_REGEX_ANCHORED, 0)) {
            open = g_new(Example, 1);
            *open = (Example){g_strdup(line), g_ptr_array_new_with_free_func(g_free)};
            g_ptr_array_add(examples, open);
        } else if (!*line || strcmp(line, ".Ed") == 0 || strcmp(line, "```") == 0) {
            open = NULL;
        } else if (open && strcmp(line, "...") != 0) {
            g_ptr_array_add(open->shown, g_strdup(line));
        }
    }
    return examples;
}

GPtrArray *manual_pages(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(SOURCE_DIR "/man", 0, NULL);
    cr_assert_not_null(folder);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (g_pattern_match_simple("specmine*.?", name))
            g_ptr_array_add(paths, g_build_filename(SOURCE_DIR, "man", name, NULL));
    cr_assert_gt(paths->len, 0);
    return paths;
}
