#include "features/forecast.h"

enum { BATCH = 128 };

/* The network's memory at each node that is fed: for each layer, its hidden and cell rows. */
typedef struct {
    const SmNetwork *network;
    const SmTree *tree;
    const SmNode *owner; /* for each node, the nearest fed one above it, or itself */
    float *memory, *scratch;
} Descent;

static float *memory_of(const Descent *descent, SmNode node, size_t layer)
{
    const SmLstmShape shape = descent->network->shape;
    return descent->memory + (descent->owner[node] * shape.layers + layer) * 2 * shape.hidden;
}

static void feed(const Descent *descent, const SmNode *nodes, size_t count)
{
    const SmLstmShape shape = descent->network->shape;
    const size_t units = shape.hidden, block = BATCH * units, bytes = units * sizeof(float);
    float *scratch = descent->scratch;
    const SmLstmMoment moment = {scratch,
                                 scratch + block,
                                 scratch + 2 * block,
                                 scratch + 6 * block,
                                 scratch + 7 * block,
                                 scratch + 8 * block};
    uint16_t symbols[BATCH];
    for (size_t i = 0; i < count; i++)
        symbols[i] = nodes[i] ? descent->tree->label[nodes[i]] : (uint16_t)(shape.symbols - 1);
    for (size_t layer = 0; layer < shape.layers; layer++) {
        for (size_t i = 0; i < count; i++) {
            const float *before = memory_of(descent, descent->tree->parent[nodes[i]], layer);
            memcpy(moment.hidden_before + i * units, before, bytes);
            memcpy(moment.cell_before + i * units, before + units, bytes);
        }
        sm_lstm_advance(shape, descent->network->weights, layer, count, symbols, moment.hidden,
                        moment);
        for (size_t i = 0; i < count; i++) {
            memcpy(memory_of(descent, nodes[i], layer), moment.hidden + i * units, bytes);
            memcpy(memory_of(descent, nodes[i], layer) + units, moment.cell + i * units, bytes);
        }
    }
}

static void predict(const Descent *descent, SmForecastSink sink, void *data)
{
    const SmLstmShape shape = descent->network->shape;
    const size_t width = sm_lstm_width(shape);
    g_autofree float *probabilities = g_new(float, (BATCH * width));
    for (SmNode first = 0; first < descent->tree->size; first += BATCH) {
        const size_t count = MIN(BATCH, descent->tree->size - first);
        for (SmNode i = 0; i < count; i++)
            memcpy(descent->scratch + i * shape.hidden,
                   memory_of(descent, first + i, shape.layers - 1), shape.hidden * sizeof(float));
        sm_lstm_predict(shape, descent->network->weights, count, descent->scratch, probabilities);
        for (SmNode i = 0; i < count; i++)
            sink(data, first + i, probabilities + i * width);
    }
}

void sm_forecast(const SmNetwork *network, const SmTree *tree, const bool *silent,
                 SmForecastSink sink, void *data)
{
    const SmLstmShape shape = network->shape;
    g_autofree SmNode *owner = g_new(SmNode, tree->size);
    g_autofree float *memory = g_new0(float, 2 * tree->size * shape.layers * shape.hidden);
    g_autofree float *scratch = g_new(float, 9 * shape.hidden * BATCH);
    const Descent descent = {network, tree, owner, memory, scratch};
    SmNode batch[BATCH];
    size_t count = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        owner[node] = node && silent[tree->label[node]] ? owner[tree->parent[node]] : node;
        if (owner[node] != node)
            continue;
        if (count == BATCH || (count > 0 && owner[tree->parent[node]] >= batch[0])) {
            feed(&descent, batch, count);
            count = 0;
        }
        batch[count++] = node;
    }
    feed(&descent, batch, count);
    predict(&descent, sink, data);
}
