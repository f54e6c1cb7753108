#ifndef SM_QUOTIENT_H
#define SM_QUOTIENT_H
#include "automaton/automaton.h"
#include "trace/pairs.h"
#include "trace/tree.h"

/* The tree with the nodes of each cluster merged into one state, as the paper has it. It may be
 * nondeterministic. cluster holds one for each node, below clusters. */
SmAutomaton *sm_quotient(const SmTree *tree, const uint32_t *cluster, size_t clusters);

/* k-tails (Biermann and Feldman, 1972): merges the nodes that have the same continuations of up
 * to k events. The tree must be whole for the result to accept every trace. */
SmAutomaton *sm_k_tails(const SmTree *tree, size_t k);

/* The directly-follows graph: a state for each event, and an edge for each adjacent pair. */
SmAutomaton *sm_directly_follows(const SmEvents *events, const SmPairs *pairs);
#endif
