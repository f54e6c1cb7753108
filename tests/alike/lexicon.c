#include "alike/mechanism.h"
#include "support/support.h"

static double similarity(const char *first, const char *second)
{
    g_autoptr(SmLexicon) lexicon = sm_lexicon_new();
    const SmName *a = sm_lexicon_add(lexicon, first), *b = sm_lexicon_add(lexicon, second);
    cr_assert(sm_lexicon_link(lexicon, NULL));
    cr_assert_eq(sm_name_similarity(a, b), sm_name_similarity(b, a));
    return sm_name_similarity(a, b);
}

Test(alike_names, are_split_and_stemmed)
{
    static const char *const stems[] = {"pars", "http", "header", "größe"};
    g_autoptr(SmLexicon) lexicon = sm_lexicon_new();
    const SmName *name = sm_lexicon_add(lexicon, "_parseHTTPHeaders2Größe");
    cr_assert_eq(sm_name_length(name), G_N_ELEMENTS(stems));
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
        cr_assert_str_eq(sm_name_stem(name, i), stems[i]);
}

Test(alike_names, match_by_stem_synonym_and_abbreviation)
{
    cr_assert_float_eq(similarity("MAX_ITEMS", "maxItem"), 1, 1e-9);
    cr_assert_geq(similarity("buyCar", "purchaseAutomobile"), 0.8);
    cr_assert_geq(similarity("readBuf", "readBuffer"), 0.8);
    cr_assert_lt(similarity("openFile", "closeFile"), 0.8);
    cr_assert_eq(similarity("push", "length"), 0);
    cr_assert_eq(similarity("_1", "_2"), 0);
}

Test(alike_names, a_rare_word_counts_for_more)
{
    g_autoptr(SmLexicon) lexicon = sm_lexicon_new();
    const SmName *name = sm_lexicon_add(lexicon, "getZebra");
    const SmName *same_noun = sm_lexicon_add(lexicon, "paintZebra");
    const SmName *same_verb = sm_lexicon_add(lexicon, "getViolin");
    sm_lexicon_add(lexicon, "getKettle");
    sm_lexicon_add(lexicon, "getPlanet");
    cr_assert(sm_lexicon_link(lexicon, NULL));
    cr_assert_gt(sm_name_similarity(name, same_noun), sm_name_similarity(name, same_verb));
}

/* How two lists of names of one type relate: "USE", or any of "REF" and "EXT". */
static char *relation(const char *first, const char *second)
{
    g_autoptr(SmLexicon) lexicon = sm_lexicon_new();
    SmComponent items[2][4] = {0};
    SmComponents sides[] = {{items[0], 0}, {items[1], 0}};
    for (size_t side = 0; side < 2; side++) {
        g_auto(GStrv) names = g_strsplit(side ? second : first, " ", 0);
        for (char **name = names; *name; name++)
            items[side][sides[side].count++].name = sm_lexicon_add(lexicon, *name);
    }
    cr_assert(sm_lexicon_link(lexicon, NULL));
    const SmMapping mapping = sm_relate(sides[0], sides[1], 0.8);
    return g_strconcat(mapping.refines ? "REF" : "", mapping.extends ? "EXT" : "",
                       mapping.refines || mapping.extends ? "" : "USE", NULL);
}

Test(alike_relations, are_use_ref_or_ext)
{
    static const char *const cases[][3] = {{"", "", "USE"},
                                           {"car price", "price automobile", "USE"},
                                           {"car automobile", "car automobile", "USE"},
                                           {"car", "auto automobile", "REF"},
                                           {"car", "car violin", "EXT"},
                                           {"car violin", "auto automobile", "REFEXT"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = relation(cases[i][0], cases[i][1]);
        cr_expect_str_eq(found, cases[i][2], "%s, %s: %s", cases[i][0], cases[i][1], found);
    }
}
