#include "refine/polish.h"
#include "automaton/transform.h"
#include "base/numeric.h"
#include "candidates/rating.h"
#include "refine/moves.h"
#include "refine/regroup.h"
#include "rules/guard_rules.h"
#include <math.h>

enum { BUDGET = 200000000 };        /* operations: about a third of a second */
static const double least_gain = 1; /* nats */

typedef struct {
    SmDraft *draft;
    const SmPolishing *how;
    GHashTable *failed; /* moves not to try again until all others have been */
    SmAutomaton *shown; /* after the last step */
    GPtrArray *steps;
    size_t budget;
} Polisher;

/* Takes over key. A change that leaves the language as it is becomes part of the next step. */
static void add_step(Polisher *self, char *key)
{
    const SmDraft *draft = self->draft;
    g_autoptr(SmAutomaton) after =
        sm_machine_automaton(draft->machine, draft->coding, draft->tally);
    if (!draft->coding->tree->is_whole)
        self->draft->work += sm_traces_total_length(draft->coding->traces) / 4;
    if (sm_automaton_same(after, self->shown)) {
        g_free(key);
        return;
    }
    g_ptr_array_add(self->steps, sm_step_new((SmStep){
                                     .kind = SM_STEP_POLISH,
                                     .key = key,
                                     .summary = g_strconcat(key + strlen(SM_POLISH_KEY), ".", NULL),
                                     .after = sm_unrated(after)}));
    sm_automaton_unref(self->shown);
    self->shown = g_steal_pointer(&after);
}

static bool try_move(Polisher *self, SmMove move)
{
    SmDraft *draft = self->draft;
    const uint64_t key = sm_pair_key(move.subject, move.target << 3 | move.kind);
    if (g_hash_table_contains(self->failed, &key))
        return false;
    g_autofree char *text = NULL;
    sm_move_make(draft, move);
    const double length = sm_draft_evaluate(draft);
    sm_draft_revert(draft);
    if (length < draft->length - least_gain) {
        g_autofree char *words = sm_move_text(draft, move);
        text = g_strconcat(SM_POLISH_KEY, words, NULL);
    }
    if (!text || g_hash_table_contains(self->how->skipped, text)) {
        g_hash_table_add(self->failed, g_memdup2(&key, sizeof key));
        return false;
    }
    sm_move_make(draft, move);
    sm_draft_commit(draft, sm_draft_evaluate(draft));
    add_step(self, g_steal_pointer(&text));
    return true;
}

static bool improve(Polisher *self, bool merges_only)
{
    g_autoptr(GArray) moves = sm_moves_propose(self->draft, merges_only, self->how->max_states);
    for (size_t i = 0; i < moves->len && self->draft->work < self->budget; i++)
        if (try_move(self, g_array_index(moves, SmMove, i)))
            return true;
    return false;
}

static bool descend(Polisher *self, GError **error)
{
    /* Merges are the cheapest to find, and make all else cheaper. */
    bool merges_only = true, changed = false;
    while (self->draft->work < self->budget) {
        if (!sm_progress(self->how->progress, "polishing",
                         sm_share(self->draft->work, self->budget), error))
            return false;
        if (improve(self, merges_only)) {
            changed = !merges_only;
        } else if (merges_only || changed) {
            g_hash_table_remove_all(self->failed);
            merges_only = changed = false;
        } else {
            break;
        }
    }
    return true;
}

/* One way to polish, from a machine of its own. */
typedef struct {
    GPtrArray *steps;
    double length;
    bool cut_short;
    size_t budget;
} Route;

/* If key is given, going from automaton to machine is itself the first step. */
static bool follow(const SmAutomaton *automaton, const SmMachine *machine, const char *key,
                   const SmPolishing *how, Route *route, GError **error)
{
    g_autoptr(GHashTable) failed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(SmDraft) draft = sm_draft_new(machine, how->coding);
    Polisher self = {draft, how, failed, sm_automaton_ref(automaton), route->steps, route->budget};
    if (key)
        add_step(&self, g_strdup(key));
    const bool finished = descend(&self, error);
    route->length = draft->length;
    route->cut_short = draft->work >= self.budget;
    sm_automaton_unref(self.shown);
    return finished;
}

/* The length once guard rules have saved what they can. */
static double length_with_rules(const SmAutomaton *automaton, double length, const SmCoding *coding)
{
    g_autoptr(GArray) rules = sm_listed_rules_new();
    bool cut_short;
    sm_mine_guard_rules(coding, automaton, rules, &cut_short, NULL, NULL);
    for (size_t i = 0; i < rules->len; i++) {
        const SmListedRule listed = g_array_index(rules, SmListedRule, i);
        length -= listed.enabled * listed.rule->evidence.strength;
    }
    return length;
}

/* Clusters of dependent traces partly follow the generator's habits. Then a few rules on a single
 * state can be the shorter description, and one step to that state replaces the route. */
static void consider_rules_alone(const SmAutomaton *automaton, const SmPolishing *how, Route *route)
{
    static const char key[] =
        SM_POLISH_KEY "Merge all states, because guard rules describe these traces more briefly";
    const SmCoding *coding = how->coding;
    if (coding->doubt < 1 || g_hash_table_contains(how->skipped, key))
        return;
    g_autofree uint32_t *cluster = g_new0(uint32_t, coding->tree->size);
    g_autoptr(SmMachine) machine = sm_machine_by_vote(coding, coding->tree, cluster, 1);
    g_autoptr(SmDraft) draft = sm_draft_new(machine, coding);
    g_autoptr(SmAutomaton) merged = sm_machine_automaton(machine, coding, NULL);
    const GPtrArray *steps = route->steps;
    const SmAutomaton *polished =
        steps->len ? ((SmStep *)steps->pdata[steps->len - 1])->after.automaton : automaton;
    if (length_with_rules(merged, draft->length, coding) >=
        length_with_rules(polished, route->length, coding) - least_gain)
        return;
    g_ptr_array_set_size(route->steps, 0);
    Polisher self = {.draft = draft, .shown = sm_automaton_ref(automaton), .steps = route->steps};
    add_step(&self, g_strdup(key));
    sm_automaton_unref(self.shown);
}

GPtrArray *sm_polish(const SmAutomaton *automaton, const SmPolishing *how, bool *cut_short,
                     GError **error)
{
    static const char key[] =
        SM_POLISH_KEY "Regroup the states by the outcomes of all that follows them";
    g_autoptr(SmMachine) machine = sm_machine_of(automaton, how->coding, NULL);
    g_autoptr(SmMachine) regrouped =
        g_hash_table_contains(how->skipped, key) ? NULL : sm_regroup(how->coding);
    g_autoptr(GPtrArray) direct_steps = sm_step_list_new(), other_steps = sm_step_list_new();
    /* Where regrouping works it mostly wins, so the other route gets less effort. */
    Route direct = {.steps = direct_steps, .budget = regrouped ? BUDGET / 4 : BUDGET};
    Route other = {.steps = other_steps, .length = INFINITY, .budget = BUDGET};
    if (!follow(automaton, machine, NULL, how, &direct, error) ||
        (regrouped && !follow(automaton, regrouped, key, how, &other, error)))
        return NULL;
    const bool level = fabs(other.length - direct.length) < least_gain;
    Route best = (level ? other.steps->len < direct.steps->len : other.length < direct.length)
                     ? other
                     : direct;
    consider_rules_alone(automaton, how, &best);
    *cut_short = best.cut_short;
    return g_ptr_array_ref(best.steps);
}
