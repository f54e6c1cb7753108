#include "prose/triples.h"
#include "base/parallel.h"
#include "prose/clauses.h"
#include "prose/relations.h"

enum { BATCH = 48 }; /* clauses between two reports of progress */

/* With their identifiers masked, many clauses of a standard are the same: each is parsed once. */
typedef struct {
    const char *text;
    GArray *relations; /* NULL if it has no parse */
} Wording;

typedef struct {
    const SmGrammar *grammar;
    const SmVerbs *verbs;
    Wording **wordings;
} Batch;

static void wording_free(void *data)
{
    Wording *wording = data;
    g_clear_pointer(&wording->relations, g_array_unref);
    g_free(wording);
}

static void triple_free(void *triple)
{
    g_free(((SmTriple *)triple)->verb);
    g_free(triple);
}

static bool has_listed_verb(const SmClause *clause, const SmVerbs *verbs)
{
    g_auto(GStrv) words = g_strsplit_set(clause->text, " ,.", -1);
    for (char **word = words; *word; word++)
        if (sm_verbs_find(verbs, *word))
            return true;
    return false;
}

/* The paper filters by verb after parsing. Doing so first as well spares most of the parses. */
static GPtrArray *wordings_to_parse(const GPtrArray *clauses, const SmTripleOptions *options,
                                    GHashTable *by_text)
{
    GPtrArray *wordings = g_ptr_array_new_with_free_func(wording_free);
    for (size_t i = 0; i < clauses->len; i++) {
        const SmClause *clause = clauses->pdata[i];
        if (g_hash_table_contains(by_text, clause->text) ||
            !(options->all_verbs || has_listed_verb(clause, options->verbs)))
            continue;
        Wording *wording = g_new0(Wording, 1);
        wording->text = clause->words <= SM_MAX_CLAUSE_WORDS ? clause->text : NULL;
        g_ptr_array_add(wordings, wording);
        g_hash_table_insert(by_text, clause->text, wording);
    }
    return wordings;
}

static void parse_one(void *data, size_t index)
{
    const Batch *batch = data;
    Wording *wording = batch->wordings[index];
    g_autoptr(SmParse) parse =
        wording->text ? sm_grammar_parse(batch->grammar, wording->text, batch->verbs) : NULL;
    wording->relations = parse ? sm_relations_find(parse, batch->verbs) : NULL;
}

static bool parse_all(const GPtrArray *wordings, const SmTripleOptions *options,
                      const SmProgress *progress, GError **error)
{
    if (!wordings->len)
        return true;
    g_autoptr(SmGrammar) grammar = sm_grammar_open(error);
    for (size_t done = 0; grammar && done < wordings->len; done += BATCH) {
        if (!sm_progress(progress, "parsing", (double)done / wordings->len, error))
            return false;
        Batch batch = {grammar, options->verbs, (Wording **)wordings->pdata + done};
        sm_parallel_for(options->threads, MIN(BATCH, wordings->len - done), parse_one, &batch);
    }
    return grammar != NULL;
}

static bool repeats(const GPtrArray *triples, const SmTriple *triple)
{
    for (size_t i = triples->len; i-- > 0;) {
        const SmTriple *other = triples->pdata[i];
        if (other->sentence != triple->sentence)
            break;
        if (other->subject == triple->subject && other->object == triple->object &&
            g_str_equal(other->verb, triple->verb))
            return true;
    }
    return false;
}

static void add_triple(GPtrArray *triples, const SmClause *clause, const SmRelation *relation,
                       const SmTripleOptions *options)
{
    const SmVerb *listed = sm_verbs_find(options->verbs, relation->verb);
    if (MAX(relation->subject, relation->object) >= clause->identifiers->len ||
        !(listed || options->all_verbs))
        return;
    const SmTriple triple = {.subject = clause->identifiers->pdata[relation->subject],
                             .object = clause->identifiers->pdata[relation->object],
                             .verb = g_strjoin(" ", listed ? listed->lemma : relation->verb,
                                               relation->preposition, NULL),
                             .property = listed ? listed->property : NULL,
                             .sentence = clause->sentence};
    if (triple.subject && triple.object && triple.subject != triple.object &&
        !repeats(triples, &triple))
        g_ptr_array_add(triples, g_memdup2(&triple, sizeof triple));
    else
        g_free(triple.verb);
}

GPtrArray *sm_triples_extract(const SmDocument *document, const SmTripleOptions *options,
                              SmClauseCounts *counts, const SmProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) clauses = sm_clauses_find(document, options->vocabulary);
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) wordings = wordings_to_parse(clauses, options, by_text);
    if (!parse_all(wordings, options, progress, error))
        return NULL;
    *counts = (SmClauseCounts){.tried = wordings->len};
    for (size_t i = 0; i < wordings->len; i++)
        counts->parsed += ((const Wording *)wordings->pdata[i])->relations != NULL;
    GPtrArray *triples = g_ptr_array_new_with_free_func(triple_free);
    for (size_t i = 0; i < clauses->len; i++) {
        const SmClause *clause = clauses->pdata[i];
        const Wording *wording = g_hash_table_lookup(by_text, clause->text);
        for (size_t k = 0; wording && wording->relations && k < wording->relations->len; k++)
            add_triple(triples, clause, &g_array_index(wording->relations, SmRelation, k), options);
    }
    return triples;
}
