#ifndef SM_SUBSETS_H
#define SM_SUBSETS_H
#include "automaton/automaton.h"

/* The subset construction, done on demand: a deterministic view of a trimmed automaton.
 * Its states are numbered as they are found, from the start, 0. */
typedef struct SmSubsets SmSubsets;

/* Views automaton over events, matched by name. */
SmSubsets *sm_subsets_new(const SmAutomaton *automaton, const SmEvents *events);
void sm_subsets_free(SmSubsets *subsets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSubsets, sm_subsets_free)

size_t sm_subsets_found(const SmSubsets *subsets);

/* These take SM_NO_STATE too, as the dead state. Edges stay valid as long as the view. */
bool sm_subsets_accepting(const SmSubsets *subsets, SmState state);
SmEdges sm_subsets_edges(SmSubsets *subsets, SmState state);
SmState sm_subsets_step(SmSubsets *subsets, SmState state, SmEvent event);
#endif
