#include "features/train.h"
#include "base/parallel.h"
#include "base/shared.h"
#include "features/backprop.h"
#include <gsl/gsl_blas.h>
#include <math.h>

enum { LOSS_POINTS = 100, MAX_TARGETS = 64 };
static const double clip_norm = 5;

/* Where a lane stands in its trace. */
typedef struct {
    SmWord rest;
    uint16_t symbol; /* to be fed next */
} Lane;

typedef struct {
    SmBackprop *backprop;
    gsl_rng *random;
    Lane *lanes;
    SmLesson *lessons;
    float *gradient;
    SmLoss loss;
} Shard;

typedef struct {
    const GArray *words; /* of SmWord */
    const bool *silent;
    SmTraining how;
    SmLstmShape shape;
    float *weights, *mean, *variance;
    Shard *shards;
} Trainer;

SmNetwork *sm_network_new(SmLstmShape shape, float *weights, GArray *losses)
{
    SmNetwork *network = g_atomic_rc_box_new(SmNetwork);
    *network = (SmNetwork){shape, weights, losses};
    return network;
}

static void clear_network(void *data)
{
    SmNetwork *network = data;
    g_free(network->weights);
    g_array_unref(network->losses);
}

SM_DEFINE_SHARED(SmNetwork, sm_network, clear_network)

static Lane draw_trace(const Trainer *trainer, gsl_rng *random)
{
    const size_t drawn = gsl_rng_uniform_int(random, trainer->words->len);
    return (Lane){g_array_index(trainer->words, SmWord, drawn),
                  (uint16_t)(trainer->shape.symbols - 1)};
}

static GArray *words_to_draw(const SmTraces *traces, bool distinct)
{
    GArray *words = g_array_new(false, false, sizeof(SmWord));
    for (size_t t = 0; t < sm_traces_count(traces); t++) {
        const SmWord word = sm_traces_word(traces, t);
        if (!distinct || sm_traces_group(traces, sm_traces_group_of(traces, t)).first == t)
            g_array_append_val(words, word);
    }
    return words;
}

static SmLesson next_lesson(const Trainer *trainer, Lane *lane, gsl_rng *random)
{
    const SmWord rest = lane->rest;
    size_t quiet = 0;
    while (quiet < rest.length && quiet < MAX_TARGETS && trainer->silent[rest.events[quiet]])
        quiet++;
    const bool ends = quiet == rest.length;
    const size_t count = quiet + !ends;
    const SmLesson lesson = {lane->symbol, ends, rest.events, count};
    *lane = ends ? draw_trace(trainer, random)
                 : (Lane){{rest.events + count, rest.length - count}, rest.events[quiet]};
    return lesson;
}

static Shard shard_new(const Trainer *trainer, size_t seed)
{
    const SmTraining how = trainer->how;
    Shard shard = {.backprop = sm_backprop_new(trainer->shape, how.lanes, how.window),
                   .random = sm_random_new(seed),
                   .lanes = g_new(Lane, how.lanes),
                   .lessons = g_new(SmLesson, how.lanes * how.window),
                   .gradient = g_new(float, sm_lstm_weight_count(trainer->shape))};
    /* All but one lane begin somewhere inside their trace, or a single long trace would be
     * the same in every lane. */
    for (size_t i = 0; i < how.lanes; i++) {
        Lane *lane = &shard.lanes[i];
        *lane = draw_trace(trainer, shard.random);
        if (i > 0 && lane->rest.length > 0) {
            const size_t cut = gsl_rng_uniform_int(shard.random, lane->rest.length);
            *lane = (Lane){{lane->rest.events + cut + 1, lane->rest.length - cut - 1},
                           lane->rest.events[cut]};
        }
    }
    return shard;
}

static void shard_clear(Shard *shard)
{
    sm_backprop_free(shard->backprop);
    gsl_rng_free(shard->random);
    g_free(shard->lanes);
    g_free(shard->lessons);
    g_free(shard->gradient);
}

static void run_shard(void *data, size_t index)
{
    const Trainer *trainer = data;
    Shard *shard = &trainer->shards[index];
    for (size_t time = 0; time < trainer->how.window; time++)
        for (size_t lane = 0; lane < trainer->how.lanes; lane++)
            shard->lessons[time * trainer->how.lanes + lane] =
                next_lesson(trainer, &shard->lanes[lane], shard->random);
    shard->loss =
        sm_backprop_run(shard->backprop, trainer->weights, shard->lessons, shard->gradient);
}

/* Sums the shards' gradients, in their order, into the first, and returns the sum's length. */
static double pool_gradients(const Trainer *trainer, size_t count)
{
    gsl_vector_float sum = {count, 1, trainer->shards[0].gradient, NULL, 0};
    for (size_t shard = 1; shard < trainer->how.shards; shard++)
        gsl_blas_saxpy(1, &(gsl_vector_float){count, 1, trainer->shards[shard].gradient, NULL, 0},
                       &sum);
    float squares;
    gsl_blas_sdot(&sum, &sum, &squares);
    return sqrtf(squares);
}

SM_VECTORISED static void adam(const Trainer *trainer, size_t count, float scale, float rate)
{
    const float *gradient = trainer->shards[0].gradient;
    float *mean = trainer->mean, *variance = trainer->variance, *weights = trainer->weights;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        /* The offset keeps the moments of unused weights from decaying into slow denormals. */
        const float slope = gradient[i] * scale + 1e-15F;
        mean[i] += 0.1F * (slope - mean[i]);
        variance[i] += 0.001F * (slope * slope - variance[i]);
        weights[i] -= rate * mean[i] / (sqrtf(variance[i]) + 1e-8F);
    }
}

static double rate_at(SmTraining how, size_t step)
{
    const double done = sm_share(step, how.steps), taken = (double)step + 1;
    const double rate = how.epoch_decay > 0 ? how.rate * pow(how.epoch_decay, floor(10 * done))
                                            : how.rate + (how.final_rate - how.rate) * done;
    return rate * sqrt(1 - pow(0.999, taken)) / (1 - pow(0.9, taken)); /* Adam's bias correction */
}

static double take_step(Trainer *trainer, size_t step, size_t threads)
{
    sm_parallel_for(threads, trainer->how.shards, run_shard, trainer);
    SmLoss loss = {0};
    for (size_t i = 0; i < trainer->how.shards; i++) {
        loss.nats += trainer->shards[i].loss.nats;
        loss.targets += trainer->shards[i].loss.targets;
    }
    const size_t count = sm_lstm_weight_count(trainer->shape);
    const double targets = (double)loss.targets, norm = pool_gradients(trainer, count) / targets;
    adam(trainer, count, (float)(clip_norm / MAX(norm, clip_norm) / targets),
         (float)rate_at(trainer->how, step));
    return loss.nats / targets;
}

static bool run_steps(Trainer *trainer, GArray *losses, size_t threads, const SmProgress *progress,
                      GError **error)
{
    const size_t steps = trainer->how.steps, stride = MAX(1, steps / LOSS_POINTS);
    double sum = 0;
    for (size_t step = 0; step < steps; step++) {
        SmProgressNote note = {"training", sm_share(step + 1, steps), NAN};
        sum += take_step(trainer, step, threads);
        if ((step + 1) % stride == 0) {
            note.loss = sum / (double)stride;
            g_array_append_val(losses, note.loss);
            sum = 0;
        }
        if (!sm_progress_note(progress, &note, error))
            return false;
    }
    return true;
}

SmNetwork *sm_train(const SmTraces *traces, const bool *silent, SmTraining how, size_t threads,
                    const SmProgress *progress, GError **error)
{
    const SmLstmShape shape = {sm_events_count(sm_traces_events(traces)) + 1, how.hidden,
                               how.layers};
    g_autoptr(gsl_rng) random = sm_random_new(how.seed);
    g_autoptr(SmNetwork) network = sm_network_new(shape, sm_lstm_random_weights(shape, random),
                                                  g_array_new(false, false, sizeof(double)));
    g_autofree float *mean = g_new0(float, sm_lstm_weight_count(shape));
    g_autofree float *variance = g_new0(float, sm_lstm_weight_count(shape));
    g_autofree Shard *shards = g_new(Shard, how.shards);
    g_autoptr(GArray) words = words_to_draw(traces, how.distinct);
    Trainer trainer = {words, silent, how, shape, network->weights, mean, variance, shards};
    for (size_t i = 0; i < how.shards; i++)
        shards[i] = shard_new(&trainer, gsl_rng_get(random));
    const bool finished = run_steps(&trainer, network->losses, threads, progress, error);
    for (size_t i = 0; i < how.shards; i++)
        shard_clear(&shards[i]);
    return finished ? g_steal_pointer(&network) : NULL;
}
