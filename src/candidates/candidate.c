#include "candidates/candidate.h"
#include "base/shared.h"
#include <math.h>

SmCandidate *sm_candidate_new(SmCandidateSource source, double parameter, SmRated rated)
{
    static const char *const names[] = {"eps",     "k-tails", "k-means",         "ward",
                                        "follows", "exact",   "exact, unproved", "as saved"};
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.10g", parameter);
    const double eps = source == SM_FROM_OPTICS ? parameter : NAN;
    SmCandidate *candidate = g_atomic_rc_box_new(SmCandidate);
    *candidate =
        (SmCandidate){.key = g_strjoin(" ", names[source], isnan(parameter) ? NULL : number, NULL),
                      .source = source,
                      .eps = eps,
                      .last_eps = eps,
                      .rated = rated};
    return candidate;
}

static void clear_candidate(void *data)
{
    SmCandidate *candidate = data;
    g_free(candidate->key);
    sm_automaton_unref(candidate->rated.automaton);
}

SM_DEFINE_SHARED(SmCandidate, sm_candidate, clear_candidate)

GPtrArray *sm_candidate_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sm_candidate_unref);
}
