#ifndef SM_LSTM_H
#define SM_LSTM_H
#include "base/numeric.h"
#include <stdint.h>

/* A network that predicts the next symbol. The last symbol stands for the start when it is fed,
 * and for the end when it is predicted. */
typedef struct {
    size_t symbols, hidden, layers;
} SmLstmShape;

/* One layer's share of an array of weights, or of their gradients. A row has the input, forget
 * and output gates, then the new content: 4 x hidden numbers. */
typedef struct {
    float *input;     /* a row for each unit below; in the first layer, one to look up by symbol */
    float *recurrent; /* a row for each unit */
    float *bias;      /* one row; NULL in the first layer, whose table includes it */
} SmLstmLayer;

typedef struct {
    float *weights; /* hidden x sm_lstm_width() */
    float *bias;
} SmLstmOutput;

size_t sm_lstm_weight_count(SmLstmShape shape);
/* The length of a row of probabilities: the symbols, padded for the vector units. */
size_t sm_lstm_width(SmLstmShape shape);
SmLstmLayer sm_lstm_layer(SmLstmShape shape, const float *weights, size_t layer);
SmLstmOutput sm_lstm_output(SmLstmShape shape, const float *weights);

/* Weights to start training from. Free with g_free(). */
float *sm_lstm_random_weights(SmLstmShape shape, gsl_rng *random);

/* One layer at one moment, with a row for each of several sequences. */
typedef struct {
    float *hidden_before, *cell_before;
    float *gates; /* 4 x hidden a row */
    float *cell, *squashed_cell, *hidden;
} SmLstmMoment;

/* Computes a moment from its *_before members and the layer's input: symbols for the first
 * layer, otherwise the hidden rows below. */
void sm_lstm_advance(SmLstmShape shape, const float *weights, size_t layer, size_t rows,
                     const uint16_t *symbols, const float *below, SmLstmMoment moment);

/* Turns hidden rows of the top layer into rows of probabilities. */
void sm_lstm_predict(SmLstmShape shape, const float *weights, size_t rows, const float *hidden,
                     float *probabilities);
#endif
