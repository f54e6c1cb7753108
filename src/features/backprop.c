#include "features/backprop.h"
#include "base/matrix.h"
#include <math.h>

struct SmBackprop {
    SmLstmShape shape;
    size_t lanes, window;
    SmLstmMoment *layers; /* each with window x lanes rows */
    uint16_t *symbols;
    float *probabilities;
    float *from_above;                /* the loss's slope at a layer's hidden rows */
    float *later_hidden, *later_cell; /* what flows back from the next moment */
    GPtrArray *arrays;
};

static float *new_array(SmBackprop *backprop, size_t count)
{
    float *array = g_aligned_alloc0(count, sizeof(float), 64);
    g_ptr_array_add(backprop->arrays, array);
    return array;
}

SmBackprop *sm_backprop_new(SmLstmShape shape, size_t lanes, size_t window)
{
    const size_t rows = lanes * window, units = shape.hidden;
    SmBackprop *self = g_new(SmBackprop, 1);
    *self = (SmBackprop){.shape = shape,
                         .lanes = lanes,
                         .window = window,
                         .layers = g_new(SmLstmMoment, shape.layers),
                         .symbols = g_new(uint16_t, rows),
                         .arrays = g_ptr_array_new_with_free_func(g_aligned_free)};
    for (SmLstmMoment *layer = self->layers; layer < self->layers + shape.layers; layer++) {
        layer->hidden_before = new_array(self, rows * units);
        layer->cell_before = new_array(self, rows * units);
        layer->gates = new_array(self, rows * 4 * units);
        layer->cell = new_array(self, rows * units);
        layer->squashed_cell = new_array(self, rows * units);
        layer->hidden = new_array(self, rows * units);
    }
    self->probabilities = new_array(self, rows * sm_lstm_width(shape));
    self->from_above = new_array(self, rows * units);
    self->later_hidden = new_array(self, lanes * units);
    self->later_cell = new_array(self, lanes * units);
    return self;
}

void sm_backprop_free(SmBackprop *backprop)
{
    g_ptr_array_unref(backprop->arrays);
    g_free(backprop->layers);
    g_free(backprop->symbols);
    g_free(backprop);
}

static SmLstmMoment moment_of(const SmBackprop *self, size_t layer, size_t time)
{
    const SmLstmMoment all = self->layers[layer];
    const size_t at = time * self->lanes * self->shape.hidden;
    return (SmLstmMoment){all.hidden_before + at, all.cell_before + at,   all.gates + 4 * at,
                          all.cell + at,          all.squashed_cell + at, all.hidden + at};
}

/* Nothing passes between two traces, forwards or backwards. */
static void cut_at_starts(const SmBackprop *self, size_t time, float *hidden, float *cell)
{
    const size_t units = self->shape.hidden;
    for (size_t lane = 0; lane < self->lanes; lane++) {
        if (self->symbols[time * self->lanes + lane] == self->shape.symbols - 1) {
            memset(hidden + lane * units, 0, units * sizeof(float));
            memset(cell + lane * units, 0, units * sizeof(float));
        }
    }
}

static void forward(SmBackprop *self, const float *weights, size_t layer)
{
    const size_t bytes = self->lanes * self->shape.hidden * sizeof(float);
    for (size_t time = 0; time < self->window; time++) {
        const SmLstmMoment now = moment_of(self, layer, time);
        const SmLstmMoment before = moment_of(self, layer, (time ? time : self->window) - 1);
        memcpy(now.hidden_before, before.hidden, bytes);
        memcpy(now.cell_before, before.cell, bytes);
        cut_at_starts(self, time, now.hidden_before, now.cell_before);
        sm_lstm_advance(self->shape, weights, layer, self->lanes,
                        self->symbols + time * self->lanes,
                        layer ? moment_of(self, layer - 1, time).hidden : NULL, now);
    }
}

/* Turns the probabilities into the loss's slope at the scores. */
SM_VECTORISED static SmLoss score(SmBackprop *self, const SmLesson *lessons)
{
    const size_t width = sm_lstm_width(self->shape), end = self->shape.symbols - 1;
    SmLoss loss = {0};
    double product = 1; /* one logarithm serves many targets */
    for (size_t row = 0; row < self->lanes * self->window; row++) {
        const SmLesson lesson = lessons[row];
        const size_t count = lesson.target_count + lesson.ends;
        float *slope = self->probabilities + row * width;
        for (size_t i = 0; i < count; i++) {
            product *= slope[i < lesson.target_count ? lesson.targets[i] : end];
            if (product < 1e-250) {
                loss.nats -= log(product);
                product = 1;
            }
        }
        if (count != 1) {
#pragma omp simd
            for (size_t i = 0; i < width; i++)
                slope[i] *= (float)count;
        }
        for (size_t i = 0; i < count; i++)
            slope[i < lesson.target_count ? lesson.targets[i] : end] -= 1;
        loss.targets += count;
    }
    loss.nats -= log(product);
    return loss;
}

/* Adds each row to the row of table that its symbol picks, or without symbols to the first. */
SM_VECTORISED static void add_rows(const float *rows, size_t count, size_t width,
                                   const uint16_t *symbols, float *table)
{
    for (size_t row = 0; row < count; row++) {
        float *sum = table + (symbols ? symbols[row] * width : 0);
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            sum[i] += rows[row * width + i];
    }
}

/* Replaces a moment's gates by the loss's slope at their inputs. */
SM_VECTORISED static void deactivate(SmBackprop *self, SmLstmMoment now, const float *from_above)
{
    const size_t units = self->shape.hidden;
    const float *later_hidden = self->later_hidden;
    float *later_cell = self->later_cell;
    for (size_t lane = 0; lane < self->lanes; lane++) {
        float *gate = now.gates + lane * 4 * units;
#pragma omp simd
        for (size_t i = 0; i < units; i++) {
            const size_t at = lane * units + i;
            const float in = gate[i], forget = gate[units + i], out = gate[2 * units + i];
            const float content = gate[3 * units + i], squashed = now.squashed_cell[at];
            const float hidden = from_above[at] + later_hidden[at];
            const float cell = later_cell[at] + hidden * out * (1 - squashed * squashed);
            gate[i] = cell * content * in * (1 - in);
            gate[units + i] = cell * now.cell_before[at] * forget * (1 - forget);
            gate[2 * units + i] = hidden * squashed * out * (1 - out);
            gate[3 * units + i] = cell * in * (1 - content * content);
            later_cell[at] = cell * forget;
        }
    }
}

static void backward(SmBackprop *self, const float *weights, size_t layer, float *gradient)
{
    const size_t units = self->shape.hidden, width = 4 * units, rows = self->lanes * self->window;
    const SmLstmLayer own = sm_lstm_layer(self->shape, weights, layer);
    memset(self->later_hidden, 0, self->lanes * units * sizeof(float));
    memset(self->later_cell, 0, self->lanes * units * sizeof(float));
    for (size_t time = self->window; time-- > 0;) {
        const SmLstmMoment now = moment_of(self, layer, time);
        deactivate(self, now, self->from_above + time * self->lanes * units);
        if (time > 0) {
            sm_multiply(1, sm_rows(now.gates, self->lanes, width),
                        sm_transposed(own.recurrent, units, width), 0, self->later_hidden);
            cut_at_starts(self, time, self->later_hidden, self->later_cell);
        }
    }

    const SmLstmLayer slope = sm_lstm_layer(self->shape, gradient, layer);
    const SmOperand gates = sm_rows(self->layers[layer].gates, rows, width);
    sm_multiply(1, sm_transposed(self->layers[layer].hidden_before, rows, units), gates, 1,
                slope.recurrent);
    if (layer == 0) {
        add_rows(gates.values, rows, width, self->symbols, slope.input);
        return;
    }
    add_rows(gates.values, rows, width, NULL, slope.bias);
    sm_multiply(1, sm_transposed(self->layers[layer - 1].hidden, rows, units), gates, 1,
                slope.input);
    sm_multiply(1, gates, sm_transposed(own.input, units, width), 0, self->from_above);
}

SmLoss sm_backprop_run(SmBackprop *backprop, const float *weights, const SmLesson *lessons,
                       float *gradient)
{
    const SmLstmShape shape = backprop->shape;
    const size_t rows = backprop->lanes * backprop->window, width = sm_lstm_width(shape);
    for (size_t row = 0; row < rows; row++)
        backprop->symbols[row] = lessons[row].symbol;
    for (size_t layer = 0; layer < shape.layers; layer++)
        forward(backprop, weights, layer);
    const float *top = backprop->layers[shape.layers - 1].hidden;
    sm_lstm_predict(shape, weights, rows, top, backprop->probabilities);
    const SmLoss loss = score(backprop, lessons);

    memset(gradient, 0, sm_lstm_weight_count(shape) * sizeof(float));
    const SmOperand scores = sm_rows(backprop->probabilities, rows, width);
    const SmLstmOutput slope = sm_lstm_output(shape, gradient);
    add_rows(scores.values, rows, width, NULL, slope.bias);
    sm_multiply(1, sm_transposed(top, rows, shape.hidden), scores, 1, slope.weights);
    sm_multiply(1, scores,
                sm_transposed(sm_lstm_output(shape, weights).weights, shape.hidden, width), 0,
                backprop->from_above);
    for (size_t layer = shape.layers; layer-- > 0;)
        backward(backprop, weights, layer, gradient);
    return loss;
}
