#include "alike/clusters.h"
#include "alike/fixtures.h"
#include "alike/forest.h"
#include "alike/labels.h"
#include "survey/survey.h"

static SmAlike *compare(const char *left, SmAlikeOptions options)
{
    g_autoptr(GPtrArray) systems =
        survey_load_systems((const char *const[]){left, HOUSES_JAR, NULL}, NULL, NULL);
    cr_assert_not_null(systems);
    return sm_alike(systems, &options, NULL, NULL);
}

static SmAlike *rentals(void)
{
    return compare(OFFICES_JAR, (SmAlikeOptions)SM_ALIKE_DEFAULTS);
}

static size_t member_named(const SmAlike *alike, const char *name)
{
    size_t member = 0;
    while (!g_str_equal(sm_class_simple_name(sm_alike_member(alike, member)->class->name), name))
        cr_assert_lt(++member, alike->members->len, "no class %s", name);
    return member;
}

static const SmAlikeOperation *operation(const SmAlike *alike, const char *class, const char *name)
{
    const GArray *operations = sm_alike_member(alike, member_named(alike, class))->operations;
    for (size_t i = 0; i < operations->len; i++)
        if (g_str_equal(g_array_index(operations, SmAlikeOperation, i).method->name, name))
            return &g_array_index(operations, SmAlikeOperation, i);
    return NULL;
}

static SmBehaviour *behaviour_named(GArray *behaviours, const char *name)
{
    for (size_t i = 0; i < behaviours->len; i++) {
        SmBehaviour *behaviour = &g_array_index(behaviours, SmBehaviour, i);
        if (g_str_equal(((SmAlikeOperation *)behaviour->operations->pdata[0])->method->name, name))
            return behaviour;
    }
    return NULL;
}

Test(alike_operations, leave_out_accessors_and_mark_clones)
{
    g_autoptr(SmAlike) alike = rentals();
    cr_assert_null(operation(alike, "Office", "getPrice"));
    cr_assert_null(operation(alike, "Office", "setPrice"));
    cr_assert_not_null(operation(alike, "Office", "vacate"));
    cr_assert_not(operation(alike, "Ledger", "deposit")->is_clone);
    cr_assert(operation(alike, "SpareLedger", "deposit")->is_clone);
}

Test(alike_operations, have_each_mechanism)
{
    static const struct {
        const char *office, *house;
        SmMechanism mechanism;
    } cases[] = {{"computeCost", "calculateCost", SM_PARAMETRIC},
                 {"rent", "rent", SM_SUBTYPING},
                 {"describe", "describe", SM_OVERLOADING},
                 {"rent", "describe", SM_UNRELATED}};
    g_autoptr(SmAlike) alike = rentals();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_eq(sm_mechanism(operation(alike, "Office", cases[i].office),
                                  operation(alike, "House", cases[i].house), 0.8),
                     cases[i].mechanism, "%s", cases[i].office);
}

Test(alike_classes, find_their_counterparts_first)
{
    g_autoptr(SmAlike) alike = rentals();
    const size_t office = member_named(alike, "Office"), ledger = member_named(alike, "Ledger");
    const SmPair *pair =
        sm_alike_pair(alike, g_array_index(sm_alike_member(alike, office)->pairs, size_t, 0));
    cr_assert_eq(pair->right, member_named(alike, "House"));
    cr_assert_float_eq(pair->shares[SM_PARAMETRIC], 0.25, 1e-9);
    cr_assert_float_eq(pair->shares[SM_SUBTYPING], 0.25, 1e-9);
    cr_assert_float_eq(pair->shares[SM_OVERLOADING], 0.5, 1e-9);
    pair = sm_alike_pair(alike, g_array_index(sm_alike_member(alike, ledger)->pairs, size_t, 0));
    cr_assert_eq(pair->right, member_named(alike, "Account"));
}

/* Copies a class file with each of the names overwritten, in place, by its counterpart's. */
static const char *disguise(const char *name)
{
    static const char *const swaps[][2] = {
        {"offices", "zzhouse"}, {"Office", "Accoun"}, {"Ledger", "Houses"}};
    g_autofree char *source = g_build_filename(OFFICES_FOLDER, name, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    cr_assert(g_file_get_contents(source, &bytes, &length, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++)
        for (char *at; (at = memmem(bytes, length, swaps[i][0], strlen(swaps[i][0])));)
            for (const char *letter = swaps[i][1]; *letter; letter++)
                *at++ = *letter;
    const char *path = test_path(name, NULL);
    cr_assert(g_file_set_contents(path, bytes, (gssize)length, NULL));
    return path;
}

Test(alike_classes, score_the_same_under_other_names)
{
    disguise("Ledger.class");
    disguise("SpareLedger.class");
    g_autofree char *folder = g_path_get_dirname(disguise("Office.class"));
    g_autoptr(SmAlike) named = rentals();
    g_autoptr(SmAlike) disguised = compare(folder, (SmAlikeOptions)SM_ALIKE_DEFAULTS);
    cr_assert_str_eq(sm_alike_member(disguised, 0)->class->name, "zzhouse.Accoun");
    cr_assert_eq(named->pairs->len, disguised->pairs->len);
    for (size_t i = 0; i < named->pairs->len; i++)
        cr_assert_float_eq(sm_alike_pair(named, i)->score, sm_alike_pair(disguised, i)->score,
                           1e-6);
}

Test(alike_clusters, follow_the_threshold_and_the_linkage)
{
    /* Office and House score 0.69; Account scores 0.8 with Ledger and 0.67 with SpareLedger. */
    static const struct {
        double threshold;
        SmLinkage linkage;
        bool office_joins, spare_joins;
    } cases[] = {{0.5, SM_LINK_AVERAGE, true, false},
                 {0.5, SM_LINK_SINGLE, true, true},
                 {0.3, SM_LINK_AVERAGE, true, true},
                 {0.3, SM_LINK_COMPLETE, true, false},
                 {0.75, SM_LINK_SINGLE, false, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SmAlike) alike =
            compare(OFFICES_JAR, (SmAlikeOptions){0.8, cases[i].threshold, cases[i].linkage, 1});
        g_autofree uint32_t *clusters = sm_alike_clusters(alike, NULL);
        const uint32_t account = clusters[member_named(alike, "Account")],
                       house = clusters[member_named(alike, "House")];
        cr_assert_neq(account, house);
        cr_assert_eq(clusters[member_named(alike, "Ledger")], account);
        cr_assert_eq(clusters[member_named(alike, "Office")] == house, cases[i].office_joins);
        cr_assert_eq(clusters[member_named(alike, "SpareLedger")] == account, cases[i].spare_joins);
    }
}

Test(alike_behaviours, have_the_thirteen_features)
{
    /* Ledger.bill calls computeCost, of 15 instructions; calculateCost has 5. */
    static const double expected[SM_FEATURE_COUNT] = {1, 0, 0, 0, 1, 0.5, 0, 0, 0, 20, 2, 2, 2};
    g_autoptr(SmAlike) alike = rentals();
    g_autoptr(GArray) behaviours = sm_behaviours_find(alike, NULL);
    cr_assert_eq(behaviours->len, 6);
    for (size_t i = 0; i < SM_FEATURE_COUNT; i++)
        cr_expect_float_eq(behaviour_named(behaviours, "computeCost")->features[i], expected[i],
                           1e-9, "%s", sm_feature_names[i]);
}

Test(alike_labels, read_back_and_keep_other_rows)
{
    const char *path = test_path("labels.csv", "label,operation\ngeneral,\"a.B.c(int, int)\"\n");
    g_autoptr(SmAlike) alike = rentals();
    g_autoptr(GArray) labelled = sm_behaviours_find(alike, NULL);
    g_autoptr(GArray) fresh = sm_behaviours_find(alike, NULL);
    SmBehaviour *rent = behaviour_named(labelled, "rent");
    rent->label = SM_IRRELEVANT;
    cr_assert(sm_labels_save(path, rent, NULL) && sm_labels_load(path, fresh, NULL));
    cr_assert_eq(behaviour_named(fresh, "rent")->label, SM_IRRELEVANT);
    cr_assert_eq(behaviour_named(fresh, "vacate")->label, SM_UNLABELLED);
    rent->label = SM_UNLABELLED;
    cr_assert(sm_labels_save(path, rent, NULL));
    g_autofree char *text = test_read(path);
    cr_assert_str_eq(text, "label,operation\ngeneral,\"a.B.c(int, int)\"\n");
}

Test(alike_forest, learns_a_rule_from_some_labels)
{
    enum { COUNT = 200, LABELLED = 100 };
    g_autoptr(gsl_rng) random = sm_random_new(1);
    g_autoptr(GArray) behaviours = g_array_new(false, true, sizeof(SmBehaviour));
    SmBehaviour *all = &g_array_index(g_array_set_size(behaviours, COUNT), SmBehaviour, 0);
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t k = 0; k < SM_FEATURE_COUNT; k++)
            all[i].features[k] = gsl_rng_uniform(random);
        all[i].features[SM_FEATURE_CLASSES] += i % 3 == SM_GENERAL ? 2 : 0;
        all[i].features[SM_FEATURE_MEAN_CALLERS] += i % 3 == SM_IRRELEVANT ? 2 : 0;
        all[i].label = i < LABELLED ? i % 3 : SM_UNLABELLED;
    }
    cr_assert(sm_forest_judge(behaviours, NULL));
    size_t right = 0;
    for (size_t i = LABELLED; i < COUNT; i++)
        right += all[i].guess == i % 3;
    cr_assert_geq(right, 90);
}
