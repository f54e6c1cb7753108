/* The formats whose records have columns. */
#include "read/expect.h"
#include "read/preview.h"

Test(read_event_log, saved_in_any_way)
{
    static const char *const spellings[] = {
        "case_id,activity\n1,a b\n2,c\n1,d\n",
        "\xef\xbb\xbf"
        "Case ID;ACTIVITY\r\n1;a b\r\n;\r\n2;c\r\n1;d",
        "Export of today\n\ncase_id\tactivity\tnote\n1\ta b\t5\" disk\n2\tc\n1\td\t\n",
        "sep=,\n\"case_id\",\"activity\"\n1, a\xc2\xa0"
        "b \n2,\"c\"\ncase_id,activity\n1,d,\n",
        ",concept:name,Activity,case:concept:name\n0,a b,x,1\n1,c,x,2\n2,d,x,1\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        expect_traces("log", spellings[i], "a b,d; c");
}

Test(read_event_log, unknown_columns_are_listed)
{
    static const char text[] = "who,what\n1,a\n2,b\n";
    expect_refusal("a", text, "--event-column NAME and --trace-column NAME");
    expect_refusal("a", text, "The columns are: who, what");
    expect_refusal("a", text, "add --trace-column", .event_column = "what");
    expect_refusal("a", text, "no column \"wat\"", .event_column = "wat");
    expect_traces("a", text, "a; b", .event_column = "WHAT", .trace_column = "who");
    expect_traces("a", text, "a,b", .event_column = "what", .trace_column = "none");
    expect_refusal("a", "case,event,event\n1,a,b\n", "two columns");
}

Test(read_event_log, damage)
{
    expect_refusal("a.csv", "case,event\n1,a,b\n", "a.csv:2: 3 cells under a header of 2");
    expect_refusal("a.csv", "case,event,n\n1,a,1\n1,b", "truncated");
    expect_refusal("a.csv", "case,event\n1,\"a\n2,b\n", "a.csv:2: a double quote is never closed");
    expect_refusal("a.csv", "case,event\n1,\"a\"b\n", "a.csv:2: a double quote is out of place");
    expect_refusal("a.csv", "case,event\n", "no traces");
}

Test(read_event_log, skipped_and_reordered_are_reported)
{
    const char *path = test_path("a.csv", "case,event,timestamp\n1,b,2\n1,,3\n1,a,1\n2,A,1\n");
    g_autoptr(SmReading) reading = sm_read(FILES(path), NULL, NULL, NULL);
    cr_assert(reading->skipped_lines == 1 && reading->reordered_traces == 1);
    cr_assert_eq(reading->notes->len, 3);
    assert_contains(reading->notes->pdata[0], "skipped 1 line without an event, from line 3");
    assert_contains(reading->notes->pdata[2], "\"A\" and \"a\"");
}

Test(read_event_log, cases_go_on_in_the_next_file)
{
    const char *first = test_path("1.csv", "case,event\n1,a\n");
    const char *second = test_path("2.csv", "event,case\nb,1\n");
    cr_assert_str_eq(read_as_text(FILES(first, second), (SmReadOptions){0}), "a,b");
    const char *numbered = test_path("3.csv", "ff_id, ff_symb, ff_ttype\n1, a, 0\n");
    cr_assert_str_eq(read_as_text(FILES(numbered, numbered), (SmReadOptions){0}), "a; a");
}

Test(read_event_log, flexfringe_roles)
{
    expect_traces("a", "id:n,symb:x,type\n1,a,1\n2,b,0\n1,c,1\n", "a,c; b");
}

static const char shaped[] = "case,event,timestamp,level,text\n"
                             "1,E1,10,info,start\n1,E2,11,warn,stop\n"
                             "1,E3,100,debug,stop\n2,E1,12,info,other\n";

Test(read_shaping, where)
{
    expect_traces("a", shaped, "E1; E1", .where = FILES("level=info"));
    expect_traces("a", shaped, "E1,E2", .where = FILES("level=info", "case=1", "level=warn"));
    expect_traces("a", shaped, "E2,E3", .where = FILES("level!=info"));
    expect_refusal("a", shaped, "leaves no events", .where = FILES("level=fatal"));
    expect_refusal("a", shaped, "COLUMN=VALUE", .where = FILES("level"));
}

Test(read_shaping, split_gap)
{
    expect_traces("a", shaped, "E1,E2; E3; E1", .split_gap = "1m");
    expect_traces("a", shaped, "E1,E2,E3; E1", .split_gap = "1m29s");
    expect_traces("a", "event,timestamp\na,1\nb,2\nc,9\n", "a,b; c", .split_gap = "5");
    expect_refusal("a", "case,event\n1,a\n", "--time-column", .split_gap = "1s");
    expect_refusal("a", shaped, "no duration", .split_gap = "5 parsecs");
}

Test(read_shaping, labels_keep_codes_apart)
{
    expect_traces("a", shaped, "start,stop,stop (E3); start", .label_column = "text");
}

Test(read_jsonl, keys_and_values)
{
    expect_traces("a",
                  "{\"case\":1,\"event\":\"b\\u00e9\",\"timestamp\":2.5}\nbuilding...\n"
                  "{\"event\":\"x\",\"hash\":18446744073709551615}\n"
                  "{\"case\":\"1\",\"event\":true,\"timestamp\":2.25}\n",
                  "true,b\xc3\xa9");
    expect_traces("a", "{\"u\":{\"id\":7},\"op\":\"a\"}\n", "a", .trace_column = "u.id",
                  .event_column = "op");
}

Test(read_jsonl, damage)
{
    expect_refusal("a", "{\"case\":1,\"event\":\"a\"}\n{\"case\":1,\"ev",
                   "a:2: expected one whole");
    expect_refusal("a.json", "[\n{\"case\":1,\"event\":\"a\"}\n]\n", "not one object a line");
    expect_refusal("a", "{\"case\":1,\"op\":\"a\"}\n", "The columns are: case, op",
                   .event_column = "opp");
    expect_refusal("a", "{\"case\":[],\"event\":\"a\"}\n", "must be text");
}

#define NAME(value) "<string key='concept:name' value='" value "'/>"
#define AT(hour) "<date value='2024-01-01T" hour ":00:00Z' key='time:timestamp'/>"

static const char xes[] =
    "<?xml version='1.0' encoding='ISO-8859-1'?>\n<!-- note -->\n<log "
    "xmlns='urn:x'>" NAME("log") "<global scope='event'>" NAME(
        "no") "</global>\n"
              "<trace>" NAME("same") "<event>" NAME("\xe9&amp;")
                  AT("12") "</event>\n"
                           "<event>" NAME("b") AT("09") "<list key='l'>" NAME(
                               "inner") "</list></event></trace>\n"
                                        "<trace/><trace>" NAME("same") "<int key='n' "
                                                                       "value='1'/"
                                                                       "><event>" NAME("c") "</"
                                                                                            "ev"
                                                                                            "en"
                                                                                            "t>"
                                                                                            "</"
                                                                                            "tr"
                                                                                            "ac"
                                                                                            "e>"
                                                                                            "\n"
                                                                                            "</"
                                                                                            "lo"
                                                                                            "g"
                                                                                            ">";

Test(read_xes, own_names_in_document_order)
{
    expect_traces("a", xes, "\xc3\xa9&,b; ; c");
    expect_traces("a", xes, "b,\xc3\xa9&; ; c", .time_column = "time:timestamp");
    expect_traces("a", xes, "b; \xc3\xa9&; ; c", .split_gap = "1h");
    expect_traces("a", xes, "c", .where = FILES("case:n=1"));
}

Test(read_xes, damage)
{
    g_autofree char *cut = g_strndup(xes, sizeof xes - 10);
    expect_refusal("a", cut, "truncated");
    expect_refusal("a.xes", "<log>\n<trace></log>", "a.xes:2: malformed XML");
    expect_refusal("a", "<?xml version='1.0'?><svg/>", "not XES");
}

static const char log_text[] = "10:00:02 u=1 open\n10:00:03 u=2 open \xff\n10:00:04 noise\n"
                               "10:00:01 u=1 init\n10:00:05 reboot\n10:00:06 u=1 close\n";

Test(read_log, groups_and_separator)
{
    static const char pattern[] = "u=(?<trace>\\d) (?<event>\\w+)";
    expect_traces("a", log_text, "open,init,close; open", .pattern = pattern);
    expect_traces("a", log_text, "open,init; open; close", .pattern = pattern,
                  .separator = "reboot");
    expect_traces("a", log_text, "init,open,close",
                  .pattern = "^(?<time>\\S+) u=(?<u>\\d) (?<event>\\w+)", .where = FILES("u=1"));
    expect_traces("a", log_text, "init,close", .pattern = "init|close");
}

Test(read_log, one_of_several_files_may_have_no_match)
{
    cr_assert_str_eq(read_as_text(FILES(test_path("a", "quiet\n"), test_path("b", log_text)),
                                  (SmReadOptions){.pattern = "init"}),
                     "init");
}

Test(read_log, mistakes)
{
    expect_refusal("a", log_text, "--pattern");
    expect_refusal("a", log_text, "no line matches", .pattern = "zzz");
    expect_refusal("a", log_text, "needs a group", .pattern = "u=(?<trace>\\d)");
    expect_refusal("a", log_text, "not a valid expression", .pattern = "(?<event>");
}

Test(read_preview, tells_each_line_s_fate)
{
    const SmReadOptions options = {.pattern = "u=(?<trace>\\d) (?<event>\\w+)"};
    g_autoptr(SmPreview) preview = sm_preview_new(test_path("a", log_text), &options);
    const SmPreviewLine *lines = (const void *)preview->lines->data;
    cr_assert_str_eq(lines[3].event, "init");
    cr_assert(lines[2].skipped && !lines[2].event && lines[1].trace == 1);
    cr_assert_str_eq(preview->columns->pdata[preview->chosen[SM_ROLE_TRACE]], "trace");
}

Test(read_preview, the_head_of_a_long_file_is_not_truncated)
{
    const char *path = packed_file("a", "<log>\n<trace>\n", "<event>" NAME("a") "</event>\n", 9000);
    g_autoptr(SmPreview) preview = sm_preview_new(path, NULL);
    cr_assert_null(preview->error);
    cr_assert_eq(sm_traces_total_length(preview->reading->traces), preview->lines->len - 2);
    cr_assert_lt(preview->lines->len, 9000);
}
