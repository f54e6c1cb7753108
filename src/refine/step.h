#ifndef SM_STEP_H
#define SM_STEP_H
#include "candidates/candidate.h"
#include "rules/monitor.h"

typedef enum {
    SM_STEP_POLISH,    /* merges, splits or redirects, for a shorter description */
    SM_STEP_RULE,      /* repairs the violations of a rule */
    SM_STEP_SIDE_RULE, /* keeps a rule beside the automaton, which it would make too large */
    SM_STEP_NEGATIVE   /* makes the automaton reject negative examples */
} SmStepKind;

/* One step of refinement. The automaton before it is the previous step's, or the candidate's. */
typedef struct {
    SmStepKind kind;
    char *key;                        /* the subject of a decision */
    char *summary;                    /* what it does, in one sentence */
    SmRule *rule;                     /* or NULL */
    SmCounterexample *counterexample; /* on the automaton before; NULL for polish */
    SmRated after;
} SmStep;

/* A polish step's key starts with this, as no rule's text does. */
#define SM_POLISH_KEY "polish by: "

static inline bool sm_step_key_is_polish(const char *key)
{
    return g_str_has_prefix(key, SM_POLISH_KEY);
}

/* Takes over every member of step. */
SmStep *sm_step_new(SmStep step);
GPtrArray *sm_step_list_new(void); /* an array that owns its steps */
SmStep *sm_step_ref(const SmStep *step);
void sm_step_unref(SmStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmStep, sm_step_unref)
#endif
