#include "base/limits.h"
#include "read/csv.h"
#include "read/expect.h"
#include <sys/stat.h>
#include <unistd.h>

static const char *read_bytes(const char *bytes, size_t length)
{
    const char *path = test_path("bytes.txt", NULL);
    cr_assert(g_file_set_contents(path, bytes, (gssize)length, NULL));
    return read_as_text(FILES(path), (SmReadOptions){0});
}
#define read_literal(bytes) read_bytes(bytes, sizeof(bytes) - 1)

static void expect_message(const char *path, const char *part)
{
    const char *message = read_as_text(FILES(path), (SmReadOptions){0});
    assert_contains(message, part);
    assert_contains(message, path);
}

Test(read_input, saved_in_any_way)
{
    cr_assert_str_eq(read_literal("\xef\xbb\xbf<START> a <END>\r\n\r\n<START> b <END>"), "a; b");
    cr_assert_str_eq(read_literal("<START> a <END>\r<START> b <END>\r"), "a; b");
    cr_assert_str_eq(read_literal("<START> a <END>\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"), "a");
}

Test(read_input, bad_bytes_become_visible)
{
    cr_assert_str_eq(read_literal("<START> \033[2Ja caf\xe9 x\0y <END>\n"),
                     "\\x1b[2Ja,caf\\xe9,x\\x00y");
}

Test(read_input, unreadable_files_are_named)
{
    expect_message(test_path("missing", NULL), "No such file");
    expect_message(test_path("empty", ""), "is empty");
    expect_message(test_path("blank", " \n\n"), "is empty");
    expect_message(test_path("program", "\177ELF\2\1\1\3\4\xff\x80"), "binary");
    expect_message(test_path("book.xlsx", "PK\3\4"), "save it as CSV");
    expect_message(test_path("model.fsm", "1\n0\n1\n0\n0\n"), "is a model");
    expect_message(SOURCE_DIR, "directory");
    assert_contains(read_literal("\xff\xfe"
                                 "a\0 \0b\0"),
                    "UTF-16");
    assert_contains(read_literal("\0\0\0\0"), "binary");
}

Test(read_input, lines_survive_block_boundaries)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GString) text = g_string_new(NULL);
    size_t lengths[60];
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        lengths[i] = gsl_rng_uniform_int(random, i % 10 == 9 ? 200000 : 3000);
        g_autofree char *line = g_strnfill(lengths[i], 'x');
        g_string_append_printf(text, "%s%s", line, i % 2 ? "\r\n" : "\n");
    }
    g_autoptr(SmInput) input = sm_input_open(packed_file("a.gz", text->str, "", 0), NULL, NULL);
    SmSpan line;
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        cr_assert(sm_input_line(input, &line));
        cr_assert_eq(line.length, lengths[i]);
        cr_assert_eq(strspn(line.text, "x"), lengths[i]);
        cr_assert_eq(sm_input_line_number(input), i + 1);
    }
    cr_assert(!sm_input_line(input, &line) && sm_input_finish(input, NULL));
}

Test(read_input, a_cut_gzip_is_never_a_shorter_log)
{
    const char *path = packed_file("cut.gz", "", "open read close\n", 50000);
    struct stat whole;
    cr_assert_eq(stat(path, &whole), 0);
    for (off_t size = whole.st_size - 1; size > 10; size = size * 2 / 3) {
        cr_assert_eq(truncate(path, size), 0);
        expect_message(path, "truncated");
    }
}

Test(read_limits, file_size)
{
    const char *path = test_path("sparse", "a b\n");
    cr_assert_eq(truncate(path, (off_t)SM_MAX_UNPACKED_BYTES + 1), 0);
    expect_message(path, "4 GiB");
}

Test(read_limits, a_small_gzip_of_gigabytes)
{
    g_autofree char *mebibyte = g_strnfill(1 << 20, '\n');
    g_autoptr(GMappedFile) member =
        g_mapped_file_new(packed_file("one.gz", "", mebibyte, 1), false, NULL);
    g_autoptr(GString) members = g_string_new(NULL);
    for (size_t i = 0; i < 5000; i++)
        g_string_append_len(members, g_mapped_file_get_contents(member),
                            (gssize)g_mapped_file_get_length(member));
    assert_contains(read_bytes(members->str, members->len), "to 1, which makes more than 4 GiB");
}

/* A pipe has no size to judge a gzip by. */
Test(read_limits, blanks_through_a_pipe)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    while (lines->len < 1 << 20)
        g_string_append(lines, " \t\r\n\n");
    const char *script = "{ echo a b | gzip; while cat \"$1\"; do :; done; } | \"$0\" stats -";
    g_auto(Run) run = run_argv((const char *const[]){
        "sh", "-c", script, PROGRAM, packed_file("one.gz", "", lines->str, 8), NULL});
    cr_assert_eq(run.status, 2);
    assert_contains(run.err, "more than 256 MiB of spaces and blank lines");
}

Test(read_input, blank_lines_are_counted_across_blocks)
{
    enum { REPEATS = 50000 };
    g_autoptr(SmInput) input =
        sm_input_open(packed_file("a.gz", "", "\n \t\r\n  x\n\n", REPEATS), NULL, NULL);
    SmSpan line;
    for (size_t i = 0; i < REPEATS; i++) {
        cr_assert(sm_input_filled_line(input, &line) && sm_span_is(line, "x"));
        cr_assert_eq(sm_input_line_number(input), 4 * i + 3);
    }
    cr_assert(!sm_input_filled_line(input, &line) && sm_input_finish(input, NULL));
}

Test(read_limits, line_and_word)
{
    g_autofree char *mebibyte = g_strnfill(1 << 20, 'x');
    expect_message(packed_file("word.gz", "a ", mebibyte, 2), "1 MiB");
    expect_message(packed_file("line.gz", "a ", mebibyte, 257), "256 MiB");
}

Test(read_limits, names)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i <= SM_MAX_EVENT_NAMES; i++)
        g_string_append_printf(text, "e%zu ", i);
    expect_message(test_path("names.traces", text->str), "--pattern");
}

Test(read_limits, nesting_and_columns)
{
    expect_message(packed_file("deep.xes.gz", "<log>", "<a>", 300), "256 levels");
    expect_message(packed_file("deep.jsonl.gz", "{\"case\":1,\"event\":\"a\"}\n{\"x\":", "[", 300),
                   "256 levels");
    expect_message(packed_file("first.jsonl.gz", "", "[", 100000), "256 levels");
    expect_message(packed_file("wide.csv.gz", "case,event\n1,a", ",", 200000), "columns");
}

Test(read_csv, header_below_titles)
{
    const char *path =
        test_path("t.csv", "Report, 2024;;\n\nname;loc;bugs\n;;\n\"a;\nb\"; 1,5 ;0\n");
    g_autoptr(SmInput) input = sm_input_open(path, NULL, NULL);
    g_autoptr(SmCsv) csv = sm_csv_new(input);
    SmRow row;
    cr_assert(sm_csv_header(csv, &row));
    cr_assert_str_eq(row.cells[2].text, "bugs");
    cr_assert(sm_csv_row(csv, &row));
    cr_assert(row.count == 3 && row.line == 5);
    cr_assert_str_eq(row.cells[0].text, "a;\nb");
    cr_assert_str_eq(row.cells[1].text, "1,5");
    cr_assert(!sm_csv_row(csv, &row) && sm_csv_finish(csv, NULL));
}

Test(read_csv, written_text_is_no_formula)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sm_csv_append_text(text, "=A1");
    sm_csv_append_text(g_string_append_c(text, ','), " @say \"x\"");
    cr_assert_str_eq(text->str, "'=A1,\"' @say \"\"x\"\"\"");
}
