#ifndef SM_SELECTION_H
#define SM_SELECTION_H
#include "trace/tree.h"

/* These give the tree of some of the traces, which must all be positive. */

/* Traces that cover every pair of adjacent events: shortest first, each that adds a pair.
 * If they hold over budget events, the longest are cut. */
SmTree *sm_select_covering(const SmTraces *traces, size_t budget);

/* About budget events of different traces: covering ones for up to half of that, so that rare
 * pairs are kept, and others at random. All of them, if they fit. eligible says for each group of
 * traces whether it may be taken; NULL means all. */
SmTree *sm_select_sample(const SmTraces *traces, const bool *eligible, size_t budget, size_t seed);
#endif
