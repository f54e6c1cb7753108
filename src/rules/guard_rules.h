#ifndef SM_GUARD_RULES_H
#define SM_GUARD_RULES_H
#include "automaton/automaton.h"
#include "base/progress.h"
#include "candidates/coding.h"
#include "rules/list.h"

/* Appends guard rules, each time the one that shortens the description most, given base (a
 * deterministic automaton whose start is 0, or NULL) and the rules before it. These are enabled.
 * After them come, disabled, strong rules that just a few traces break.
 * *cut_short is set if the search hit its bound. Returns false only when cancelled. */
bool sm_mine_guard_rules(const SmCoding *coding, const SmAutomaton *base, GArray *rules,
                         bool *cut_short, const SmProgress *progress, GError **error);
#endif
