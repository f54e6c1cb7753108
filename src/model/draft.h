#ifndef SM_MODEL_DRAFT_H
#define SM_MODEL_DRAFT_H
#include "model/model.h"
#include "read/span.h"

/* An automaton as the model readers put it together: by the names of states and events. */
typedef struct {
    const char *file;
    SmEvents *events;
    SmAutomatonBuilder *builder;
    GHashTable *states; /* escaped name to number */
} SmDraft;

SmDraft sm_draft(const char *file); /* borrows file, for messages */
void sm_draft_clear(SmDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmDraft, sm_draft_clear)

/* Each finds or adds, and fails with the file and the line, which may be 0. */
SmState sm_draft_state(SmDraft *draft, SmSpan name, size_t line, GError **error);
SmEvent sm_draft_event(SmDraft *draft, SmSpan name, size_t line, GError **error);

/* Either list may be NULL. Afterwards the draft can only be cleared. */
SmModel *sm_draft_finish(SmDraft *draft, const GPtrArray *side_rules, const GPtrArray *rules);
#endif
