#ifndef SM_MARKOV_H
#define SM_MARKOV_H
#include "candidates/machine.h"

/* With few traces, a state often pays off only once several edges are right, so no small change
 * leads to it. A model whose transitions are matters of degree can get there gradually: this fits
 * a hidden Markov model from a random start, by Baum and Welch's method, and gives the machine of
 * its likeliest states. Another seed can end elsewhere. Time is linear in nodes and symbols. */
SmMachine *sm_markov_machine(const SmCoding *coding, size_t seed);
#endif
