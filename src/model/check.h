#ifndef SM_MODEL_CHECK_H
#define SM_MODEL_CHECK_H
#include "model/model.h"

/* Replays traces on a model, side rules included, and says why it rejects one. */
typedef struct SmChecker SmChecker;

SmChecker *sm_checker_new(const SmModel *model, const SmTraces *traces, SmPartial partial);
void sm_checker_free(SmChecker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmChecker, sm_checker_free)

/* Where the model rejects the trace, as in SmBreach; SIZE_MAX if it accepts it. */
size_t sm_checker_position(SmChecker *checker, size_t trace);

/* Why a trace is rejected. Valid until the checker's next explanation. */
typedef struct {
    size_t position;
    const char *event;  /* NULL if the trace ends too early */
    bool is_unknown;    /* the model has no such event at all */
    const SmRule *rule; /* the side rule that forbids it; NULL if the automaton does */
    GPtrArray *allowed; /* of const char *: the events that could have come instead */
    bool may_end;       /* so could the end of the trace */
} SmExplanation;

/* Needs a trace that the model rejects. */
const SmExplanation *sm_checker_explain(SmChecker *checker, size_t trace);

/* "read (event 3) is not allowed here; allowed: open, or the end". Free with g_free(). */
char *sm_explanation_text(const SmExplanation *explanation);
#endif
