#ifndef SM_TALLY_H
#define SM_TALLY_H
#include "automaton/automaton.h"
#include "candidates/coding.h"

/* The weight with which each symbol follows each state. */
typedef struct {
    const SmCoding *coding; /* borrowed */
    size_t states;
    double *counts; /* states x symbols */
} SmTally;

/* state gives each node of the coding's tree a state below states. */
SmTally *sm_tally_new(const SmCoding *coding, const SmState *state, size_t states);
void sm_tally_free(SmTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTally, sm_tally_free)

/* Adds (sign 1) or takes away (sign -1) what follows a node, in a row of symbols. */
static inline void sm_tally_node(const SmCoding *coding, SmNode node, float sign, double *row)
{
    const SmTree *tree = coding->tree;
    for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++)
        row[tree->label[child]] += sign * coding->step_weight[child];
    row[coding->symbols - 1] += sign * coding->end_weight[node];
}

/* Writes for each symbol whether the state allows it: whether it occurs there, and under noise
 * whether it occurs too often to be stray. */
void sm_tally_allowed(const SmTally *tally, SmState state, bool *allowed);

/* The description length in nats, of the states and of the traces given the states. allowed is
 * states x symbols, or NULL for sm_tally_allowed(). weights, if given, receives the symbols'. */
double sm_tally_length(const SmTally *tally, const bool *allowed, double *weights);
#endif
