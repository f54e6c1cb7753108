#include "synth/sizing.h"
#include "base/text.h"
#include "synth/beam.h"
#include <math.h>

enum {
    FIRST_EFFORT = 128,
    WIDENING = 3,
    MAX_BEAM_NODES = 1 << 24 /* in all the folds of a beam: some 300 MB */
};

typedef struct SmSizingPlan {
    const SmProblem *problem;
    const SmConflicts *conflicts;
    size_t wanted;
    SmSolver *solver; /* of the size in question, once it has been tried */
    size_t effort, width;
    size_t merging_work;
} Plan;

static void note(SmSizing *search, SmFinding finding)
{
    g_array_append_val(search->findings, finding);
}

SmSizing *sm_sizing_new(const SmProblem *problem, const SmConflicts *conflicts, size_t wanted)
{
    SmSizing *search = g_new0(SmSizing, 1);
    search->findings = g_array_new(false, false, sizeof(SmFinding));
    search->plan = g_new(Plan, 1);
    *search->plan = (Plan){problem, conflicts, wanted, NULL, FIRST_EFFORT, 1, 0};
    sm_conflicts_clique(conflicts, &search->at_least);
    if (search->at_least > 1)
        note(search, (SmFinding){search->at_least - 1, false, SM_BY_CLIQUE});
    return search;
}

void sm_sizing_free(SmSizing *search)
{
    if (!search)
        return;
    sm_solver_free(search->plan->solver);
    g_free(search->plan);
    sm_colouring_free(search->best);
    g_array_unref(search->findings);
    g_free(search);
}

static size_t size_in_question(const SmSizing *search)
{
    return search->plan->wanted ? search->plan->wanted : search->at_least;
}

bool sm_sizing_is_settled(const SmSizing *search)
{
    const size_t size = size_in_question(search);
    return search->best && (search->best->size <= size || search->at_least > size);
}

static void improve(SmSizing *search, SmColouring *answer, SmMeans means)
{
    sm_colouring_free(search->best);
    search->best = answer;
    note(search, (SmFinding){answer->size, true, means});
}

static void merge(SmSizing *search, const SmProgress *progress)
{
    Plan *plan = search->plan;
    const SmBeam beam = {plan->width, search->at_least,
                         search->best ? search->best->size : SIZE_MAX};
    size_t work = 0;
    SmColouring *answer = sm_beam_search(plan->problem, beam, progress, &work);
    plan->merging_work += work;
    search->work += work;
    if (answer)
        improve(search, answer, SM_BY_MERGING);
    plan->width *= WIDENING;
}

static void solve(SmSizing *search, const SmProgress *progress)
{
    Plan *plan = search->plan;
    const size_t size = size_in_question(search);
    if (!plan->solver)
        plan->solver = sm_solver_new(plan->problem, plan->conflicts, size);
    SmColouring *answer = NULL;
    const size_t before = sm_solver_work(plan->solver);
    const SmVerdict verdict = sm_solver_run(plan->solver, plan->effort, progress, &answer);
    search->work += sm_solver_work(plan->solver) - before;
    if (verdict == SM_UNDECIDED) {
        plan->effort = MIN(2 * plan->effort, (size_t)INT_MAX);
        return;
    }
    g_clear_pointer(&plan->solver, sm_solver_free);
    search->too_large = verdict == SM_TOO_LARGE;
    if (verdict == SM_FOUND)
        improve(search, answer, SM_BY_SOLVER);
    if (verdict == SM_IMPOSSIBLE) {
        search->at_least = size + 1;
        note(search, (SmFinding){size, false, SM_BY_SOLVER});
    }
}

static bool has_work(const SmSizing *search)
{
    return !sm_sizing_is_settled(search) && !search->too_large;
}

/* The next beam may cost about as much as the solver has had. */
static bool merges_next(const SmSizing *search)
{
    const Plan *plan = search->plan;
    return !search->best ||
           (plan->width <= MAX_BEAM_NODES / plan->problem->tree->size &&
            (WIDENING - 1) * plan->merging_work <= search->work - plan->merging_work);
}

bool sm_sizing_step(SmSizing *search, const SmProgress *progress)
{
    if (has_work(search))
        (merges_next(search) ? merge : solve)(search, progress);
    return has_work(search) && sm_progress(progress, "solving", NAN, NULL);
}

char *sm_sizing_bounds(const SmSizing *search)
{
    if (search->at_least == search->best->size)
        return g_strdup_printf("the fewest is %zu", search->at_least);
    return g_strdup_printf("the fewest is %zu to %zu", search->at_least, search->best->size);
}

char *sm_finding_text(SmFinding finding)
{
    g_autofree char *states = sm_text_count(finding.states, "state");
    return g_strdup_printf("%s: %s", states, finding.found ? "found" : "impossible");
}

const char *sm_finding_reason(SmFinding finding)
{
    static const char *const reasons[] = {[SM_BY_CLIQUE] = "by the clique of conflicts",
                                          [SM_BY_MERGING] = "by merging nodes",
                                          [SM_BY_SOLVER] = "by the SAT solver"};
    return reasons[finding.means];
}
