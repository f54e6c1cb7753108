#ifndef SM_ALIKE_WORDNET_H
#define SM_ALIKE_WORDNET_H
#include "base/error.h"

/* What WordNet knows of a word as a noun and as a verb. A meaning is a number above 0. */
typedef struct {
    GArray *meanings; /* of unsigned: its commonest senses */
    GArray *broader;  /* of unsigned: what its first senses are kinds of */
} SmSenses;

/* Appends to both arrays. Fails if the database is not installed. */
bool sm_wordnet_look_up(const char *word, const SmSenses *senses, GError **error);
#endif
