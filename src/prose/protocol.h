#ifndef SM_PROSE_PROTOCOL_H
#define SM_PROSE_PROTOCOL_H
#include "automaton/automaton.h"
#include "prose/transitions.h"

/* The state machine that a protocol's text describes. It must not outlive the document. */
typedef struct {
    GPtrArray *transitions; /* of SmTransition, in the order of the text, charts last */
    /* Likewise: the ways of giving up. These lead to the initial state on an event that does so
     * from most states. Specifications leave them out of their own diagrams, which they bury. */
    GPtrArray *aborts;
    char *initial; /* NULL if there are no transitions */
} SmProtocol;

/* initial is a state, or NULL for the one that the text suggests; the call fails if no transition
 * has it, and past SM_MAX_TRANSITIONS. With keep_aborts, those stay among the transitions. */
SmProtocol *sm_protocol_extract(const SmDocument *document, const char *initial, bool keep_aborts,
                                GError **error);
void sm_protocol_free(SmProtocol *protocol);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmProtocol, sm_protocol_free)

/* An edge for each transition, whose events make one name, a call and its outcome: "X?/Y!+Z!", or
 * "-" for none. All states accept. It starts in the initial state, and in each state that could not
 * be reached otherwise. NULL past the limit on event names. */
SmAutomaton *sm_protocol_automaton(const SmProtocol *protocol, GError **error);
#endif
