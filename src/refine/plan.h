#ifndef SM_PLAN_H
#define SM_PLAN_H
#include "base/progress.h"
#include "refine/step.h"
#include "rules/list.h"

/* All is borrowed. */
typedef struct {
    const GArray *rules; /* of SmListedRule */
    const SmTraces *negatives;
    GHashTable *skipped; /* a set of keys */
    bool as_paper;       /* repair pair rules by Algorithm 2 */
    size_t rounds;       /* the most repairs */
    size_t max_states;   /* past this, or the size at the start, rules stay beside */
    SmPartial partial;
} SmPlanner;

/* Appends unrated steps that repair automaton: one violated rule at a time, then the negative
 * examples. Enabled rules that are still violated go to unrepaired. False only when cancelled. */
bool sm_plan_repairs(const SmPlanner *planner, const SmAutomaton *automaton, GPtrArray *steps,
                     GPtrArray *unrepaired, const SmProgress *progress, GError **error);

/* The rules that the first count steps keep beside the automaton, as a list of SmRule. */
GPtrArray *sm_plan_side_rules(const GPtrArray *steps, size_t count);
#endif
