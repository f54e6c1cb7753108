#ifndef SM_WIDENING_H
#define SM_WIDENING_H
#include "automaton/automaton.h"
#include "candidates/coding.h"

/* Where the tree is a sample, the other traces take edges that no search has looked at, and one
 * wrong target spoils the states after it. This gives the coding of the sample together with some
 * traces for each such edge of a deterministic automaton, whose start is 0.
 * NULL if there are none, or if the sample has cut traces short. */
SmCoding *sm_coding_widened(const SmCoding *coding, const SmAutomaton *automaton);
#endif
