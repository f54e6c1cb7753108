#ifndef SM_PROSE_CUES_H
#define SM_PROSE_CUES_H
#include "prose/terms.h"

#define SM_TIMEOUT "timeout" /* stands among the triggers for any timer that runs out */

/* What one clause says of a state machine, by the words around each state and message in it. */
typedef struct {
    SmNames sources, targets;
    SmNames triggers; /* any one of them */
    SmNames sent;     /* all of them */
    SmNames initial;
    bool any_source; /* "in any state" */
    bool stays;      /* the target is the source */
} SmCues;

/* marked comes from sm_terms_mark(). */
SmCues sm_cues_find(SmPhrases *phrases, const SmTerms *terms, const char *marked);
#endif
