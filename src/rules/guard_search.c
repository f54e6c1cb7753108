#include "rules/guard_search.h"
#include "base/numeric.h"
#include "rules/ledger.h"
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

enum { MAX_RELEASES = 24, WIDEST = 256 };

struct SmGuardSearch {
    const SmContexts *contexts;
    const SmCoding *coding;
    SmRecency *recency;
    SmTreeSteps steps;
    SmStake *breaches, *gains;
    double naming; /* nats to name one symbol */
    size_t work;
};

SmGuardSearch *sm_guard_search_new(const SmContexts *contexts)
{
    const SmCoding *coding = contexts->coding;
    SmGuardSearch *self = g_new(SmGuardSearch, 1);
    *self = (SmGuardSearch){.contexts = contexts,
                            .coding = coding,
                            .recency = sm_recency_new(coding),
                            .naming = log((double)coding->symbols) * coding->rule_bar};
    self->steps = sm_tree_steps_new(coding);
    self->breaches = g_new(SmStake, self->steps.all->len + 1);
    self->gains = g_new(SmStake, self->steps.sample->len + 1);
    return self;
}

void sm_guard_search_free(SmGuardSearch *search)
{
    sm_recency_free(search->recency);
    sm_tree_steps_clear(&search->steps);
    g_free(search->breaches);
    g_free(search->gains);
    g_free(search);
}

size_t sm_guard_search_work(const SmGuardSearch *search)
{
    return search->work;
}

static bool may_trigger(const SmGuardSearch *self, size_t actor)
{
    return actor > 0 || !(self->coding->partial & SM_PARTIAL_START);
}

static bool may_release(const SmGuardSearch *self, size_t actor)
{
    return actor > 0 && !self->coding->observes[self->recency->symbol[actor]];
}

static int by_value(const void *a, const void *b)
{
    return SM_COMPARE(((const SmGuard *)b)->value, ((const SmGuard *)a)->value);
}

/* For each actor, the steps that come right after it, as a linked list by index + 1. */
static uint32_t *link_by_latest(const SmGuardSearch *self, uint32_t *head)
{
    uint32_t *next = g_new(uint32_t, self->steps.all->len + 1);
    for (uint32_t i = 0; i < self->steps.all->len; i++) {
        const SmNode node = g_array_index(self->steps.all, SmTreeStep, i).node;
        if (!self->contexts->lost[node]) {
            next[i + 1] = head[self->recency->latest[node]];
            head[self->recency->latest[node]] = i + 1;
        }
    }
    return next;
}

GArray *sm_guard_seeds(SmGuardSearch *search, double tolerance)
{
    enum { MAX_SEEDS = 2000 };
    GArray *seeds = g_array_new(false, false, sizeof(SmGuard));
    uint32_t head[SM_MAX_ACTORS] = {0};
    g_autofree uint32_t *next = link_by_latest(search, head);
    double least = search->naming / 2;
    for (size_t actor = 0; actor < search->recency->actors; actor++) {
        g_auto(SmLedger) ledger = sm_ledger_new(search->contexts);
        for (uint32_t i = head[actor]; i && may_trigger(search, actor); i = next[i])
            sm_ledger_add(&ledger, &g_array_index(search->steps.all, SmTreeStep, i - 1));
        search->work += sm_ledger_sum_up(&ledger);
        for (size_t s = 0; s < search->coding->symbols; s++)
            if (ledger.gain[s] > least && sm_ledger_lacks(&ledger, s, tolerance))
                g_array_append_vals(
                    seeds, &(SmGuard){(uint8_t)actor, (uint16_t)s, .value = ledger.gain[s]}, 1);
        g_array_sort(seeds, by_value);
        if (seeds->len > MAX_SEEDS) {
            least = g_array_index(seeds, SmGuard, MAX_SEEDS).value;
            g_array_set_size(seeds, MAX_SEEDS);
        }
    }
    search->work += 4 * search->steps.all->len;
    return seeds;
}

static inline uint8_t latest_of(const uint8_t *ranks, const SmActors *set)
{
    uint8_t latest = SM_NEVER;
    for (size_t i = 0; i < set->count; i++)
        latest = MIN(latest, ranks[set->actors[i]]);
    return latest;
}

/* Stakes of two kinds: where the banned symbol occurs, and what banning it gains. */
typedef struct {
    size_t breaches, gains;
    double breached, gained, expected;
} Stakes;

typedef enum { WHERE_ARMED, WHERE_UNARMED } Side;

/* Where the guard is armed, a stake counts for the actors that would release it; elsewhere, for
 * those that would arm it. Returns false for a node on the other side. */
static inline bool stake_at(const SmGuardSearch *self, const SmGuard *guard, Side side,
                            SmStake *stake)
{
    const uint8_t *ranks = sm_recency_at(self->recency, stake->node);
    const uint8_t armed = latest_of(ranks, &guard->arms),
                  released = latest_of(ranks, &guard->releases);
    stake->bound = MIN(armed, released);
    return (armed < released) == (side == WHERE_ARMED) && !self->contexts->lost[stake->node];
}

static Stakes place_stakes(SmGuardSearch *self, const SmGuard *guard, Side side)
{
    const SmContexts *contexts = self->contexts;
    const size_t symbols = self->coding->symbols, banned = guard->banned;
    Stakes stakes = {0};
    for (uint32_t i = self->steps.first[banned]; i < self->steps.first[banned + 1]; i++) {
        const SmTreeStep *step = &g_array_index(self->steps.all, SmTreeStep, i);
        SmStake stake = {.node = step->node, .weight = step->weight};
        if (stake_at(self, guard, side, &stake) &&
            contexts->allowed[contexts->of_node[step->node] * symbols + banned]) {
            self->breaches[stakes.breaches++] = stake;
            stakes.breached += stake.weight;
        }
    }
    for (size_t i = 0; i < self->steps.sample->len; i++) {
        const SmTreeStep *step = &g_array_index(self->steps.sample, SmTreeStep, i);
        const size_t cell = contexts->of_node[step->node] * symbols + banned;
        const bool sibling = step->symbol != banned &&
                             self->coding->call[step->symbol] == self->coding->call[banned];
        SmStake stake = {
            step->node,
            step->weight * (contexts->any_gain[cell] + sibling * contexts->sibling_gain[cell]), 0};
        if (stake.weight > 0 && stake_at(self, guard, side, &stake)) {
            self->gains[stakes.gains++] = stake;
            stakes.gained += stake.weight;
            stakes.expected += step->weight * contexts->chance[cell];
        }
    }
    self->work +=
        (self->steps.first[banned + 1] - self->steps.first[banned] + self->steps.sample->len) *
        (4 + self->recency->width / 16);
    return stakes;
}

/* Adds the release that covers most breaches for the least gain, until none is left. */
static bool choose_releases(SmGuardSearch *self, SmGuard *guard, double tolerance)
{
    for (;;) {
        const Stakes stakes = place_stakes(self, guard, WHERE_ARMED);
        if (stakes.gained < self->naming)
            return false;
        if (stakes.breached <= tolerance * stakes.expected)
            return true;
        float covered[WIDEST], lost[WIDEST];
        sm_recency_sum(self->recency, self->breaches, stakes.breaches, covered);
        sm_recency_sum(self->recency, self->gains, stakes.gains, lost);
        size_t best = 0;
        double best_ratio = 0;
        for (size_t actor = 1; actor < self->recency->actors; actor++) {
            const double ratio = covered[actor] / (lost[actor] + 1e-3);
            if (may_release(self, actor) && ratio > best_ratio) {
                best = actor;
                best_ratio = ratio;
            }
        }
        if (!best || guard->releases.count >= MAX_RELEASES)
            return false;
        guard->releases.actors[guard->releases.count++] = (uint8_t)best;
    }
}

static void drop_needless_releases(SmGuardSearch *self, SmGuard *guard, double tolerance)
{
    /* The last one chosen was needed. */
    for (size_t i = MAX(guard->releases.count, 1) - 1; i-- > 0;) {
        SmGuard without = *guard;
        without.releases.actors[i] = without.releases.actors[--without.releases.count];
        const Stakes stakes = place_stakes(self, &without, WHERE_ARMED);
        if (stakes.breached <= tolerance * stakes.expected)
            *guard = without;
    }
}

static void add_triggers(SmGuardSearch *self, SmGuard *guard, double tolerance)
{
    for (;;) {
        const Stakes stakes = place_stakes(self, guard, WHERE_UNARMED);
        float breached[WIDEST], gained[WIDEST];
        sm_recency_sum(self->recency, self->breaches, stakes.breaches, breached);
        sm_recency_sum(self->recency, self->gains, stakes.gains, gained);
        const double allowance =
            stakes.gained > 0 ? tolerance * stakes.expected / stakes.gained : 0;
        size_t best = SIZE_MAX;
        for (size_t actor = 0; actor < self->recency->actors; actor++)
            if (may_trigger(self, actor) && breached[actor] <= allowance * gained[actor] &&
                gained[actor] > (best == SIZE_MAX ? self->naming : gained[best]))
                best = actor;
        if (best == SIZE_MAX)
            return;
        guard->arms.actors[guard->arms.count++] = (uint8_t)best;
    }
}

/* The guard's value over some steps. If bans is given, it receives the symbols worth banning. */
static double appraise(SmGuardSearch *self, const SmGuard *guard, const GArray *steps,
                       double tolerance, GArray *bans)
{
    const SmContexts *contexts = self->contexts;
    g_auto(SmLedger) ledger = sm_ledger_new(self->contexts);
    g_autofree bool *unarmed = g_new0(bool, contexts->count);
    for (size_t i = 0; i < steps->len; i++) {
        const SmTreeStep *step = &g_array_index(steps, SmTreeStep, i);
        if (stake_at(self, guard, WHERE_ARMED, &(SmStake){.node = step->node}))
            sm_ledger_add(&ledger, step);
        else if (!contexts->lost[step->node])
            unarmed[contexts->of_node[step->node]] = true;
    }
    self->work += sm_ledger_sum_up(&ledger);
    self->work += 6 * steps->len + contexts->count * self->coding->symbols / 8;

    const unsigned symbols = (unsigned)self->coding->symbols;
    double value = -(2 + gsl_sf_lnchoose(symbols, (unsigned)guard->arms.count) +
                     gsl_sf_lnchoose(symbols, (unsigned)guard->releases.count)) *
                   self->coding->rule_bar;
    for (uint16_t s = 0; s < symbols; s++) {
        const double gain = ledger.gain[s] - self->naming -
                            ledger.seen[s] * self->naming * self->coding->call_trust;
        if (gain > 0 && sm_ledger_lacks(&ledger, s, tolerance)) {
            value += gain;
            if (bans)
                g_array_append_val(bans, s);
        }
    }
    size_t added = 0;
    for (size_t context = 0; context < contexts->count; context++)
        added += unarmed[context] && ledger.totals[context] > 0;
    /* Stating the rule pays for the choice among all rules; the rest is for odds of one in 20. */
    return value - (double)added * self->naming - log(20);
}

void sm_guard_grow(SmGuardSearch *search, SmGuard *guard, double tolerance)
{
    guard->arms = (SmActors){1, {guard->trigger}};
    guard->releases.count = 0;
    guard->value = 0;
    if (!choose_releases(search, guard, tolerance))
        return;
    drop_needless_releases(search, guard, tolerance);
    add_triggers(search, guard, tolerance);
    guard->value = appraise(search, guard, search->steps.sample, tolerance, NULL);
}

/* The names of some symbols, NULL-terminated. *has_mark is set for the start or the end. */
static const char **names_of(const SmGuardSearch *self, const uint16_t *symbols, size_t count,
                             bool *has_mark)
{
    const char **names = g_new0(const char *, count + 1);
    for (size_t i = 0, named = 0; i < count; i++) {
        if (symbols[i] + 1U == self->coding->symbols)
            *has_mark = true;
        else
            names[named++] = sm_events_name(self->coding->tree->events, symbols[i]);
    }
    return names;
}

static const char **actor_names(const SmGuardSearch *self, const SmActors *set, bool *has_start)
{
    uint16_t symbols[SM_MAX_ACTORS];
    for (size_t i = 0; i < set->count; i++)
        symbols[i] = self->recency->symbol[set->actors[i]];
    return names_of(self, symbols, set->count, has_start);
}

static bool answers_otherwise(const SmGuardSearch *self, size_t actor, const GArray *banned)
{
    const uint16_t symbol = self->recency->symbol[actor];
    bool has_rival = false;
    for (size_t i = 0; i < banned->len; i++) {
        const uint16_t other = g_array_index(banned, uint16_t, i);
        if (other == symbol)
            return false;
        has_rival |= self->coding->call[other] == self->coding->call[symbol];
    }
    return has_rival && self->coding->observes[symbol];
}

/* An observer would answer the same again. So where a rule bans one of its answers, the other
 * arms the rule, unless a trace says otherwise; it takes no evidence of its own. */
static void add_answers(SmGuardSearch *self, SmGuard *guard, const GArray *banned, double tolerance)
{
    for (size_t actor = 1; actor < self->recency->actors; actor++) {
        if (!answers_otherwise(self, actor, banned) ||
            memchr(guard->arms.actors, (int)actor, guard->arms.count))
            continue;
        SmGuard wider = *guard;
        wider.arms.actors[wider.arms.count++] = (uint8_t)actor;
        g_autoptr(GArray) still = g_array_sized_new(false, false, sizeof(uint16_t), 1);
        appraise(self, &wider, self->steps.all, tolerance, still);
        if (still->len == banned->len &&
            !memcmp(still->data, banned->data, still->len * sizeof(uint16_t)))
            *guard = wider;
    }
}

SmRule *sm_guard_confirm(SmGuardSearch *search, SmGuard *guard, double tolerance)
{
    g_autoptr(GArray) banned = g_array_sized_new(false, false, sizeof(uint16_t), 1);
    guard->value = appraise(search, guard, search->steps.all, tolerance, banned);
    if (guard->value <= 0)
        return NULL;
    add_answers(search, guard, banned, tolerance);
    bool at_start = false, at_end = false;
    g_autofree const char **arms = actor_names(search, &guard->arms, &at_start);
    g_autofree const char **releases = actor_names(search, &guard->releases, &at_start);
    g_autofree const char **bans =
        names_of(search, &g_array_index(banned, uint16_t, 0), banned->len, &at_end);
    return sm_rule_new_guard(at_start, arms, bans, at_end, releases);
}
