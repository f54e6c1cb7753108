#ifndef SM_DECISIONS_H
#define SM_DECISIONS_H
#include "base/json.h"
#include <stdbool.h>

/* Subjects are content, never numbers, so a decision survives mining again. Sequences are
 * written as sm_word_text() does. A later decision on a subject overrides an earlier one. */
typedef enum {
    SM_DECIDE_HIDE,      /* subject: an event's name as read */
    SM_DECIDE_RENAME,    /* the same; value: its new name */
    SM_DECIDE_OBSERVER,  /* subject: a call's name; on: it leaves the state as it is */
    SM_DECIDE_SET_ASIDE, /* subject: a trace, as the dataset has it */
    SM_DECIDE_EXAMPLE,   /* subject: a sequence; on: positive, off: negative */
    SM_DECIDE_CANDIDATE, /* subject: a candidate's key; off: back to the best */
    SM_DECIDE_RULE,      /* subject: a rule's text; on: enforced. A text not listed is typed in */
    SM_DECIDE_STEP,      /* subject: a step's key; on: applied, off: skipped */
    SM_DECIDE_STATE_NAME /* subject: a sequence that reaches the state; value: its name */
} SmDecisionKind;

/* One entry of an immutable log, and with it all before; NULL is the empty log. Logs share their
 * past, so keeping every version for undo is cheap. */
typedef struct SmDecision {
    struct SmDecision *previous;
    SmDecisionKind kind;
    char *subject, *value;
    bool on; /* off undoes a hide, a rename, a set-aside or a name */
    gatomicrefcount references;
} SmDecision;

/* A new log: log, which it keeps a reference to, and one more entry. value may be NULL. */
SmDecision *sm_decision_add(const SmDecision *log, SmDecisionKind kind, const char *subject,
                            const char *value, bool on);
SmDecision *sm_decision_ref(const SmDecision *log); /* accepts NULL, as unref does */
void sm_decision_unref(SmDecision *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmDecision, sm_decision_unref)

/* The entry in force for a subject, or NULL. */
const SmDecision *sm_decision_find(const SmDecision *log, SmDecisionKind kind, const char *subject);
/* The entries of a kind that are in force, oldest first. The array borrows them. */
GPtrArray *sm_decisions_in_force(const SmDecision *log, SmDecisionKind kind);

json_t *sm_decisions_to_json(const SmDecision *log);
bool sm_decisions_from_json(const json_t *json, SmDecision **log, GError **error);
#endif
