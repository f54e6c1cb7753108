#ifndef SM_PROSE_MENTIONS_H
#define SM_PROSE_MENTIONS_H
#include "prose/document.h"
#include "prose/names.h"

/* What is needed to tell which calls some words of API text speak of. */
typedef struct {
    SmPhrases *phrases;
    GHashTable *methods; /* the set of names that are known to be methods */
    GStringChunk *names; /* owns the names that are found */
    const char *member;  /* that the words document, or SM_UNNAMED_CALL */
} SmMentionReader;

typedef struct {
    SmNames calls;  /* SM_ANY_CALL for use of the object at large */
    SmNames spared; /* "any method other than a" */
    bool guessed;   /* from a verb, which may be no method's name */
    bool each;      /* "a and b", rather than "a or b" */
} SmMentions;

/* The calls in one clause: by name ("close()", "calling close"), as the member itself ("this
 * method"), or as a verb ("once closed"). */
SmMentions sm_mentions_in(const SmMentionReader *reader, const char *clause);

/* For a clause that must speak of some call: its bare words, or its verb in the plain form. */
SmMentions sm_mentions_guess(const SmMentionReader *reader, const char *clause);
#endif
