#ifndef SM_POLISH_H
#define SM_POLISH_H
#include "base/progress.h"
#include "candidates/coding.h"
#include "refine/step.h"

typedef struct {
    const SmCoding *coding;
    GHashTable *skipped; /* a set of keys to leave out */
    size_t max_states;   /* no state is split once there are so many */
    size_t seed, threads;
    const SmProgress *progress;
} SmPolishing;

/* Changes a deterministic automaton, whose start is 0, while the description gets shorter.
 * Returns the changes as a list of unrated SmStep, or NULL when cancelled. *cut_short is set if
 * the search hit its bound. */
GPtrArray *sm_polish(const SmAutomaton *automaton, const SmPolishing *how, bool *cut_short,
                     GError **error);
#endif
