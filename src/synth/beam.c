#include "synth/beam.h"
#include "base/numeric.h"
#include "synth/fold.h"
#include <math.h>

enum {
    SPARE_STATES = 20,
    CELLS_COPIED_PER_EDGE = 32 /* in the time that merging one takes */
};

typedef struct {
    SmFold *fold;
    double score;
    SmNode subtree; /* the next to settle */
    size_t heirs;   /* chosen decisions that still need the fold */
} Partial;

typedef struct {
    Partial *partial;
    SmState state; /* as sm_fold_settle() takes it */
    double score;
} Decision;

typedef struct {
    SmBeam beam;
    GArray *partials, *decisions;
    SmColouring *best;
    size_t work, copies;
} Search;

static void clear_partial(void *partial)
{
    sm_fold_free(((Partial *)partial)->fold);
}

static GArray *partials_new(void)
{
    GArray *partials = g_array_new(false, false, sizeof(Partial));
    g_array_set_clear_func(partials, clear_partial);
    return partials;
}

static void offer(Search *search, const SmFold *fold)
{
    g_autoptr(SmColouring) colouring = sm_fold_colouring(fold);
    if (colouring->size >= search->beam.below)
        return;
    search->beam.below = colouring->size;
    sm_colouring_free(search->best);
    search->best = g_steal_pointer(&colouring);
}

/* A wrong merge matches a few edges by chance. While many states may be missing, at a guess up to
 * twice the known bound, a new one is therefore likelier than a merge with little evidence. */
static double new_state_score(const Search *search, size_t states)
{
    const double missing = 2 * (double)search->beam.at_least - (double)states;
    return missing > 1 ? log(missing) / 2 : -1;
}

static void list_decisions(Search *search, Partial *partial)
{
    const size_t states = sm_fold_states(partial->fold);
    if (states >= search->beam.below)
        return;
    partial->subtree = sm_fold_next(partial->fold);
    if (partial->subtree == SM_NO_NODE) {
        offer(search, partial->fold);
        return;
    }
    for (SmState state = 0; state < states; state++) {
        size_t evidence;
        if (sm_fold_try(partial->fold, partial->subtree, state, &evidence)) {
            const Decision merge = {partial, state, partial->score + (double)evidence};
            g_array_append_val(search->decisions, merge);
        }
        search->work += 1 + evidence;
    }
    const Decision add = {partial, SM_NO_STATE, partial->score + new_state_score(search, states)};
    if (states + 1 < search->beam.below)
        g_array_append_val(search->decisions, add);
}

static int better_first(const void *left, const void *right)
{
    return SM_COMPARE(((const Decision *)right)->score, ((const Decision *)left)->score);
}

/* Once even the leader has far more states than are known to be needed, the right answer has
 * most likely left the beam, and the rest is not worth its width. */
static size_t width_to_keep(const Search *search)
{
    const size_t states = sm_fold_states(g_array_index(search->partials, Partial, 0).fold);
    return states > 2 * search->beam.at_least + SPARE_STATES ? 1 : search->beam.width;
}

static void take_best_decisions(Search *search)
{
    g_array_sort(search->decisions, better_first);
    const size_t count = MIN(search->decisions->len, width_to_keep(search));
    for (size_t i = 0; i < count; i++)
        g_array_index(search->decisions, Decision, i).partial->heirs++;
    GArray *next = partials_new();
    for (size_t i = 0; i < count; i++) {
        const Decision decision = g_array_index(search->decisions, Decision, i);
        Partial *parent = decision.partial;
        const Partial heir = {.fold = --parent->heirs ? sm_fold_copy(parent->fold)
                                                      : g_steal_pointer(&parent->fold),
                              .score = decision.score};
        search->copies += parent->heirs > 0;
        sm_fold_settle(heir.fold, parent->subtree, decision.state);
        g_array_append_val(next, heir);
    }
    g_array_unref(search->partials);
    search->partials = next;
    g_array_set_size(search->decisions, 0);
}

SmColouring *sm_beam_search(const SmProblem *problem, SmBeam beam, const SmProgress *progress,
                            size_t *work)
{
    Search search = {.beam = beam,
                     .partials = partials_new(),
                     .decisions = g_array_new(false, false, sizeof(Decision))};
    g_array_append_vals(search.partials, &(Partial){.fold = sm_fold_new(problem)}, 1);
    while (search.partials->len && search.beam.below > beam.at_least) {
        if (!sm_progress(progress, "merging states", NAN, NULL)) {
            offer(&search, g_array_index(search.partials, Partial, 0).fold);
            break;
        }
        for (size_t i = 0; i < search.partials->len; i++)
            list_decisions(&search, &g_array_index(search.partials, Partial, i));
        take_best_decisions(&search);
    }
    g_array_unref(search.partials);
    g_array_unref(search.decisions);
    *work += search.work + search.copies * problem->tree->size / CELLS_COPIED_PER_EDGE;
    return search.best;
}
