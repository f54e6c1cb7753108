#include "prose/findings.h"
#include "base/text.h"
#include "prose/vocabulary.h"
#include <stdio.h>

enum { IDENTIFIERS_SHOWN = 12 };

static void print_heading(size_t count, const char *noun, const char *more)
{
    g_autofree char *counted = sm_text_count(count, noun);
    printf("\n%s%s\n", counted, count ? more : "");
}

static void print_passage(const SmPassage *passage)
{
    printf("      %s:%zu: %s\n", passage->file, passage->line,
           passage->text + strspn(passage->text, " "));
}

static void print_identifiers(const Findings *findings)
{
    g_autoptr(GPtrArray) ranked = sm_vocabulary_ranked(findings->vocabulary);
    g_autofree char *sentences = sm_text_count(findings->document->sentences->len, "sentence");
    g_autofree char *identifiers = sm_text_count(ranked->len, "identifier");
    printf("%s, %s", sentences, identifiers);
    for (size_t i = 0; i < MIN(ranked->len, IDENTIFIERS_SHOWN); i++)
        printf("%s%s", i ? ", " : ": ", (const char *)ranked->pdata[i]);
    puts(ranked->len > IDENTIFIERS_SHOWN ? ", ..." : "");
}

static void print_triples(const Findings *findings)
{
    print_heading(findings->triples->len, "triple", "");
    for (size_t i = 0; i < findings->triples->len; i++) {
        const SmTriple *triple = findings->triples->pdata[i];
        printf("  %s  %s  %s", triple->subject, triple->verb, triple->object);
        if (triple->property)
            printf("  (%s)", triple->property);
        putchar('\n');
        print_passage(triple->sentence);
    }
}

static void print_orders(const GPtrArray *orders)
{
    print_heading(orders->len, "call order", "");
    for (size_t i = 0; i < orders->len; i++) {
        const SmOrder *order = orders->pdata[i];
        g_autoptr(GPtrArray) rules = sm_order_rules(order);
        for (size_t k = 0; k < rules->len; k++)
            printf("  %s%s\n", ((const SmRule *)rules->pdata[k])->text,
                   order->per_argument ? "  (for the same argument)" : "");
        print_passage(order->sentence);
    }
}

static void print_transitions(const GPtrArray *transitions)
{
    for (size_t i = 0; i < transitions->len; i++) {
        const SmTransition *transition = transitions->pdata[i];
        g_autofree char *events = g_strjoinv(" ", transition->events);
        printf("  %s -> %s%s%s\n", transition->from, transition->to, *events ? "  " : "", events);
        const SmTransition *next = i + 1 < transitions->len ? transitions->pdata[i + 1] : NULL;
        if (!next || next->passage != transition->passage)
            print_passage(transition->passage);
    }
}

void findings_print(const Findings *findings)
{
    const SmProtocol *protocol = findings->protocol;
    print_identifiers(findings);
    print_triples(findings);
    print_orders(findings->orders);
    g_autofree char *start = g_strconcat(", starting in ", protocol->initial, NULL);
    print_heading(protocol->transitions->len, "transition", start);
    print_transitions(protocol->transitions);
    if (protocol->aborts->len)
        print_heading(protocol->aborts->len, "abort", ", which --aborts adds to the transitions");
    print_transitions(protocol->aborts);
}

/* Appends item, which it takes over, with the passage's sentence, file and line. */
static void append_cited(json_t *array, json_t *item, const SmPassage *passage)
{
    json_object_update_new(item, sm_passage_json(passage));
    json_array_append_new(array, item);
}

static json_t *identifiers_json(GHashTable *vocabulary)
{
    g_autoptr(GPtrArray) ranked = sm_vocabulary_ranked(vocabulary);
    json_t *array = json_array();
    for (size_t i = 0; i < ranked->len; i++)
        json_array_append_new(array, json_string(ranked->pdata[i]));
    return array;
}

static json_t *triples_json(const GPtrArray *triples)
{
    json_t *array = json_array();
    for (size_t i = 0; i < triples->len; i++) {
        const SmTriple *triple = triples->pdata[i];
        append_cited(array,
                     json_pack("{ss ss ss ss?}", "subject", triple->subject, "verb", triple->verb,
                               "object", triple->object, "property", triple->property),
                     triple->sentence);
    }
    return array;
}

static json_t *rules_json(const GPtrArray *orders)
{
    json_t *array = json_array();
    for (size_t i = 0; i < orders->len; i++) {
        const SmOrder *order = orders->pdata[i];
        g_autoptr(GPtrArray) rules = sm_order_rules(order);
        for (size_t k = 0; k < rules->len; k++) {
            const SmRule *rule = rules->pdata[k];
            g_autofree char *ltl = sm_rule_ltl(rule);
            append_cited(array,
                         json_pack("{ss ss ss? sb}", "rule", rule->text, "ltl", ltl, "member",
                                   order->member, "per_argument", order->per_argument),
                         order->sentence);
        }
    }
    return array;
}

static json_t *transitions_json(const GPtrArray *transitions)
{
    json_t *array = json_array();
    for (size_t i = 0; i < transitions->len; i++) {
        const SmTransition *transition = transitions->pdata[i];
        json_t *events = json_array();
        for (char **event = transition->events; *event; event++)
            json_array_append_new(events, json_string(*event));
        append_cited(array,
                     json_pack("{ss ss so}", "from", transition->from, "to", transition->to,
                               "events", events),
                     transition->passage);
    }
    return array;
}

json_t *findings_json(const Findings *findings)
{
    const SmProtocol *protocol = findings->protocol;
    json_t *json = json_pack("{so so so so ss? so}", "triples", triples_json(findings->triples),
                             "rules", rules_json(findings->orders), "transitions",
                             transitions_json(protocol->transitions), "aborts",
                             transitions_json(protocol->aborts), "initial", protocol->initial,
                             "identifiers", identifiers_json(findings->vocabulary));
    json_object_set_new(json, "sentences", sm_json_size(findings->document->sentences->len));
    json_object_set_new(json, "clauses", sm_json_size(findings->clauses.tried));
    json_object_set_new(json, "parsed_clauses", sm_json_size(findings->clauses.parsed));
    return json;
}
