#ifndef SM_PIPELINE_RULE_LIST_H
#define SM_PIPELINE_RULE_LIST_H
#include "pipeline/dataset.h"
#include "rules/list.h"

/* These need no network, so `specmine rules` calls them without a pipeline.
 * Both return an array of SmListedRule. */

typedef struct {
    bool guards, pairs;
} SmCutShort; /* which searches hit their bound */

/* Adds a static sentence for each. */
void sm_cut_short_notes(SmCutShort cut_short, GPtrArray *notes);

/* The method's rules, on or off as it has them. base is as for sm_mine_guard_rules().
 * Returns NULL only when cancelled. */
GArray *sm_rules_mine(const SmDataset *dataset, const SmMineOptions *options,
                      const SmAutomaton *base, SmCutShort *cut_short, const SmProgress *progress,
                      GError **error);

/* Guard rules that were mined on base leave unsaid what base itself forbids. This inserts those
 * that mining without a base gives, ahead of the pair rules: on if base obeys them, so they add no
 * repair. False only when cancelled. */
bool sm_rules_add_unsaid(GArray *rules, const SmDataset *dataset, const SmAutomaton *base,
                         const SmProgress *progress, GError **error);

/* The mined rules with the request's documented and typed ones, switched as the user decided.
 * Those that the user switched on come last, in that order, so that earlier repairs stand. */
GArray *sm_rules_decide(const GArray *mined, const SmDataset *dataset, const SmRequest *request,
                        GError **error);
#endif
