#include "rules/ledger.h"

SmLedger sm_ledger_new(const SmContexts *contexts)
{
    const size_t symbols = contexts->coding->symbols;
    float *cells = g_new0(float, (contexts->count * (symbols + 1)));
    double *sums = g_new0(double, 3 * symbols);
    return (SmLedger){contexts, cells,          cells + contexts->count * symbols,
                      sums,     sums + symbols, sums + 2 * symbols};
}

void sm_ledger_clear(SmLedger *ledger)
{
    g_free(ledger->cells);
    g_free(ledger->seen);
}

size_t sm_ledger_sum_up(SmLedger *ledger)
{
    const SmContexts *contexts = ledger->contexts;
    const SmCoding *coding = contexts->coding;
    g_autofree double *by_call = g_new(double, coding->calls);
    size_t work = 0;
    for (size_t context = 0; context < contexts->count; context++) {
        const size_t row = context * coding->symbols;
        const double total = ledger->totals[context];
        if (total == 0)
            continue;
        memset(by_call, 0, coding->calls * sizeof(double));
        for (size_t s = 0; s < coding->symbols; s++)
            by_call[coding->call[s]] += ledger->cells[row + s];
        for (size_t s = 0; s < coding->symbols; s++) {
            ledger->seen[s] += contexts->allowed[row + s] * ledger->cells[row + s];
            ledger->expected[s] += total * contexts->chance[row + s];
            ledger->gain[s] += total * contexts->any_gain[row + s] +
                               by_call[coding->call[s]] * contexts->sibling_gain[row + s];
        }
        work += 2 * coding->symbols;
    }
    return work;
}
