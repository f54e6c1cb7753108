#include "refine/descent.h"
#include "automaton/transform.h"
#include "base/numeric.h"
#include "candidates/rating.h"
#include "refine/moves.h"

static const double least_gain = 1; /* nats */

typedef struct {
    SmDraft *draft;
    const SmPolishing *how;
    GHashTable *failed; /* moves not to try again until all others have been */
    SmAutomaton *shown; /* after the last step */
    GPtrArray *steps;
    size_t budget;
} Descent;

/* A change that leaves the language as it is becomes part of the next step. */
static void add_step(Descent *self, const char *key, const char *summary)
{
    const SmDraft *draft = self->draft;
    g_autoptr(SmAutomaton) after =
        sm_machine_automaton(draft->machine, draft->coding, draft->tally);
    if (!draft->coding->tree->is_whole)
        self->draft->work += sm_traces_total_length(draft->coding->traces) / 4;
    if (sm_automaton_same(after, self->shown))
        return;
    g_ptr_array_add(self->steps, sm_step_new((SmStep){.kind = SM_STEP_POLISH,
                                                      .key = g_strdup(key),
                                                      .summary = g_strconcat(summary, ".", NULL),
                                                      .after = sm_unrated(after)}));
    sm_automaton_unref(self->shown);
    self->shown = g_steal_pointer(&after);
}

static bool try_move(Descent *self, SmMove move)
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
        g_autofree char *words = sm_move_text(draft, move, NULL);
        text = g_strconcat(SM_POLISH_KEY, words, NULL);
    }
    if (!text || g_hash_table_contains(self->how->skipped, text)) {
        g_hash_table_add(self->failed, g_memdup2(&key, sizeof key));
        return false;
    }
    g_autofree char *summary = sm_move_text(draft, move, self->shown);
    sm_move_make(draft, move);
    sm_draft_commit(draft, sm_draft_evaluate(draft));
    add_step(self, text, summary);
    return true;
}

static bool improve(Descent *self, bool merges_only)
{
    g_autoptr(GArray) moves = sm_moves_propose(self->draft, merges_only, self->how->max_states);
    for (size_t i = 0; i < moves->len && self->draft->work < self->budget; i++)
        if (try_move(self, g_array_index(moves, SmMove, i)))
            return true;
    return false;
}

static bool descend(Descent *self, GError **error)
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

bool sm_descend(const SmAutomaton *automaton, const SmPolishing *how, SmRoute *route,
                GError **error)
{
    g_autoptr(GHashTable) failed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(SmDraft) draft = sm_draft_new(route->start, how->coding);
    route->steps = sm_step_list_new();
    Descent self = {draft, how, failed, sm_automaton_ref(automaton), route->steps, route->budget};
    if (route->key)
        add_step(&self, route->key, route->key + strlen(SM_POLISH_KEY));
    const bool finished = descend(&self, error);
    route->length = draft->length;
    route->cut_short = route->budget > 0 && draft->work >= route->budget;
    sm_automaton_unref(self.shown);
    return finished;
}
