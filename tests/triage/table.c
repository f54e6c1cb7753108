#include "alike/fixtures.h"
#include "read/expect.h"
#include "triage/metrics.h"
#include <math.h>

static SmMetricTable *read_table(const char *text, GError **error)
{
    return sm_metric_table_read(test_path("table", text), NULL, NULL, error);
}

Test(triage_table, reads_the_same_however_it_was_saved)
{
    static const char *const texts[] = {
        "name,version,name,loc,ratio,bug\nant,1.6,\"a, b\",10,0.5,0\nant,1.6,c,20,,yes\n",
        "\xef\xbb\xbfmodule;LOC;ratio;Defects\r\na, b;10;0,5;0\r\nc;20;NA;true\r\n\r\n",
        "bugs\tloc\tratio\tfile\nno\t1e1\t.5\ta, b\nY\t20\t?\tc",
        "% note\n@RELATION r\n@attribute 'the name' string\n@attribute loc numeric\n"
        "@attribute ratio real\n@attribute class{Y,N}\n@data\n'a, b',10, 0.5,N\n% "
        "note\nc,20,?,'Y'\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SmMetricTable) table = read_table(texts[i], &error);
        cr_assert_not_null(table, "%zu: %s", i, error ? error->message : "");
        cr_assert(table->metrics->len == 2 && table->names->len == 2, "%zu", i);
        cr_assert_str_eq(table->names->pdata[0], "a, b");
        cr_assert_eq(sm_metric_value(table, 0, sm_metric_of_size(table)), 10);
        cr_assert_eq(sm_metric_value(table, 0, 1), 0.5);
        cr_assert(isnan(sm_metric_value(table, 1, 1)));
        cr_assert_eq(g_array_index(table->faults, double, 0), 0);
        cr_assert(isinf(g_array_index(table->faults, double, 1)));
    }
}

Test(triage_table, names_the_damaged_row)
{
    static const char *const cases[][2] = {
        {"a,b,bug\n1,2,0\n1,2,0\n1,2\n1,2,0\n", "table:4: this row has 2 cells"},
        {"a,b,bug\n1,2,0\n1,x2,0\n", "table:3: column b holds \"x2\""},
        {"a,b,bug\n1,2,0\n1,inf,0\n", "table:3: column b holds \"inf\""},
        {"a,b,bug\n1,2,-1\n", "table:2: column bug holds \"-1\""},
        {"a,A,bug\n1,2,0\n", "table:1: two metrics are named A"},
        {"1,2,0\n3,4,1\n", "table:1: the first row must name"},
        {"a,b,bug\n", "no rows"},
        {"@relation r\n@attribute a numeric\n", "ends before @data"},
        {"@relation r\n@attribute a numeric\n@data\n1\n1,2\n", "table:5: this row has 2 cells"},
        {"@relation r\n@attribute a numeric\n@data\n{0 1}\n", "table:4: a sparse row"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(read_table(cases[i][0], &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}

Test(triage_table, takes_no_metric_for_faults_that_were_left_out)
{
    const char *path = test_path("table", "loc,changes\n10,3\n20,5\n");
    g_autoptr(SmMetricTable) alone = sm_metric_table_read(path, NULL, NULL, NULL);
    g_autoptr(SmMetricTable) after_training = sm_metric_table_read(path, "bug", NULL, NULL);
    cr_assert_str_eq(alone->label, "changes");
    cr_assert_null(after_training->label);
    cr_assert_eq(after_training->metrics->len, 2);
}

Test(triage_metrics, are_those_counted_from_the_source)
{
    static const struct {
        const char *metric;
        double ledger, office;
    } cases[] = {{"wmc", 4, 7}, {"dit", 1, 1}, {"noc", 0, 0},  {"cbo", 1, 1},
                 {"ca", 0, 1},  {"ce", 1, 0},  {"rfc", 6, 12}, {"max_cc", 3, 2},
                 {"npm", 4, 7}, {"dam", 1, 1}, {"lcom", 4, 9}};
    g_autoptr(SmMetricTable) table = sm_metric_table_read(OFFICES_JAR, NULL, NULL, NULL);
    cr_assert_str_eq(table->names->pdata[1], "offices.Office");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const size_t metric = sm_metric_named(table, cases[i].metric);
        cr_expect_eq(sm_metric_value(table, 0, metric), cases[i].ledger, "%s", cases[i].metric);
        cr_expect_eq(sm_metric_value(table, 1, metric), cases[i].office, "%s", cases[i].metric);
    }
}

Test(triage_table, an_endless_one_is_refused)
{
    g_autofree char *name = g_strnfill(1 << 16, 'x'), *row = g_strconcat(name, ",1\n", NULL);
    g_autoptr(GError) error = NULL;
    const char *path = packed_file("large.csv.gz", "name,loc\n", row, 4200);
    cr_assert_null(sm_metric_table_read(path, NULL, NULL, &error));
    assert_contains(error->message, "more than 256 MiB");
}
