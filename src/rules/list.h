#ifndef SM_RULE_LIST_H
#define SM_RULE_LIST_H
#include "rules/rule.h"

/* A rule as listed. */
typedef struct {
    SmRule *rule;
    bool enabled;    /* refinement enforces it */
    bool in_reserve; /* off, but refinement may use it to reject a negative example */
} SmListedRule;

GArray *sm_listed_rules_new(void); /* of SmListedRule; it owns the rules */

/* Takes over the reference to rule. */
void sm_listed_rules_add(GArray *rules, SmRule *rule, bool enabled);

/* Whether just a few traces keep a strong mined rule from holding. */
bool sm_rule_is_blocked(const SmRule *rule, bool enabled);
#endif
