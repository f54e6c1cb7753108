#ifndef SM_PROSE_RELATIONS_H
#define SM_PROSE_RELATIONS_H
#include "prose/grammar.h"

/* A verb between two of a clause's placeholders, which are counted from 0. It is in the active
 * voice: "b is verified by a" is a verify b, and "b is stored in a" is a store b. */
typedef struct {
    size_t subject, object;
    char *verb;              /* as it is written */
    const char *preposition; /* static: "to" in "a is set to b"; or NULL */
} SmRelation;

/* The SmRelations that a parse affirms; a negated verb has none. The array owns their verbs. */
GArray *sm_relations_find(const SmParse *parse, const SmVerbs *verbs);
#endif
