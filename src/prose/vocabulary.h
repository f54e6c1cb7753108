#ifndef SM_PROSE_VOCABULARY_H
#define SM_PROSE_VOCABULARY_H
#include "prose/document.h"

/* The identifiers of a document, and how often its sentences use each, as a table of numbers.h.
 * They are the words that are shaped like names in code, those in the cells of tables, and those
 * of added; less stop words and those of excluded. Both lists are NULL-terminated, or NULL. */
GHashTable *sm_vocabulary_find(const SmDocument *document, const char *const *added,
                               const char *const *excluded);

/* Its identifiers, most used first. The array borrows them. */
GPtrArray *sm_vocabulary_ranked(GHashTable *vocabulary);
#endif
