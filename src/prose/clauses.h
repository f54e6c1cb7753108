#ifndef SM_PROSE_CLAUSES_H
#define SM_PROSE_CLAUSES_H
#include "prose/document.h"

/* Stands for each identifier before the parser: a noun that may go with or without an article, and
 * is never a verb or an adjective. */
#define SM_PLACEHOLDER "protein"

/* A part of a sentence, in words that the parser knows. */
typedef struct {
    char *text; /* ASCII */
    size_t words;
    GPtrArray *identifiers; /* borrowed from the vocabulary: one for each placeholder, or NULL */
    const SmPassage *sentence;
} SmClause;

/* The SmClauses that name at least two identifiers. A step in a list under "the X shall:" gets X
 * for its subject. They must not outlive the document or the vocabulary. */
GPtrArray *sm_clauses_find(const SmDocument *document, GHashTable *vocabulary);
#endif
