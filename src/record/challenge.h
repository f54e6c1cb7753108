#ifndef SM_CHALLENGE_H
#define SM_CHALLENGE_H
#include "pipeline/decisions.h"
#include "record/explore.h"
#include "rules/rule.h"

/* Tests a specification on the live class. What the class does in spite of it is added to the
 * explorer's runs. decisions, which may be NULL, say what events were hidden or renamed before
 * the specification was mined. */

enum { SM_RULE_ATTEMPTS = 200 };

typedef struct {
    size_t attempts;
    char *breach; /* the events that broke the rule, between spaces; NULL if it held */
} SmVerdict;

static inline void sm_verdict_clear(SmVerdict *verdict)
{
    g_clear_pointer(&verdict->breach, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmVerdict, sm_verdict_clear)

/* Arms the rule in many ways, and tries what it forbids. The breach is cut down to the calls that
 * matter. There are no attempts if the class never arms the rule, or has no call that it bans. */
SmVerdict sm_challenge_rule(SmExplorer *explorer, const SmRule *rule, const SmDecision *decisions);

/* "held in 200 attempts", or "broken by ...". Free with g_free(). */
char *sm_verdict_text(const SmVerdict *verdict);
#endif
