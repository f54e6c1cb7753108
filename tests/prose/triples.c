#include "prose/triples.h"
#include "prose/vocabulary.h"
#include "support/support.h"

static void assert_triples(const char *text, const char *expected)
{
    g_autofree char *table = test_read(SOURCE_DIR "/data/verbs.txt");
    g_autoptr(SmVerbs) verbs = sm_verbs_parse(table, "verbs", NULL);
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, "a.txt", text);
    g_autoptr(GHashTable) vocabulary = sm_vocabulary_find(document, NULL, NULL);
    const SmTripleOptions options = {.vocabulary = vocabulary, .verbs = verbs};
    SmClauseCounts counts;
    g_autoptr(GPtrArray) triples = sm_triples_extract(document, &options, &counts, NULL, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < triples->len; i++) {
        const SmTriple *triple = triples->pdata[i];
        g_string_append_printf(found, "%zu %s %s %s (%s)\n", triple->sentence->line,
                               triple->subject, triple->verb, triple->object, triple->property);
    }
    cr_assert_str_eq(found->str, expected, "%s", found->str);
}

Test(prose_triples, voices_lists_and_clauses)
{
    assert_triples("The HubUnit verifies the doorKey.\n"
                   "The doorKey is encoded by the LockUnit.\n"
                   "A RING message includes the callerId and the chimeCode.\n"
                   "If the callerId is stored in the visitorLog, nothing happens.\n"
                   "The chimeCode is set to loudChime (see above).\n"
                   "The visitorLog is built by the HubUnit.\n"
                   "maxRings = ringLimit.\n",
                   "1 HubUnit verify doorKey (integrity)\n"
                   "2 LockUnit encode doorKey (confidentiality)\n"
                   "3 RING include callerId (belong)\n3 RING include chimeCode (belong)\n"
                   "4 visitorLog store callerId (belong)\n"
                   "5 chimeCode set to loudChime (generation)\n"
                   "6 HubUnit build visitorLog (belong)\n7 maxRings = ringLimit (generation)\n");
}

Test(prose_triples, steps_take_the_subject_that_leads_into_them)
{
    assert_triples("The HubUnit shall:\n1> store the callerId;\n1> if the callerId is unknown:\n"
                   "2> set the chimeCode to loudChime.\n",
                   "2 HubUnit store callerId (belong)\n4 HubUnit set chimeCode (generation)\n"
                   "4 chimeCode set to loudChime (generation)\n");
}

Test(prose_triples, the_filters_drop_the_rest)
{
    assert_triples("The HubUnit likes the doorKey.\nThe HubUnit verifies the door.\n"
                   "The RING does not include the doorKey.\nThe RING contains no doorKey.\n"
                   "maxRings = ringLimit + 1.\nThe doorKey is never stored in the visitorLog.\n"
                   "The doorKey is not included in the visitorLog.\n"
                   "The protein contains the doorKey.\nThe Türgriff contains the doorKey.\n",
                   "");
}

Test(prose_vocabulary, shapes_tables_definitions_and_lists)
{
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, "a.txt",
                    "| nonce | the value |\n\nThe term \"ticket\" is used. The nonce, the ticket, "
                    "a salt, T30, doorKey and HUB MUST be well-known. See doorKey.");
    g_autoptr(GHashTable) vocabulary = sm_vocabulary_find(
        document, (const char *const[]){"salt", NULL}, (const char *const[]){"HUB", NULL});
    g_autoptr(GPtrArray) ranked = sm_vocabulary_ranked(vocabulary);
    g_ptr_array_add(ranked, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)ranked->pdata);
    cr_assert_str_eq(found, "doorKey ticket T30 nonce salt");
}

Test(prose_verbs, regular_and_listed_forms_lead_to_the_verb)
{
    g_autoptr(SmVerbs) verbs =
        sm_verbs_parse("# a table\r\nx apply\r\ny\tstop\nz hide hidden # irregular\n", "f", NULL);
    static const char *const forms[][2] = {{"Applies", "apply"},
                                           {"applying", "apply"},
                                           {"stopped", "stop"},
                                           {"hiding", "hide"},
                                           {"hidden", "hide"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        cr_assert_str_eq(sm_verbs_find(verbs, forms[i][0])->lemma, forms[i][1]);
    cr_assert_null(sm_verbs_find(verbs, "application"));
    cr_assert_null(sm_verbs_find(verbs, "irregular"));
}
