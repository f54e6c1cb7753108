#ifndef SM_PROSE_TRANSITIONS_H
#define SM_PROSE_TRANSITIONS_H
#include "prose/terms.h"

enum { SM_MAX_TRANSITIONS = 10000 };

typedef struct {
    char *from, *to;
    char **events; /* NULL-terminated, perhaps none: "X?" received, "timeout", then "Y!" sent */
    const SmPassage *passage; /* the sentence, or the line of a chart */
} SmTransition;

/* Copies its strings. It is freed by the list that it is added to. */
SmTransition *sm_transition_new(const char *from, const char *to, char **events,
                                const SmPassage *passage);
GPtrArray *sm_transition_list_new(void);

/* Each transition that the sentences and charts state, once. from is NULL in one that holds in any
 * state. Sets *initial if the text names the initial state. It stops once past SM_MAX_TRANSITIONS.
 */
GPtrArray *sm_transitions_collect(const SmDocument *document, SmTerms *terms, const char **initial);
#endif
