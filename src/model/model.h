#ifndef SM_MODEL_H
#define SM_MODEL_H
#include "automaton/automaton.h"
#include "rules/rule.h"

/* A specification: the sequences that the automaton accepts and that break no side rule.
 * Immutable. */
typedef struct {
    SmAutomaton *automaton;
    GPtrArray *side_rules; /* of SmRule: kept beside the automaton, which they would blow up */
    GPtrArray *rules;      /* of SmRule: those the automaton obeys by itself, for the reader */
} SmModel;

/* Takes its own references. Either list may be NULL. */
SmModel *sm_model_new(const SmAutomaton *automaton, const GPtrArray *side_rules,
                      const GPtrArray *rules);
SmModel *sm_model_ref(const SmModel *model);
void sm_model_unref(SmModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmModel, sm_model_unref)

/* One automaton with the side rules multiplied in. NULL if that grows past all use. */
SmAutomaton *sm_model_flatten(const SmModel *model, GError **error);

/* The positive traces that the model rejects, as SmBreach in trace order. */
GArray *sm_model_breaches(const SmModel *model, const SmTraces *traces, SmPartial partial);
#endif
