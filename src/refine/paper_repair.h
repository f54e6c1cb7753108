#ifndef SM_PAPER_REPAIR_H
#define SM_PAPER_REPAIR_H
#include "automaton/automaton.h"
#include "rules/rule.h"

/* One round of the paper's Algorithm 2, for a rule in one of the pair forms whose events the
 * automaton knows. Every offending edge is repaired. A state that mixes right and wrong edges is
 * split; one with only wrong edges has b inserted, so the language can grow. */
SmAutomaton *sm_paper_repair(const SmRule *rule, const SmAutomaton *automaton);
#endif
