#ifndef SM_CONTEXTS_H
#define SM_CONTEXTS_H
#include "candidates/tally.h"
#include "rules/monitor.h"

/* What is known at each node while rules are being picked: the state of an automaton and of the
 * monitors picked so far, and what it would save to forbid one more symbol there. */
typedef struct {
    const SmCoding *coding;
    size_t count;
    SmState *of_node;
    bool *lost;    /* for each node: a picked rule takes its trace for damaged */
    bool *allowed; /* this and the next three are count x symbols */
    float *chance;
    float *any_gain;     /* nats for each unit of weight that steps from the context */
    float *sibling_gain; /* and further, if that step is another outcome of the same call */
} SmContexts;

/* base is a deterministic automaton whose start is 0, or NULL for one that allows everything,
 * but for an opening event anywhere else than at the start. */
SmContexts *sm_contexts_new(const SmCoding *coding, const SmAutomaton *base);
void sm_contexts_free(SmContexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmContexts, sm_contexts_free)

/* Splits the contexts by the monitor's state, and forbids what it forbids. */
void sm_contexts_restrict(SmContexts *contexts, const SmMonitor *monitor);
#endif
