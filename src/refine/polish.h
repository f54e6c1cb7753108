#ifndef SM_POLISH_H
#define SM_POLISH_H
#include "base/progress.h"
#include "candidates/coding.h"
#include "refine/step.h"

/* Changes a deterministic automaton, whose start is 0, while the description gets shorter.
 * Returns the changes as a list of unrated SmStep, or NULL when cancelled. skipped is a set of
 * keys to leave out. *cut_short is set if the search hit its bound. */
GPtrArray *sm_polish(const SmAutomaton *automaton, const SmCoding *coding, GHashTable *skipped,
                     bool *cut_short, const SmProgress *progress, GError **error);
#endif
