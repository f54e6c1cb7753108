#include "base/text.h"
#include "base/output.h"
#include "support/support.h"
#include <unistd.h>

Test(text, escapes_controls_and_invalid_bytes_once)
{
    const char raw[] = "a\033[2J\t\xff\xc3\xa9\\\0z";
    g_autofree char *once = sm_text_escape(raw, sizeof raw - 1);
    g_autofree char *twice = sm_text_escape(once, strlen(once));
    cr_assert_str_eq(once, "a\\x1b[2J\\x09\\xff\xc3\xa9\\\\x00z");
    cr_assert_str_eq(twice, once);
}

Test(text, any_words_survive_quoting)
{
    const char *const words[] = {"plain", "two words", "\"", "a\"b c", "", "\\"};
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        sm_text_append_word(g_string_append_c(line, ' '), words[i], false);
    g_autoptr(GArray) tokens = sm_text_tokens(line->str, NULL);
    cr_assert_eq(tokens->len, G_N_ELEMENTS(words));
    for (size_t i = 0; i < tokens->len; i++)
        cr_assert_str_eq(g_array_index(tokens, SmToken, i).text, words[i]);
}

Test(output, writes_through_a_link_and_spares_inputs)
{
    const char *file = test_path("file", "old"), *link = test_path("link", NULL);
    cr_assert_eq(symlink(file, link), 0);
    cr_assert_not(sm_output_spares(link, (const char *const[]){file, NULL}, NULL));
    cr_assert(sm_output_write(link, "new", 3, NULL));
    g_autofree char *contents = test_read(file);
    cr_assert_str_eq(contents, "new");
    cr_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

Test(output, a_full_disk_is_an_error)
{
    if (!g_file_test("/dev/full", G_FILE_TEST_EXISTS))
        cr_skip_test("this system has no /dev/full");
    cr_assert_not(sm_output_write("/dev/full", "x", 1, NULL));
}
