#include "alike/fixtures.h"

/* Faults go with coupling, and against size. */
static const char training[] = "name,loc,cbo,bug\n"
                               "a,900,1,0\nb,700,2,0\nc,800,1,0\nd,500,3,1\n"
                               "e,40,30,12\nf,60,25,10\ng,50,40,15\nh,90,20,4\n";

static const char *text_at(const json_t *array, size_t index, const char *key)
{
    return json_string_value(json_object_get(json_array_get(array, index), key));
}

Test(survey_triage, ranks_by_what_it_learnt_whatever_the_order_of_columns)
{
    g_auto(Run) run =
        run_specmine("triage", "--json", "--train", test_path("train.csv", training),
                     test_path("new.csv", "CBO,name,loc,bug\n1,big,999,0\n35,tangled,30,2\n"));
    g_autoptr(json_t) json = run_json(&run);
    const json_t *modules = json_object_get(json, "modules");
    cr_assert_str_eq(text_at(modules, 0, "name"), "tangled");
    cr_assert_eq(json_integer_value(json_object_get(json_array_get(modules, 0), "row")), 1);
    cr_assert_eq(json_real_value(json_object_get(json, "auc")), 1);
    cr_assert_eq(json_real_value(json_object_get(json, "size_auc")), 0);
}

Test(survey_triage, never_reads_the_faults_of_the_table_that_it_ranks)
{
    const char *train = test_path("train.csv", training);
    g_auto(Run) blind =
        run_specmine("triage", "--train", train, test_path("a.csv", "loc,cbo\n9,2\n7,30\n"));
    g_auto(Run) told = run_specmine("triage", "--train", train,
                                    test_path("b.csv", "loc,cbo,bug\n9,2,5\n7,30,0\n"));
    cr_assert_null(strstr(blind.out, "AUC"));
    cr_assert_str_eq(strstr(blind.out, "  risk  "), strstr(told.out, "  risk  "));
}

Test(survey_triage, leaves_out_modules_between_the_cut_offs)
{
    const char *train = test_path("train.csv", training);
    g_auto(Run) run = run_specmine("triage", "--low", "1", "--high", "10", "--train", train, train);
    assert_contains(run.out, "trained on 7 modules (3 faulty");
}

Test(survey_triage, ranks_a_jar_by_size_and_writes_a_table_that_reads_back)
{
    const char *path = test_path("metrics.csv", NULL);
    g_auto(Run) jar = run_specmine("triage", "--json", "-o", path, OFFICES_JAR);
    g_auto(Run) table = run_specmine("triage", "--json", path);
    assert_contains(jar.out, "No training table: ranked by size and complexity");
    cr_assert_str_eq(jar.out, table.out);
    g_autoptr(json_t) json = run_json(&jar);
    cr_assert_str_eq(text_at(json_object_get(json, "modules"), 2, "name"), "offices.SpareLedger");
}

Test(survey_triage, evaluates_beside_size)
{
    g_auto(Run) run = run_specmine("triage", "--evaluate", "--json", "--classifier", "mean",
                                   test_path("train.csv", training));
    g_autoptr(json_t) json = run_json(&run);
    const json_t *classifiers = json_object_get(json, "classifiers");
    cr_assert_str_eq(text_at(classifiers, 0, "name"), "mean");
    cr_assert_str_eq(text_at(classifiers, 1, "name"), "size");
    cr_assert_eq(json_array_size(json_object_get(json_array_get(classifiers, 1), "shares")), 6);
}

Test(survey_triage, refuses_what_it_cannot_learn_from)
{
    const char *train = test_path("train.csv", training);
    const char *const cases[][5] = {
        {"--train", OFFICES_JAR, train, NULL, "no column of faults"},
        {"--train", train, test_path("other.csv", "x,y\n1,2\n"), NULL, "shares no metric"},
        {"--train", train, train, "--high=13", "1 faulty; two of each"},
        {"--train", train, train, "--low=1", "--high must be above --low"},
        {"--train", train, train, "--fault-column=oops", "no column is named oops"},
        {"-o", train, train, NULL, "train.csv"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run =
            run_specmine("triage", cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        cr_assert_eq(run.status, 2);
        assert_contains(run.err, cases[i][4]);
    }
}

Test(survey_alike, lists_pairs_best_first_with_any_number_of_threads)
{
    g_auto(Run) run = run_specmine("alike", "--json", OFFICES_JAR, HOUSES_JAR);
    g_auto(Run) alone = run_specmine("alike", "--json", "--threads", "1", OFFICES_JAR, HOUSES_JAR);
    g_autoptr(json_t) json = run_json(&run);
    cr_assert_str_eq(text_at(json_object_get(json, "pairs"), 0, "left"), "offices.Ledger");
    cr_assert_str_eq(text_at(json_object_get(json, "pairs"), 0, "right"), "houses.Account");
    cr_assert_str_eq(run.out, alone.out);
}

Test(survey_alike, ranks_behaviours_by_the_labels)
{
    const char *labels = test_path("labels.csv", "specific,houses.House.describe(StringBuilder)\n"
                                                 "irrelevant,houses.Account.deposit(long)\n");
    g_auto(Run) run = run_specmine("alike", "--json", "--labels", labels, OFFICES_JAR, HOUSES_JAR);
    g_autoptr(json_t) json = run_json(&run);
    const json_t *behaviours = json_object_get(json, "behaviours");
    cr_assert_str_eq(text_at(behaviours, 0, "guess"), "specific");
    cr_assert_str_eq(text_at(behaviours, 5, "guess"), "irrelevant");
}
