#ifndef SM_LEDGER_H
#define SM_LEDGER_H
#include "rules/contexts.h"
#include "rules/tree_steps.h"

/* What it would save to forbid each symbol in some of the steps, given the contexts. */
typedef struct {
    const SmContexts *contexts; /* borrowed */
    float *cells;               /* the steps' weight, by context and symbol */
    float *totals;              /* by context */
    /* For each symbol, once summed up: its weight, what is expected of that, and the nats. */
    double *seen, *expected, *gain;
} SmLedger;

SmLedger sm_ledger_new(const SmContexts *contexts);
void sm_ledger_clear(SmLedger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmLedger, sm_ledger_clear)

static inline void sm_ledger_add(SmLedger *ledger, const SmTreeStep *step)
{
    const SmState context = ledger->contexts->of_node[step->node];
    ledger->cells[context * ledger->contexts->coding->symbols + step->symbol] += step->weight;
    ledger->totals[context] += step->weight;
}

/* Call it once, after all steps. Returns a count of the operations that it took. */
size_t sm_ledger_sum_up(SmLedger *ledger);

/* Whether the symbol comes at most tolerance times as often as expected. */
static inline bool sm_ledger_lacks(const SmLedger *ledger, size_t symbol, double tolerance)
{
    return ledger->seen[symbol] <= tolerance * ledger->expected[symbol];
}
#endif
