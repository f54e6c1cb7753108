#include "refine/polish.h"
#include "base/parallel.h"
#include "refine/descent.h"
#include "refine/markov.h"
#include "refine/regroup.h"
#include "refine/widening.h"
#include "rules/guard_rules.h"
#include "trace/dependence.h"
#include <math.h>

enum {
    BUDGET = 200000000, /* operations: about a third of a second */
    MOST_WIDENINGS = 3,
    MOST_FITS = 12,
    FITTED_NODES = 24000 /* in all fits together */
};
static const double least_gain = 1; /* nats */

static const char regroup_key[] = SM_POLISH_KEY "Regroup the states by all that follows them";
static const char markov_key[] = SM_POLISH_KEY
    "Draw the states anew from a hidden Markov model, which ends in a shorter description";
static const char merge_key[] =
    SM_POLISH_KEY "Merge all states, because guard rules describe these traces more briefly";

typedef struct {
    const SmAutomaton *automaton;
    const SmPolishing *how;
    SmRoute routes[3 + MOST_FITS];
    size_t count;
    GThread *caller; /* it alone reports progress, and so sets error */
    GError *error;
} Race;

/* A route without a start has one fitted. */
static void run_route(void *data, size_t index)
{
    Race *race = data;
    SmRoute *route = &race->routes[index];
    SmPolishing how = *race->how;
    const bool reports = g_thread_self() == race->caller;
    if (reports && race->error)
        return;
    how.progress = reports ? how.progress : NULL;
    g_autoptr(SmMachine) fitted =
        route->start ? NULL
                     : sm_markov_machine(how.coding, how.seed * G_N_ELEMENTS(race->routes) + index);
    route->start = fitted ? fitted : route->start;
    sm_descend(race->automaton, &how, route, reports ? &race->error : NULL);
    route->start = NULL;
}

/* A fit takes every trace for an independent and sound one. Where hidden data has a say in the
 * outcomes, it would find states in that. Many traces need none. */
static size_t count_fits(const SmPolishing *how)
{
    const SmCoding *coding = how->coding;
    if (sm_doubt_shows_habits(coding->doubt) || coding->noise.in_tree > 0 || !coding->is_decided ||
        g_hash_table_contains(how->skipped, markov_key))
        return 0;
    return MIN(MOST_FITS, FITTED_NODES / (coding->tree->size + 4 * coding->symbols));
}

static const SmAutomaton *end_of(const SmRoute *route, const SmAutomaton *automaton)
{
    const GPtrArray *steps = route->steps;
    return steps->len ? ((SmStep *)steps->pdata[steps->len - 1])->after.automaton : automaton;
}

/* The length once guard rules have saved what they can. */
static double length_with_rules(const Race *race, const SmRoute *route)
{
    g_autoptr(GArray) rules = sm_listed_rules_new();
    bool cut_short;
    sm_mine_guard_rules(race->how->coding, end_of(route, race->automaton), rules, &cut_short, NULL,
                        NULL);
    double length = route->length;
    for (size_t i = 0; i < rules->len; i++) {
        const SmListedRule listed = g_array_index(rules, SmListedRule, i);
        length -= listed.enabled * listed.rule->evidence.strength;
    }
    return length;
}

/* A route that owes nothing to the clusters outgrows them, and the limit on states, only for sure
 * outcomes or a far shorter description. */
static bool is_too_large(const Race *race, const SmRoute *route, const SmRoute *direct)
{
    const size_t most = MAX(race->how->max_states, sm_automaton_size(race->automaton));
    const bool is_sure =
        route->key == regroup_key && sm_coding_has_sure_outcomes(race->how->coding);
    return sm_automaton_size(end_of(route, race->automaton)) > most && !is_sure &&
           route->length > 0.98 * direct->length;
}

/* Of level routes, regrouping wins if it has fewer steps; a fit must win outright. */
static const SmRoute *shortest(const Race *race, const SmRoute *direct)
{
    const SmRoute *best = direct;
    for (const SmRoute *route = race->routes; route < race->routes + race->count; route++) {
        const bool level = fabs(route->length - best->length) < least_gain;
        const bool wins = level ? route->key == regroup_key && route->steps->len < best->steps->len
                                : route->length < best->length;
        best = wins && !is_too_large(race, route, direct) ? route : best;
    }
    return best;
}

/* Clusters of dependent traces partly follow the generator's habits. Then a few rules on a single
 * state can be the shorter description, and one step to that state beats every route. */
static const SmRoute *consider_rules_alone(Race *race, const SmRoute *best)
{
    const SmCoding *coding = race->how->coding;
    if (coding->doubt < 1 || g_hash_table_contains(race->how->skipped, merge_key))
        return best;
    g_autofree uint32_t *cluster = g_new0(uint32_t, coding->tree->size);
    g_autoptr(SmMachine) merged = sm_machine_by_vote(coding, coding->tree, cluster, 1);
    SmRoute *route = &race->routes[race->count];
    *route = (SmRoute){.start = merged, .key = merge_key};
    run_route(race, race->count++);
    return length_with_rules(race, route) < length_with_rules(race, best) - least_gain ? route
                                                                                       : best;
}

static size_t edges_after(const Race *race, const SmRoute *route)
{
    return sm_automaton_edges(end_of(route, race->automaton)).count;
}

/* Regroups again, with more of the traces in view, while that leaves fewer edges. */
static void widen(Race *race, SmRoute *route)
{
    SmPolishing how = *race->how;
    g_autoptr(SmCoding) coding = sm_coding_ref(how.coding);
    for (size_t round = 0; round < MOST_WIDENINGS; round++) {
        g_autoptr(SmCoding) narrow = coding;
        how.coding = coding = sm_coding_widened(narrow, end_of(route, race->automaton));
        g_autoptr(SmMachine) regrouped = coding ? sm_regroup(coding) : NULL;
        if (!regrouped)
            return;
        SmRoute wider = {regrouped, regroup_key, .budget = BUDGET / 4};
        const bool finished = sm_descend(race->automaton, &how, &wider, &race->error);
        g_autoptr(GPtrArray) loser = wider.steps;
        if (!finished || edges_after(race, &wider) >= edges_after(race, route))
            return;
        loser = route->steps;
        route->steps = wider.steps;
    }
}

GPtrArray *sm_polish(const SmAutomaton *automaton, const SmPolishing *how, bool *cut_short,
                     GError **error)
{
    g_autoptr(SmMachine) machine = sm_machine_of(automaton, how->coding, NULL);
    g_autoptr(SmMachine) regrouped =
        g_hash_table_contains(how->skipped, regroup_key) ? NULL : sm_regroup(how->coding);
    Race race = {.automaton = automaton, .how = how, .caller = g_thread_self()};
    if (regrouped)
        race.routes[race.count++] = (SmRoute){regrouped, regroup_key, .budget = BUDGET};
    /* By sure outcomes regrouping mostly wins, so the candidate itself gets less effort. */
    const bool is_outrun = regrouped && sm_coding_has_sure_outcomes(how->coding);
    SmRoute *direct = &race.routes[race.count++];
    *direct = (SmRoute){machine, .budget = is_outrun ? BUDGET / 4 : BUDGET};
    const size_t fits = count_fits(how);
    for (size_t i = 0; i < fits; i++)
        race.routes[race.count++] = (SmRoute){.key = markov_key, .budget = BUDGET / 20};
    sm_parallel_for(how->threads, race.count, run_route, &race);

    const SmRoute *best = race.error ? NULL : consider_rules_alone(&race, shortest(&race, direct));
    if (best && best->key == regroup_key && !how->coding->tree->is_whole &&
        how->coding->noise.in_traces == 0)
        widen(&race, &race.routes[0]);
    GPtrArray *steps = NULL;
    if (!best || race.error) {
        g_propagate_error(error, race.error);
    } else {
        *cut_short = best->cut_short;
        steps = g_ptr_array_ref(best->steps);
    }
    for (size_t i = 0; i < race.count; i++)
        g_clear_pointer(&race.routes[i].steps, g_ptr_array_unref);
    return steps;
}
