#ifndef SM_FORECAST_H
#define SM_FORECAST_H
#include "features/train.h"
#include "trace/tree.h"

/* Receives the network's probabilities at a node, one for each symbol. */
typedef void (*SmForecastSink)(void *data, SmNode node, const float *probabilities);

/* Runs the network down the tree, a level at a time, and hands over every node's forecast in
 * order. A silent event leaves the memory as it is. */
void sm_forecast(const SmNetwork *network, const SmTree *tree, const bool *silent,
                 SmForecastSink sink, void *data);
#endif
