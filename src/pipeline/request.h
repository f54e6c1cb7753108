#ifndef SM_REQUEST_H
#define SM_REQUEST_H
#include "automaton/automaton.h"
#include "pipeline/decisions.h"
#include "pipeline/options.h"

/* Learns an automaton that fits positive and negative traces, and says whether it is proved the
 * smallest. NULL without an error means that it has no answer. */
typedef SmAutomaton *(*SmLearner)(const SmTraces *positive, const SmTraces *negative,
                                  bool *is_smallest, const SmProgress *progress, GError **error);

/* All that a result depends on. It owns a reference to each member; only traces is required.
 * The members are immutable: to change one, copy the request and replace it. */
typedef struct {
    SmTraces *traces; /* as read, negative examples included */
    SmMineOptions options;
    SmDecision *decisions;
    SmAutomaton *reference;      /* for scores alone: mining never reads it */
    GPtrArray *documented;       /* of SmRule: listed with their evidence, off until chosen */
    GHashTable *known_observers; /* call name to GINT_TO_POINTER(is it one), from bytecode */
    SmLearner exact_learner;     /* adds a candidate when there are negative examples */
    GPtrArray *notes;            /* of sentences, to be shown with the model's own */
} SmRequest;

SmRequest *sm_request_new(const SmTraces *traces, const SmMineOptions *options);
SmRequest *sm_request_copy(const SmRequest *request);
void sm_request_free(SmRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmRequest, sm_request_free)

/* Appends to the request's log. */
void sm_request_decide(SmRequest *request, SmDecisionKind kind, const char *subject,
                       const char *value, bool on);
#endif
