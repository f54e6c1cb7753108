#include "rules/guard_rules.h"
#include "base/numeric.h"
#include "rules/evidence.h"
#include "rules/guard_search.h"
#include <math.h>

enum { MAX_RULES = 40, MAX_BLOCKED_RULES = 5, MAX_CELLS = 1 << 20, BUDGET = 300000000 };
static const double blocked_tolerance = 0.1;

typedef struct {
    SmContexts *contexts;
    SmGuardSearch *search;
    GArray *rules;
    const SmProgress *progress;
    bool blocked; /* looking for rules that a few traces break */
    size_t room;  /* for further rules */
} Picker;

/* How far a seed's value can be trusted. Picking a rule makes all values stale. */
typedef enum { STALE, GUESSED, CONFIRMED } Standing;

static bool is_exhausted(const Picker *self)
{
    return self->room == 0 || sm_guard_search_work(self->search) > BUDGET ||
           self->contexts->count * self->contexts->coding->symbols > MAX_CELLS;
}

static bool is_admissible(const Picker *self, SmEvidence evidence)
{
    const SmCoding *coding = self->contexts->coding;
    const double traces = (double)sm_traces_count(coding->traces),
                 exceptions = (double)evidence.exceptions;
    if (self->blocked)
        return exceptions > 0 && exceptions <= MAX(MIN(3, traces / 10), traces / 200) &&
               sm_evidence_is_significant(coding, evidence.strength / (1 + sqrt(exceptions)));
    /* The tree may be a sample, so only now is it known whether all traces obey. */
    return exceptions <= coding->noise.in_traces * (double)sm_traces_total_length(coding->traces);
}

static bool pick(Picker *self, SmRule *rule, double value)
{
    const SmCoding *coding = self->contexts->coding;
    rule->evidence = sm_evidence_of(rule, coding);
    rule->evidence.strength = value;
    rule->evidence.significant = true;
    if (!is_admissible(self, rule->evidence))
        return false;
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, coding->tree->events, coding->partial);
    sm_contexts_restrict(self->contexts, monitor);
    sm_listed_rules_add(self->rules, sm_rule_ref(rule), !self->blocked);
    self->room--;
    return true;
}

/* Lazy greedy search: a rule seldom gains from another, so a stale value serves as a bound, and
 * only the seed on top need be looked at again. */
static bool pick_from_seeds(Picker *self, double tolerance, GError **error)
{
    g_autoptr(GArray) seeds = sm_guard_seeds(self->search, tolerance);
    SmGuard *guards = (SmGuard *)(void *)seeds->data;
    g_autofree Standing *standing = g_new0(Standing, seeds->len + 1);
    for (size_t i = 0; i < seeds->len; i++)
        guards[i].value = INFINITY;
    while (seeds->len > 0 && !is_exhausted(self)) {
        if (!sm_progress(self->progress, "mining rules",
                         sm_share(sm_guard_search_work(self->search), BUDGET), error))
            return false;
        size_t top = 0;
        for (size_t i = 1; i < seeds->len; i++)
            top = guards[i].value > guards[top].value ? i : top;
        SmGuard *guard = &guards[top];
        if (guard->value <= 0)
            break;
        if (standing[top] == STALE) {
            sm_guard_grow(self->search, guard, tolerance);
            standing[top] = GUESSED;
            continue;
        }
        const double guessed = guard->value;
        g_autoptr(SmRule) rule = sm_guard_confirm(self->search, guard, tolerance);
        if (standing[top] == GUESSED && guard->value < 0.9 * guessed) {
            standing[top] = CONFIRMED;
            continue;
        }
        if (rule && pick(self, rule, guard->value))
            memset(standing, 0, seeds->len * sizeof *standing);
        else
            guard->value = 0;
    }
    return true;
}

static bool pick_all(Picker *self, double tolerance, GError **error)
{
    /* Picking refits the weights, which can bring new seeds to light. */
    for (size_t before = SIZE_MAX; self->room != before && !is_exhausted(self);) {
        before = self->room;
        if (!pick_from_seeds(self, tolerance, error))
            return false;
    }
    return true;
}

bool sm_mine_guard_rules(const SmCoding *coding, const SmAutomaton *base, GArray *rules,
                         bool *cut_short, const SmProgress *progress, GError **error)
{
    g_autoptr(SmContexts) contexts = sm_contexts_new(coding, base);
    g_autoptr(SmGuardSearch) search = sm_guard_search_new(contexts);
    Picker self = {contexts, search, rules, progress, false, MAX_RULES};
    if (!pick_all(&self, sm_noise_tolerance(coding->noise), error))
        return false;
    *cut_short = is_exhausted(&self);
    self.blocked = true;
    self.room = MAX_BLOCKED_RULES;
    return coding->noise.in_traces > 0 || pick_from_seeds(&self, blocked_tolerance, error);
}
