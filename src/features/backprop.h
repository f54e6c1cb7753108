#ifndef SM_BACKPROP_H
#define SM_BACKPROP_H
#include "features/lstm.h"

/* What the network is fed at one moment of one lane, and what it should then predict. */
typedef struct {
    uint16_t symbol;         /* the start symbol clears the lane's memory first */
    bool ends;               /* the end is among the targets */
    const uint16_t *targets; /* several, if some are predicted without being fed */
    size_t target_count;
} SmLesson;

/* Backpropagation through time over a window of lanes, each of which carries its memory from one
 * window into the next. So traces follow one another without padding, and long ones are cut. */
typedef struct SmBackprop SmBackprop;

SmBackprop *sm_backprop_new(SmLstmShape shape, size_t lanes, size_t window);
void sm_backprop_free(SmBackprop *backprop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmBackprop, sm_backprop_free)

typedef struct {
    double nats; /* summed over the targets */
    size_t targets;
} SmLoss;

/* lessons holds window x lanes, moment by moment. Overwrites gradient with that of the nats. */
SmLoss sm_backprop_run(SmBackprop *backprop, const float *weights, const SmLesson *lessons,
                       float *gradient);
#endif
