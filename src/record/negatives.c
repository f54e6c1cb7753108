#include "record/negatives.h"

enum { MAX_NEGATIVES = 200, DRAWS = 80, MAX_TRIES = 4000, BLOCKED_COST = 4 };

/* Whether the refusal's event at cause is the last before the end of moves that is not among the
 * refusal's later ones. */
static bool follows_cause(const SmMove *moves, size_t end, const GArray *refusal, size_t cause)
{
    while (end-- > 0) {
        const char *event = sm_move_event(&moves[end]);
        if (event == sm_move_event(sm_run_move(refusal, cause)))
            return true;
        size_t later = cause + 1;
        while (later + 1 < refusal->len && event != sm_move_event(sm_run_move(refusal, later)))
            later++;
        if (later + 1 == refusal->len)
            break;
    }
    return false;
}

static bool works_after(const GPtrArray *runs, const GArray *refusal, size_t cause)
{
    const SmCall *call = sm_run_move(refusal, refusal->len - 1)->operation->call;
    for (size_t r = 0; r < runs->len; r++) {
        const GArray *run = runs->pdata[r];
        for (size_t i = 1; i < run->len; i++)
            if (sm_run_move(run, i)->operation->call == call &&
                follows_cause(sm_run_move(run, 0), i, refusal, cause))
                return true;
    }
    return false;
}

/* Whether one of its events is enough to explain the refusal: after that event, and any mix of the
 * later ones, no run shows the call. Otherwise a count or a value decides, as in "push pop pop",
 * and arguments beyond our pools might well succeed. */
static bool has_cause(const GPtrArray *runs, const GArray *refusal)
{
    for (size_t cause = refusal->len - 1; cause-- > 0;)
        if (!works_after(runs, refusal, cause))
            return true;
    return false;
}

/* The same calls with other arguments: always for the last, and for each earlier one by chance. */
static GArray *vary(SmSubject *subject, const GArray *refusal)
{
    GArray *run = sm_run_prefix(refusal, refusal->len);
    for (size_t i = 0; i < run->len; i++) {
        SmMove *move = sm_run_move(run, i);
        if (i + 1 < run->len && sm_subject_pick(subject, 4) == 0)
            continue;
        const SmMove other = sm_move_draw_call(subject, move->operation->call, run, i);
        if (other.operation && !other.operation->cut_off)
            *move = other;
    }
    return run;
}

static char *text_of(const GArray *run)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < run->len; i++)
        g_string_append(text, sm_run_move(run, i)->expression);
    return g_string_free(text, false);
}

static bool is_confirmed(SmExplorer *explorer, const GArray *refusal, size_t *tries)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const size_t last = refusal->len - 1;
    bool refused = false;
    for (size_t d = 0; d < DRAWS; d++) {
        g_autoptr(GArray) run =
            d ? vary(explorer->subject, refusal) : sm_run_prefix(refusal, last + 1);
        if (!g_hash_table_add(tried, text_of(run)))
            continue;
        sm_run_perform(explorer->subject, run, 0);
        const SmOutcome outcome = sm_run_move(run, last)->outcome;
        *tries += outcome == SM_BLOCKED ? BLOCKED_COST : 1;
        if (!sm_runs_agree(run, refusal, last))
            continue;
        if (sm_succeeded(outcome)) {
            sm_explore_from(explorer, run, SM_OBJECT_EXACT);
            return false;
        }
        refused |= outcome == SM_THREW || outcome == SM_BLOCKED;
    }
    return refused;
}

/* A call that never works says nothing about order, and one that was slow to fail will be again. */
static bool is_worth_confirming(const GArray *refusal)
{
    const SmCall *call = sm_run_move(refusal, refusal->len - 1)->operation->call;
    bool works = false;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        works |= call->seen[i] > 0;
    for (size_t i = 0; i < refusal->len; i++)
        works &= !sm_run_move(refusal, i)->operation->cut_off;
    return works;
}

static int compare_lengths(const void *a, const void *b)
{
    return SM_COMPARE((*(GArray *const *)a)->len, (*(GArray *const *)b)->len);
}

static char *word_of(const GArray *refusal)
{
    GString *word = g_string_new(sm_run_move(refusal, refusal->len - 1)->operation->call->name);
    for (size_t i = 0; i + 1 < refusal->len; i++)
        g_string_append_printf(word, " %s", sm_move_event(sm_run_move(refusal, i)));
    return g_string_free(word, false);
}

GPtrArray *sm_negatives_confirm(SmExplorer *explorer)
{
    g_autoptr(GPtrArray) refusals = explorer->refusals;
    explorer->refusals = sm_run_list_new();
    g_ptr_array_sort(refusals, compare_lengths);
    g_autoptr(GHashTable) settled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *negatives = sm_run_list_new();
    size_t tries = 0;
    for (size_t i = 0; i < refusals->len && negatives->len < MAX_NEGATIVES && tries < MAX_TRIES;
         i++) {
        GArray *refusal = refusals->pdata[i];
        if (!sm_subject_proceeds(explorer->subject, "confirming refusals",
                                 sm_share(tries, MAX_TRIES)))
            break;
        if (is_worth_confirming(refusal) && g_hash_table_add(settled, word_of(refusal)) &&
            has_cause(explorer->runs, refusal) && is_confirmed(explorer, refusal, &tries))
            g_ptr_array_add(negatives, g_array_ref(refusal));
    }
    for (guint i = negatives->len; i-- > 0;) /* the runs that were added may speak against one */
        if (!has_cause(explorer->runs, negatives->pdata[i]))
            g_ptr_array_remove_index(negatives, i);
    return negatives;
}
