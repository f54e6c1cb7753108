#ifndef SM_PROSE_TIMING_H
#define SM_PROSE_TIMING_H
#include "prose/phrase.h"

typedef enum {
    SM_BEFORE,
    SM_AFTER,
    SM_UNTIL,
    SM_UNLESS,
    SM_IF,
    SM_FOLLOWED,
    SM_PRECEDED
} SmTimeWord;

/* A sentence cut at its words of time. */
typedef struct {
    SmTimeWord relation;
    bool fronted; /* the dependent clause stands first: "After a, b ..." */
    char *main, *dependent;
    char *limit; /* what follows a second "until", or NULL */
} SmTiming;

/* Fills in clauses, which must be zero. Returns false if no word of time joins two of them. */
bool sm_timing_cut(SmPhrases *phrases, const char *text, SmTiming *clauses);
void sm_timing_clear(SmTiming *clauses);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmTiming, sm_timing_clear)
#endif
