#include "rules/contexts.h"
#include "candidates/machine.h"
#include <math.h>

static float forbidding(double share)
{
    return (float)-log1p(-MIN(share, 0.999));
}

static void price_context(SmContexts *self, size_t context, const double *weights,
                          double *call_mass)
{
    const SmCoding *coding = self->coding;
    const size_t row = context * coding->symbols;
    double mass = 0;
    memset(call_mass, 0, coding->calls * sizeof *call_mass);
    for (size_t s = 0; s < coding->symbols; s++) {
        mass += self->allowed[row + s] * weights[s];
        call_mass[coding->call[s]] += self->allowed[row + s] * weights[s];
    }
    for (size_t s = 0; s < coding->symbols; s++) {
        if (!self->allowed[row + s] || weights[s] == 0)
            continue;
        self->chance[row + s] = (float)(weights[s] / mass);
        self->any_gain[row + s] = forbidding(weights[s] / mass) * (float)coding->call_trust;
        if (call_mass[coding->call[s]] > weights[s])
            self->sibling_gain[row + s] = forbidding(weights[s] / call_mass[coding->call[s]]);
    }
}

static void price_contexts(SmContexts *self)
{
    const SmCoding *coding = self->coding;
    const size_t cells = self->count * coding->symbols;
    g_autoptr(SmTally) tally = sm_tally_new(coding, self->of_node, self->count);
    g_autofree double *weights = g_new(double, coding->symbols);
    g_autofree double *call_mass = g_new(double, coding->calls);
    sm_tally_length(tally, self->allowed, weights);
    g_free(self->chance);
    self->chance = g_new0(float, 3 * cells);
    self->any_gain = self->chance + cells;
    self->sibling_gain = self->any_gain + cells;
    for (size_t context = 0; context < self->count; context++)
        price_context(self, context, weights, call_mass);
}

/* From a forbidden step on, a trace says nothing sure about the state. */
static void mark_lost(SmContexts *self)
{
    const SmTree *tree = self->coding->tree;
    for (SmNode node = 1; node < tree->size; node++) {
        const SmNode parent = tree->parent[node];
        self->lost[node] =
            self->lost[parent] ||
            !self->allowed[self->of_node[parent] * self->coding->symbols + tree->label[node]];
    }
}

/* That a constructor comes first is no news, and would clutter every rule. */
static void allow_everything(SmContexts *self)
{
    const SmCoding *coding = self->coding;
    self->count = 1 + coding->has_opening;
    self->of_node = g_new0(SmState, coding->tree->size);
    const size_t cells = self->count * coding->symbols;
    self->allowed = memset(g_new(bool, cells), true, cells);
    if (!coding->has_opening)
        return;
    for (SmNode node = 1; node < coding->tree->size; node++)
        self->of_node[node] = 1;
    g_autoptr(SmTally) tally = sm_tally_new(coding, self->of_node, self->count);
    for (SmState context = 0; context < self->count; context++)
        sm_tally_allowed(tally, context, self->allowed + context * coding->symbols);
}

SmContexts *sm_contexts_new(const SmCoding *coding, const SmAutomaton *base)
{
    SmContexts *self = g_new0(SmContexts, 1);
    self->coding = coding;
    self->lost = g_new0(bool, coding->tree->size);
    if (base) {
        g_autoptr(SmMachine) machine = sm_machine_of(base, coding, &self->allowed);
        self->count = machine->states;
        self->of_node = sm_machine_replay(machine, coding->tree);
    } else {
        allow_everything(self);
    }
    mark_lost(self);
    price_contexts(self);
    return self;
}

void sm_contexts_free(SmContexts *contexts)
{
    g_free(contexts->of_node);
    g_free(contexts->lost);
    g_free(contexts->allowed);
    g_free(contexts->chance);
    g_free(contexts);
}

void sm_contexts_restrict(SmContexts *contexts, const SmMonitor *monitor)
{
    const SmTree *tree = contexts->coding->tree;
    const size_t symbols = contexts->coding->symbols;
    g_autofree bool *armed = g_new(bool, tree->size);
    g_autofree SmState *split = g_new(SmState, 2 * contexts->count);
    memset(split, 0xff, 2 * contexts->count * sizeof *split);
    g_autofree bool *before = contexts->allowed;
    contexts->allowed = g_new(bool, 2 * contexts->count * symbols);
    contexts->count = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        armed[node] = node ? sm_monitor_next(monitor, armed[tree->parent[node]], tree->label[node])
                           : monitor->armed_at_start;
        const SmState old = contexts->of_node[node];
        SmState *context = &split[2 * old + armed[node]];
        if (*context == SM_NO_STATE) {
            *context = (SmState)contexts->count++;
            bool *row =
                memcpy(contexts->allowed + *context * symbols, before + old * symbols, symbols);
            for (SmEvent e = 0; e + 1U < symbols; e++)
                row[e] &= !sm_monitor_forbids(monitor, armed[node], e);
            row[symbols - 1] &= !(armed[node] && monitor->bans_end);
        }
        contexts->of_node[node] = *context;
    }
    mark_lost(contexts);
    price_contexts(contexts);
}
