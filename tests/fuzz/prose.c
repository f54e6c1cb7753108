/* Reads the bytes as plain text and as Java, up to the point where link-grammar takes over. */
#include "prose/clauses.h"
#include "prose/orders.h"
#include "prose/protocol.h"
#include "prose/verbs.h"
#include "prose/vocabulary.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(SmVerbs) verbs = sm_verbs_parse(text, "verbs", NULL);
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, "a.txt", text);
    sm_document_add(document, "A.java", text);
    for (size_t i = 0; i < document->sentences->len; i++)
        g_assert(g_utf8_validate(sm_document_sentence(document, i)->text, -1, NULL));

    g_autoptr(GHashTable) vocabulary = sm_vocabulary_find(document, NULL, NULL);
    g_autoptr(GPtrArray) clauses = sm_clauses_find(document, vocabulary);
    g_autoptr(SmProtocol) protocol = sm_protocol_extract(document, NULL, false, NULL);
    g_autoptr(SmAutomaton) automaton = protocol ? sm_protocol_automaton(protocol, NULL) : NULL;
    g_autoptr(SmEvents) events = sm_events_new();
    sm_events_intern(events, "close", strlen("close"), NULL);
    g_autoptr(GPtrArray) rules = sm_documented_rules(document, events);
    return 0;
}
