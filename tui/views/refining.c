#include "base/text.h"
#include "refine.h"

static SmRequest *applying(const Workbench *workbench, const SmSnapshot *snapshot, size_t end)
{
    SmRequest *request = sm_request_copy(workbench_request(workbench));
    for (size_t i = snapshot->applied; i < end; i++) {
        const SmStep *step = snapshot->steps->pdata[i];
        sm_request_decide(request, SM_DECIDE_STEP, step->key, NULL, true);
    }
    return request;
}

static void apply_up_to(Workbench *workbench, const SmSnapshot *snapshot, size_t end)
{
    if (end <= snapshot->applied) {
        workbench_say(workbench, snapshot->applied == snapshot->steps->len
                                     ? "refinement is done: no step is left to apply"
                                     : "this step is applied already");
        return;
    }
    g_autofree char *count = sm_text_count(end - snapshot->applied, "step");
    view_change(workbench, applying(workbench, snapshot, end), "applied %s", count);
}

static bool run_refine(Workbench *workbench, const Arguments *arguments, GError **error)
{
    enum { APPLY, ALL, SKIP, REJECT, ON };
    const int verb = arguments->count ? action_choice("refine", arguments->words[0], error) : APPLY;
    const Refine *refine = refine_of(workbench);
    const SmStep *step = refine_selected(refine);
    if (verb < 0)
        return false;
    if (verb == ON)
        workbench_change(workbench,
                         applying(workbench, refine->snapshot, refine->snapshot->steps->len), NULL);
    else if (verb == ALL || (verb == APPLY && !step))
        apply_up_to(workbench, refine->snapshot, refine->snapshot->steps->len);
    else if (verb == APPLY)
        apply_up_to(workbench, refine->snapshot, refine->cursor.row + 1);
    else if (!step)
        return sm_fail(error, SM_ERROR_USAGE, "no step is selected");
    else if (verb == SKIP)
        view_decide(workbench, SM_DECIDE_STEP, step->key, NULL, false, "skipped step %zu",
                    refine->cursor.row + 1);
    else if (step->rule)
        view_decide(workbench, SM_DECIDE_RULE, step->rule->text, NULL, false, "rejected: %s",
                    step->rule->text);
    else
        return sm_fail(error, SM_ERROR_USAGE, "this step has no rule to reject; s skips it");
    return true;
}

static bool run_sides(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    Refine *refine = workbench_state(workbench, &refine_view);
    refine->sides = (refine->sides + 1) % SIDE_CHOICES;
    return true;
}

const Action refining_actions[] = {
    {"refine", "[apply|all|skip|reject|on]",
     "Decide on the selected step, or apply all; \"on\" does that as part of the last change",
     run_refine, 0, 1, COMPLETE_CHOICES, .needs = NEEDS_MINED_MODEL},
    {"sides", "", "Draw the automaton before the step, after it, or both", run_sides,
     .passive = true},
    {0},
};
