#ifndef SM_TREE_STEPS_H
#define SM_TREE_STEPS_H
#include "candidates/coding.h"

/* A symbol that follows a node. */
typedef struct {
    SmNode node;
    float weight;
    uint16_t symbol;
} SmTreeStep;

typedef struct {
    GArray *all;     /* of SmTreeStep, sorted by symbol */
    uint32_t *first; /* for each symbol, and one past the last: where its steps begin */
    GArray *sample;  /* a few thousand that stand for all, with their weight */
} SmTreeSteps;

SmTreeSteps sm_tree_steps_new(const SmCoding *coding);
void sm_tree_steps_clear(SmTreeSteps *steps);
#endif
