#ifndef SM_PROSE_TRIPLES_H
#define SM_PROSE_TRIPLES_H
#include "base/json.h"
#include "base/progress.h"
#include "prose/document.h"
#include "prose/verbs.h"

/* What a sentence says of two identifiers. */
typedef struct {
    const char *subject, *object; /* belong to the vocabulary */
    char *verb;                   /* the table's lemma, and perhaps a preposition: "set to" */
    const char *property;         /* belongs to the table; NULL for a verb that is not in it */
    const SmPassage *sentence;
} SmTriple;

typedef struct {
    GHashTable *vocabulary; /* from sm_vocabulary_find() */
    const SmVerbs *verbs;
    bool all_verbs; /* keep those that are not in the table too, as they are written */
    size_t threads; /* 0 for one a core */
} SmTripleOptions;

/* The distinct clauses that had a verb and two identifiers, and how many of them had a parse. */
typedef struct {
    size_t tried, parsed;
} SmClauseCounts;

/* The SmTriples in the order of the text. They must not outlive the document or the options'
 * members. NULL if the parser's dictionary is missing, or if cancelled. See sm_grammar_open(). */
GPtrArray *sm_triples_extract(const SmDocument *document, const SmTripleOptions *options,
                              SmClauseCounts *counts, const SmProgress *progress, GError **error);

/* The identifier dependency graph: an edge for each distinct triple, with its sentences. */
json_t *sm_triples_graph_json(const GPtrArray *triples);
char *sm_triples_graph_dot(const GPtrArray *triples); /* free with g_free() */
#endif
