#ifndef SM_PROSE_VERBS_H
#define SM_PROSE_VERBS_H
#include "base/error.h"

typedef struct {
    const char *lemma;
    const char *property; /* that the verb signals, such as "integrity" */
} SmVerb;

/* The table of verbs. Each line reads "PROPERTY VERB [FORM...]", and # starts a comment. Regular
 * forms need not be listed. */
typedef struct SmVerbs SmVerbs;

SmVerbs *sm_verbs_parse(const char *text, const char *file, GError **error);
void sm_verbs_free(SmVerbs *verbs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmVerbs, sm_verbs_free)

/* The verb of which the word is a form, in any case; or NULL. */
const SmVerb *sm_verbs_find(const SmVerbs *verbs, const char *word);
#endif
