/* The formats that list events without columns. */
#include "read/dsm.h"
#include "read/expect.h"

Test(read_dsm, markers_comments_and_empty_traces)
{
    expect_traces("a", "# note\nA title\n<START> a b:TRUE <END>\n<START> <END>\n", "a,b:TRUE; ");
    expect_traces("a", "# note\na b\n\n#c\n", "a,b; #c");
}

Test(read_dsm, damage)
{
    expect_refusal("a", "<START> a <END>\n<START> a b", "a:2: the line does not end with <END>");
    expect_refusal("a", "<START> a <END>\nb c\n", "a:2: the line does not begin");
    expect_refusal("a", "<START> a <END> <START> b <END>\n", "one trace a line");
}

Test(read_dsm, written_traces_read_back)
{
    g_autoptr(SmTraces) traces = test_traces("a b; !c; b");
    g_autoptr(GString) text = sm_traces_to_dsm(traces, NULL);
    expect_traces("a", text->str, "a,b; b");
    g_autoptr(SmReading) spaced = sm_read(FILES(test_path("b", "a b\n--\n")), NULL, NULL, NULL);
    cr_assert_null(sm_traces_to_dsm(spaced->traces, NULL));
}

Test(read_texada, separators)
{
    expect_traces("a", "--\nf(a b)\ng\n--\n--\nh", "f(a b),g; h");
    expect_traces("a", "a\nstop\nb\n", "a; b", .separator = "^stop$");
    expect_traces("a", "a\n\nb\nc\n", "a; b,c", .separator = "^$");
    expect_traces("a", "a\nb\n", "a,b");
    expect_traces("a", "a\nb\n", "a; b", .format = "plain");
}

Test(read_texada, groups_are_sets)
{
    expect_traces("a", "b\na\n..\na\nb\na\n..\nc\nd\n--\n", "a & b,a & b,c & d");
}

Test(read_texada, late_marks_are_not_events)
{
    g_autofree char *word = g_strnfill(70000, 'x');
    g_autofree char *plain = g_strconcat("a b\n", word, "\n--\n", NULL);
    expect_refusal("a", plain, "--format texada");
    g_autofree char *ungrouped = g_strconcat("a\n--\n", word, "\n..\n", NULL);
    expect_refusal("a", ungrouped, "ends a group");
}

Test(read_abbadingo, told_from_pautomac_by_the_length)
{
    expect_traces("a", "3 2\n1 0\n0 2 1 0\n0 0 \n", "; !1,0; !");
    expect_traces("a", "3 2\n1 0\n2 1 0\n0\n", "0; 1,0; ");
    expect_refusal("a", "2 2\n1 0\n1 0\n", "--format abbadingo or --format pautomac");
    expect_traces("a", "2 2\n1 0\n1 0\n", "0; 0", .format = "pautomac");
}

Test(read_abbadingo, counts_are_checked)
{
    expect_refusal("a", "3 2\n1 2 0 1\n1 1 1\n", "announces 3 traces but there are 2");
    expect_refusal("a", "3 2\n1 2 0 1\n1 1 1\n1 3 0", "a:4: the length is given as 3 but is 1");
}

#define ENTER(method, nonce) "p.C." method ":::ENTER\nthis_invocation_nonce\n" #nonce "\n\n"
#define EXIT(method, nonce, object)                                                                \
    "p.C." method ":::EXIT7\nthis_invocation_nonce\n" #nonce "\nthis\n" #object                    \
    "\n1\nreturn\ntrue\n1\n\n"

Test(read_daikon, top_level_exits_of_each_object)
{
    static const char text[] =
        "// comment\ndecl-version 2.0\n\nppt p.C.C():::ENTER\nvariable this\n\n" ENTER("C()", 1)
            ENTER("init()", 2) EXIT("init()", 2, 10) EXIT("C()", 1, 10) ENTER("throws()", 3)
                ENTER("add(a.B)", 4) ENTER("size()", 5) EXIT("size()", 5, 20)
                    EXIT("add(a.B)", 4, 10)
                        ENTER("main()", 6) "p.C.main():::EXIT1\nthis_invocation_nonce\n6\n";
    expect_traces("a", text, "C,add; size");
    expect_traces("a", text, "C:TRUE,add:TRUE; size:TRUE", .outcomes = true);
}

Test(read_daikon, truncation)
{
    expect_refusal("a", ENTER("C()", 1) EXIT("C()", 1, 1) "p.C.f():::EXIT1\nthis\n12", "truncated");
}

Test(read_files, several_keep_their_places)
{
    const char *first = test_path("a.traces", "x y\n"), *second = test_path("b", "--\nz\nw\n");
    g_autoptr(SmReading) reading = sm_read(FILES(first, second), NULL, NULL, NULL);
    cr_assert_str_eq(reading->format, "mixed");
    const SmPlace place = sm_traces_place(reading->traces, 1, 1);
    cr_assert_str_eq(place.file, second);
    cr_assert_eq(place.line, 3);
}

Test(read_files, options_that_cannot_apply)
{
    expect_refusal("a.traces", "a b\n", "no columns for --where", .where = FILES("a=b"));
    expect_refusal("a.traces", "a b\n", "no columns for --split-gap", .split_gap = "1s");
    expect_refusal("a.traces", "a b\n", "takes no --pattern", .format = "dsm", .pattern = "a");
    expect_refusal("a.traces", "a b\n", "the formats are", .format = "yaml");
}
