#include "features/backprop.h"
#include "features/forecast.h"
#include "support/machines.h"
#include <math.h>

enum { LANES = 3, WINDOW = 5 };

static double loss_of(SmLstmShape shape, const float *weights, const SmLesson *lessons,
                      float *gradient)
{
    g_autoptr(SmBackprop) backprop = sm_backprop_new(shape, LANES, WINDOW);
    return sm_backprop_run(backprop, weights, lessons, gradient).nats;
}

Test(lstm, gradients_match_finite_differences)
{
    static const uint16_t targets[] = {0, 1, 2, 1, 0};
    g_autoptr(gsl_rng) random = sm_random_new(1);
    SmLesson lessons[LANES * WINDOW];
    for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++) /* with restarts, and several targets */
        lessons[i] = (SmLesson){(uint16_t)gsl_rng_uniform_int(random, 4), i % 4 == 0,
                                targets + i % 3, 1 + i % 2};
    for (size_t layers = 1; layers <= 3; layers++) {
        const SmLstmShape shape = {4, 5, layers};
        const size_t count = sm_lstm_weight_count(shape);
        g_autofree float *weights = sm_lstm_random_weights(shape, random);
        g_autofree float *gradient = g_new(float, count), *unused = g_new(float, count);
        loss_of(shape, weights, lessons, gradient);
        size_t sizeable = 0;
        for (size_t i = 0; i < count; i++) {
            const float kept = weights[i], nudge = 0.03F;
            weights[i] = kept + nudge;
            const double above = loss_of(shape, weights, lessons, unused);
            weights[i] = kept - nudge;
            const double slope = (above - loss_of(shape, weights, lessons, unused)) / (2 * nudge);
            weights[i] = kept;
            cr_assert_float_eq(gradient[i], slope, 4e-4 + 0.01 * fabs(slope),
                               "weight %zu of %zu layers: %g, not %g", i, layers, gradient[i],
                               slope);
            sizeable += fabs(slope) > 4e-3;
        }
        cr_assert_gt(sizeable, count / 5);
    }
}

static void keep_forecast(void *data, SmNode node, const float *probabilities)
{
    memcpy((float(*)[7])data + node, probabilities, sizeof(float[7]));
}

Test(lstm, remembers_across_events_and_skips_silent_ones)
{
    g_autoptr(SmTraces) traces = test_traces("a m m x; b m m y; a m s m x; b m s m y");
    const SmEvents *events = sm_traces_events(traces);
    bool silent[7] = {0};
    silent[sm_events_find(events, "s")] = true;
    const SmTraining how = {2, 16, 2, 8, 8, 300, .rate = 0.02, .final_rate = 0.002, .seed = 1};
    g_autoptr(SmNetwork) network = sm_train(traces, silent, how, 1, NULL, NULL);
    g_autoptr(SmNetwork) threaded = sm_train(traces, silent, how, 2, NULL, NULL);
    cr_assert_arr_eq(network->weights, threaded->weights,
                     sm_lstm_weight_count(network->shape) * sizeof(float));

    g_autoptr(SmTree) tree = sm_tree_new(traces, NULL);
    float forecasts[32][7];
    sm_forecast(network, tree, silent, keep_forecast, forecasts);
    for (SmNode node = 1; node < tree->size; node++) {
        const float *before = forecasts[tree->parent[node]];
        if (tree->ending[node])
            cr_assert_gt(before[tree->label[node]], 0.9);
        if (silent[tree->label[node]]) {
            cr_assert_float_eq(before[tree->label[node]], 1.0 / 3, 0.1);
            cr_assert_float_eq(forecasts[node][tree->label[node]], before[tree->label[node]], 1e-5);
        }
    }
}
