#ifndef SM_ALIKE_LEXICON_H
#define SM_ALIKE_LEXICON_H
#include "base/error.h"

/* The identifiers of some systems, and how close they are in meaning. */
typedef struct SmLexicon SmLexicon;
typedef struct SmName SmName;

SmLexicon *sm_lexicon_new(void);
void sm_lexicon_free(SmLexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmLexicon, sm_lexicon_free)

/* Adds an identifier. Equal ones give the same name, which lasts as long as the lexicon. */
const SmName *sm_lexicon_add(SmLexicon *lexicon, const char *identifier);
/* Relates the words to each other. Call it once, after the last sm_lexicon_add(). */
bool sm_lexicon_link(SmLexicon *lexicon, GError **error);

/* The stems of its words: "parseHTTPHeaders2" has "pars", "http" and "header". */
size_t sm_name_length(const SmName *name);
const char *sm_name_stem(const SmName *name, size_t index);

/* From 0 to 1: each word's best match in the other name, weighted by its rarity, and the mean of
 * both directions (Mihalcea, Corley and Strapparava, 2006). Needs a linked lexicon. */
double sm_name_similarity(const SmName *a, const SmName *b);
#endif
