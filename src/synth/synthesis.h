#ifndef SM_SYNTHESIS_H
#define SM_SYNTHESIS_H
#include "synth/conflicts.h"

/* Scenarios made ready for a search. Immutable. */
typedef struct {
    SmTraces *scenarios;
    SmProblem *problem;
    SmConflicts *conflicts;
    /* The first two siblings in the tree that clash, the earlier scenario's first. Then no machine
     * fits. Both are 0 if there are none. */
    SmNode contradiction[2];
} SmSynthesis;

SmSynthesis *sm_synthesis_new(const SmTraces *scenarios, GError **error);
SmSynthesis *sm_synthesis_ref(const SmSynthesis *synthesis);
void sm_synthesis_unref(SmSynthesis *synthesis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSynthesis, sm_synthesis_unref)

/* Where the first scenario stands that reaches a node, and which of its steps that is, from 1. */
SmPlace sm_synthesis_place(const SmSynthesis *synthesis, SmNode node, size_t *step);

/* Why the steps to two nodes cannot leave one state: "their actions differ", or the like. */
const char *sm_synthesis_clash_reason(const SmSynthesis *synthesis, const SmNode nodes[2]);

/* The contradiction in words, with both lines and the step; NULL if there is none. */
char *sm_synthesis_contradiction(const SmSynthesis *synthesis);

/* The machine of an answer, with states named 0, 1, ... Fails unless it replays every scenario. */
SmAutomaton *sm_synthesis_machine(const SmSynthesis *synthesis, const SmColouring *answer,
                                  GError **error);

/* Such a machine in the dialect of DOT that the method's authors read and write. */
GString *sm_machine_to_dot(const SmAutomaton *machine, const char *comment);
#endif
