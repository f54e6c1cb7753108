#ifndef SM_GUARD_SEARCH_H
#define SM_GUARD_SEARCH_H
#include "rules/contexts.h"
#include "rules/recency.h"

/* Grows a guard rule from a seed: one trigger, and one symbol to ban after it. */
typedef struct SmGuardSearch SmGuardSearch;

typedef struct {
    size_t count;
    uint8_t actors[SM_MAX_ACTORS];
} SmActors;

typedef struct {
    uint8_t trigger; /* an actor */
    uint16_t banned;
    SmActors arms, releases;
    double value; /* nats saved, less the cost of stating the rule and of its states */
} SmGuard;

/* Borrows contexts, and follows it as it changes. */
SmGuardSearch *sm_guard_search_new(const SmContexts *contexts);
void sm_guard_search_free(SmGuardSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmGuardSearch, sm_guard_search_free)

/* Below, a banned symbol may still occur while the rule is armed: at most tolerance times as
 * often as it is expected to there. */

/* The seeds worth growing, as an array of SmGuard, with the most promising first. */
GArray *sm_guard_seeds(SmGuardSearch *search, double tolerance);

/* Fills in the arms and releases of a seed, and a value from a sample of the steps. */
void sm_guard_grow(SmGuardSearch *search, SmGuard *guard, double tolerance);

/* Corrects the value by all steps of the tree, and gives the rule if that is positive. */
SmRule *sm_guard_confirm(SmGuardSearch *search, SmGuard *guard, double tolerance);

size_t sm_guard_search_work(const SmGuardSearch *search); /* a count of operations so far */
#endif
