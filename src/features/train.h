#ifndef SM_TRAIN_H
#define SM_TRAIN_H
#include "base/progress.h"
#include "features/lstm.h"
#include "trace/traces.h"

typedef struct {
    size_t layers, hidden;
    size_t shards, lanes; /* a batch is shards x lanes; the shards can run side by side */
    size_t window, steps;
    double rate;
    double final_rate;  /* reached linearly; or else: */
    double epoch_decay; /* the rate is multiplied by this after each tenth of the steps */
    bool distinct;      /* draw each different trace equally often */
    size_t seed;
} SmTraining;

/* A trained LSTM over the events of some traces and the end. Immutable. */
typedef struct {
    SmLstmShape shape;
    float *weights;
    GArray *losses; /* of double: nats a target, as training went on */
} SmNetwork;

/* Takes over weights and losses. */
SmNetwork *sm_network_new(SmLstmShape shape, float *weights, GArray *losses);
SmNetwork *sm_network_ref(const SmNetwork *network);
void sm_network_unref(SmNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmNetwork, sm_network_unref)

/* Trains with Adam on positive traces. An event for which silent holds is predicted but not fed.
 * The result does not depend on threads. Returns NULL only when cancelled. */
SmNetwork *sm_train(const SmTraces *traces, const bool *silent, SmTraining how, size_t threads,
                    const SmProgress *progress, GError **error);
#endif
