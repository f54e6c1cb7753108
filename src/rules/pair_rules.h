#ifndef SM_PAIR_RULES_H
#define SM_PAIR_RULES_H
#include "candidates/coding.h"
#include "rules/list.h"
#include "trace/pairs.h"

/* Appends the AIF, AIP and NIF rules that no trace breaks, strongest first. Among very many event
 * names, NIF rules are listed for the most frequent only; then it returns false. */
bool sm_mine_pair_rules(const SmCoding *coding, const SmPairs *pairs, bool enabled, GArray *rules);
#endif
