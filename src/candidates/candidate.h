#ifndef SM_CANDIDATE_H
#define SM_CANDIDATE_H
#include "automaton/compare.h"

typedef enum {
    SM_FROM_OPTICS,
    SM_FROM_K_TAILS,
    SM_FROM_K_MEANS,
    SM_FROM_WARD,
    SM_FROM_FOLLOWS,
    SM_FROM_SAT,
    SM_FROM_MERGING,  /* fits the examples exactly too, but is not proved the smallest */
    SM_FROM_WORKSPACE /* the chosen one as it was saved, if this build makes none like it */
} SmCandidateSource;

/* An automaton with what can be said of it. */
typedef struct {
    SmAutomaton *automaton;
    SmScore estimated; /* the paper's: adjacent pairs shown, and traces accepted */
    double length;     /* description length in nats, shorter is better; NAN if not defined */
    SmScore reference; /* NAN without a reference */
} SmRated;

/* Immutable once listed. */
typedef struct {
    char *key; /* "eps 0.4", "k-tails 2": a row's title, and the subject of a decision */
    SmCandidateSource source;
    double eps, last_eps; /* the interval of the range that gives this automaton; NAN otherwise */
    size_t clusters;      /* at eps */
    size_t outliers;      /* points, counted with their weights */
    SmRated rated;
} SmCandidate;

static inline bool sm_candidate_is_exact(const SmCandidate *candidate)
{
    return candidate->source == SM_FROM_SAT || candidate->source == SM_FROM_MERGING;
}

/* parameter is eps, or a baseline's k, or NAN. Takes over the automaton of rated. */
SmCandidate *sm_candidate_new(SmCandidateSource source, double parameter, SmRated rated);
GPtrArray *sm_candidate_list_new(void); /* an array that owns its candidates */
SmCandidate *sm_candidate_ref(const SmCandidate *candidate);
void sm_candidate_unref(SmCandidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmCandidate, sm_candidate_unref)
#endif
