#include "candidates.h"

/* By its key, by an eps in its interval, or "best". */
static const SmCandidate *find(const Candidates *state, const char *name, GError **error)
{
    for (size_t row = 0; row < state->snapshot->candidates->len; row++)
        if (strcmp(candidates_at(state, row)->key, name) == 0)
            return candidates_at(state, row);
    const char *number = g_str_has_prefix(name, "eps ") ? name + strlen("eps ") : name;
    char *end;
    const double eps = g_ascii_strtod(number, &end);
    const size_t row = strcmp(name, "best") == 0 ? state->snapshot->best
                       : end > number && !*end   ? candidates_row_of(state, eps)
                                                 : SIZE_MAX;
    if (row == SIZE_MAX)
        sm_fail(error, SM_ERROR_USAGE, "no candidate '%s' is listed", name);
    return row == SIZE_MAX ? NULL : candidates_at(state, row);
}

static bool run_choose(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Candidates *state = candidates_of(workbench);
    const char *name = arguments->count == 1 ? arguments->words[0] : arguments->text;
    const SmCandidate *candidate =
        arguments->count ? find(state, name, error) : candidates_at(state, state->cursor.row);
    if (!candidate)
        return false;
    const SmCandidate *chosen = candidates_at(state, state->snapshot->chosen);
    if (candidate == chosen)
        workbench_say(workbench, "%s is the chosen candidate", candidate->key);
    else
        view_decide(workbench, SM_DECIDE_CANDIDATE, candidate->key, NULL,
                    candidate != candidates_at(state, state->snapshot->best), "chose %s",
                    candidate->key);
    if (arguments->count == 0)
        workbench_show(workbench, &automaton_view);
    return true;
}

static bool run_mark(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    Candidates *state = candidates_of(workbench);
    const SmCandidate *candidate = candidates_at(state, state->cursor.row);
    const bool was_marked = state->marked == candidate;
    g_clear_pointer(&state->marked, sm_candidate_unref);
    if (!was_marked) {
        state->marked = sm_candidate_ref(candidate);
        workbench_say(workbench, "marked %s; d on another row tells the two apart", candidate->key);
    }
    return true;
}

static bool run_diff(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Candidates *state = candidates_of(workbench);
    const SmCandidate *pair[2] = {candidates_at(state, state->cursor.row),
                                  state->marked ? state->marked
                                                : candidates_at(state, state->snapshot->chosen)};
    for (size_t i = 0; i < arguments->count; i++) {
        pair[i] = find(state, arguments->words[i], error);
        if (!pair[i])
            return false;
    }
    if (pair[0] == pair[1])
        return sm_fail(error, SM_ERROR_USAGE, "select another row to compare with %s",
                       pair[1]->key);
    workbench_compare(workbench, pair[0]->rated.automaton, pair[0]->key, pair[1]->rated.automaton,
                      pair[1]->key);
    return true;
}

static bool run_panes(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    Candidates *state = workbench_state(workbench, &candidates_view);
    state->panes = (state->panes + 1) % PANE_CHOICES;
    return true;
}

const Action choosing_actions[] = {
    {"choose", "[EPS|NAME|best]", "Make a candidate the one to refine", run_choose, 0, 3,
     .needs = NEEDS_CANDIDATES},
    {"mark", "", "Mark the selected candidate, to compare another with", run_mark,
     .needs = NEEDS_CANDIDATES},
    {"diff", "[CANDIDATE [CANDIDATE]]",
     "Tell the selected candidate from the marked one, or else from the chosen one", run_diff, 0, 2,
     .needs = NEEDS_CANDIDATES},
    {"panes", "", "Show the charts, the preview, or both", run_panes, .passive = true},
    {0},
};
