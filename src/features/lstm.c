#include "features/lstm.h"
#include "base/matrix.h"
#include <math.h>

enum { VECTOR = 8 };

size_t sm_lstm_width(SmLstmShape shape)
{
    return (shape.symbols + VECTOR - 1) / VECTOR * VECTOR;
}

static size_t layer_offset(SmLstmShape shape, size_t layer)
{
    const size_t rows =
        layer ? shape.symbols + shape.hidden + (layer - 1) * (2 * shape.hidden + 1) : 0;
    return rows * 4 * shape.hidden;
}

size_t sm_lstm_weight_count(SmLstmShape shape)
{
    return layer_offset(shape, shape.layers) + (shape.hidden + 1) * sm_lstm_width(shape);
}

SmLstmLayer sm_lstm_layer(SmLstmShape shape, const float *weights, size_t layer)
{
    const size_t row = 4 * shape.hidden;
    float *input = (float *)weights + layer_offset(shape, layer);
    float *recurrent = input + (layer ? shape.hidden : shape.symbols) * row;
    return (SmLstmLayer){input, recurrent, layer ? recurrent + shape.hidden * row : NULL};
}

SmLstmOutput sm_lstm_output(SmLstmShape shape, const float *weights)
{
    float *first = (float *)weights + layer_offset(shape, shape.layers);
    return (SmLstmOutput){first, first + shape.hidden * sm_lstm_width(shape)};
}

float *sm_lstm_random_weights(SmLstmShape shape, gsl_rng *random)
{
    const size_t count = sm_lstm_weight_count(shape), table = shape.symbols * 4 * shape.hidden;
    float *weights = g_new(float, count);
    /* A table row is a whole input by itself, where other weights add up over the units. */
    for (size_t i = 0; i < count; i++)
        weights[i] = (float)((2 * gsl_rng_uniform(random) - 1) /
                             (i < table ? 1 : sqrt((double)shape.hidden)));
    return weights;
}

/* tanh by Lambert's continued fraction, within 1e-4. Unlike tanhf() it vectorises everywhere. */
static inline float squash(float x)
{
    x = x > 4.97F ? 4.97F : x;
    x = x < -4.97F ? -4.97F : x;
    const float s = x * x;
    return x * (135135 + s * (17325 + s * (378 + s))) /
           (135135 + s * (62370 + s * (3150 + s * 28)));
}

/* e^x within 1e-5 of its value: 2^whole from the bits, the rest by its series. x is held within
 * 40 of 0, which training never comes near, so no row's maximum has to be found and taken off. */
static inline float exponential(float x)
{
    x = x > 40 ? 40 : x;
    x = x < -40 ? -40 : x;
    const float power = x * (float)M_LOG2E;
    const int32_t biased = (int32_t)(power + 127.5F);
    const float r = (power - (float)(biased - 127)) * (float)M_LN2;
    const int32_t bits = biased << 23;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + r * (1 + r * (0.5F + r * (1 / 6.0F + r * (1 / 24.0F + r * (1 / 120.0F))))));
}

SM_VECTORISED static void activate(size_t rows, size_t units, SmLstmMoment moment)
{
    for (size_t row = 0; row < rows; row++) {
        float *gate = moment.gates + row * 4 * units;
#pragma omp simd
        for (size_t i = 0; i < 3 * units; i++)
            gate[i] = 0.5F + 0.5F * squash(0.5F * gate[i]);
#pragma omp simd
        for (size_t i = 3 * units; i < 4 * units; i++)
            gate[i] = squash(gate[i]);
    }
    /* A pass of its own, so that it need not wait for the divisions above. */
    for (size_t row = 0; row < rows; row++) {
        const float *gate = moment.gates + row * 4 * units;
#pragma omp simd
        for (size_t i = 0; i < units; i++) {
            const size_t at = row * units + i;
            const float cell =
                gate[units + i] * moment.cell_before[at] + gate[i] * gate[3 * units + i];
            const float squashed = squash(cell);
            moment.cell[at] = cell;
            moment.squashed_cell[at] = squashed;
            moment.hidden[at] = gate[2 * units + i] * squashed;
        }
    }
}

void sm_lstm_advance(SmLstmShape shape, const float *weights, size_t layer, size_t rows,
                     const uint16_t *symbols, const float *below, SmLstmMoment moment)
{
    const SmLstmLayer own = sm_lstm_layer(shape, weights, layer);
    const size_t units = shape.hidden, width = 4 * units;
    for (size_t row = 0; row < rows; row++)
        memcpy(moment.gates + row * width, layer ? own.bias : own.input + symbols[row] * width,
               width * sizeof(float));
    if (layer)
        sm_multiply(1, sm_rows(below, rows, units), sm_rows(own.input, units, width), 1,
                    moment.gates);
    sm_multiply(1, sm_rows(moment.hidden_before, rows, units), sm_rows(own.recurrent, units, width),
                1, moment.gates);
    activate(rows, units, moment);
}

/* Each row is summed in VECTOR parts, in an order that no instruction set changes. */
SM_VECTORISED static void softmax(size_t rows, size_t width, float *scores)
{
#pragma omp simd
    for (size_t i = 0; i < rows * width; i++)
        scores[i] = exponential(scores[i]);
    for (float *row = scores; row < scores + rows * width; row += width) {
        float sum[VECTOR] = {0};
        for (size_t at = 0; at < width; at += VECTOR) {
#pragma omp simd
            for (size_t lane = 0; lane < VECTOR; lane++)
                sum[lane] += row[at + lane];
        }
        const float scale =
            1 / (((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7])));
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            row[i] *= scale;
    }
}

void sm_lstm_predict(SmLstmShape shape, const float *weights, size_t rows, const float *hidden,
                     float *probabilities)
{
    const SmLstmOutput output = sm_lstm_output(shape, weights);
    const size_t width = sm_lstm_width(shape);
    for (size_t i = 0; i < width; i++)
        probabilities[i] = i < shape.symbols ? output.bias[i] : -INFINITY;
    for (size_t done = 1; done < rows; done *= 2)
        memcpy(probabilities + done * width, probabilities,
               MIN(done, rows - done) * width * sizeof(float));
    sm_multiply(1, sm_rows(hidden, rows, shape.hidden),
                sm_rows(output.weights, shape.hidden, width), 1, probabilities);
    softmax(rows, width, probabilities);
}
