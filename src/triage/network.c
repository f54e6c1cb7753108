/* The perceptron and Cascade-Correlation of Karunanithi (1993), on FANN. Each has two sigmoid
 * outputs, one for each class, trained by least squares. */
#include "triage/classifier.h"
#include <floatfann.h>
#include <gsl/gsl_randist.h>
#include <math.h>

enum {
    MOST_ROWS_A_CLASS = 1000,
    PERCEPTRON_EPOCHS = 100,
    MOST_HIDDEN_UNITS = 12,
    CASCADE_EPOCHS = 50, /* for each phase */
    CANDIDATE_UNITS = 4
};
static const double held_back = 1.0 / 3;

typedef struct fann Network;
typedef struct fann_train_data Patterns;

static void network_free(Network *network)
{
    g_clear_pointer(&network->cascade_candidate_scores, free); /* FANN 2.2 forgets these */
    fann_destroy(network);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patterns, fann_destroy_train)

/* FANN draws from rand(), so one network is trained at a time. */
G_LOCK_DEFINE_STATIC(fann);

static void copy_row(const SmSample *sample, size_t row, fann_type *inputs)
{
    for (size_t i = 0; i < sample->columns; i++)
        inputs[i] = (fann_type)sm_sample_row(sample, row)[i];
}

/* FANN has no class weights, so the rows of the smaller class are repeated. */
static Patterns *balanced_patterns(const SmSample *sample, gsl_rng *random)
{
    const size_t larger = MAX(sm_sample_count(sample, false), sm_sample_count(sample, true));
    const size_t each = MIN(larger, MOST_ROWS_A_CLASS);
    Patterns *patterns = fann_create_train((unsigned)(2 * each), (unsigned)sample->columns, 2);
    g_autofree size_t *rows = g_new(size_t, larger);
    for (size_t faulty = 0; faulty < 2; faulty++) {
        size_t count = 0;
        for (size_t row = 0; row < sample->rows; row++)
            if (sample->faulty[row] == faulty)
                rows[count++] = row;
        gsl_ran_shuffle(random, rows, count, sizeof *rows);
        for (size_t i = 0; i < each; i++) {
            copy_row(sample, rows[i % count], patterns->input[faulty * each + i]);
            patterns->output[faulty * each + i][faulty] = 1;
            patterns->output[faulty * each + i][!faulty] = 0;
        }
    }
    return patterns;
}

static Network *new_network(size_t inputs, size_t seed)
{
    Network *network = fann_create_shortcut(2, (unsigned)inputs, 2);
    srand((unsigned)seed); /* only now, as creating a network seeds from the system */
    fann_randomize_weights(network, -0.1F, 0.1F);
    fann_set_activation_function_output(network, FANN_SIGMOID);
    fann_set_train_error_function(network, FANN_ERRORFUNC_LINEAR);
    fann_set_training_algorithm(network, FANN_TRAIN_RPROP);
    return network;
}

static Network *train_perceptron(Network *network, const SmSample *training, gsl_rng *random)
{
    g_autoptr(Patterns) patterns = balanced_patterns(training, random);
    fann_train_on_data(network, patterns, PERCEPTRON_EPOCHS, 0, 0);
    return network;
}

typedef struct {
    Patterns *held;
    Network *best;
    float error;
} Growth;

/* Runs after each output phase, and stops the growth once the held-back error no longer falls. */
static int judge_growth(Network *network, G_GNUC_UNUSED Patterns *patterns,
                        G_GNUC_UNUSED unsigned most, G_GNUC_UNUSED unsigned between,
                        G_GNUC_UNUSED float desired, G_GNUC_UNUSED unsigned epochs)
{
    Growth *growth = fann_get_user_data(network);
    g_autoptr(Network) copy = fann_copy(network);
    const float error = fann_test_data(copy, growth->held);
    if (growth->best && !(error < growth->error))
        return -1;
    g_clear_pointer(&growth->best, network_free);
    growth->best = g_steal_pointer(&copy);
    growth->error = error;
    return 0;
}

static void set_up_cascade(Network *network)
{
    fann_set_cascade_activation_functions(
        network, (enum fann_activationfunc_enum[]){FANN_SIGMOID_SYMMETRIC}, 1);
    fann_set_cascade_activation_steepnesses(network, (fann_type[]){0.5F}, 1);
    fann_set_cascade_num_candidate_groups(network, CANDIDATE_UNITS);
    fann_set_cascade_max_out_epochs(network, CASCADE_EPOCHS);
    fann_set_cascade_max_cand_epochs(network, CASCADE_EPOCHS);
    fann_set_callback(network, judge_growth);
}

/* Takes over the network, and returns it as it was at its best. */
static Network *train_cascade(Network *network, const SmSample *training, gsl_rng *random)
{
    g_autofree double *places = sm_sample_deal(training, random);
    g_auto(SmSample) kept = sm_sample_part(training, places, 1 - held_back, 1, false);
    g_auto(SmSample) held = sm_sample_part(training, places, 1 - held_back, 1, true);
    const bool can_hold_back = sm_sample_count(&held, false) && sm_sample_count(&held, true);
    if (!can_hold_back)
        return train_perceptron(network, training, random);
    g_autoptr(Patterns) kept_patterns = balanced_patterns(&kept, random);
    g_autoptr(Patterns) held_patterns = balanced_patterns(&held, random);
    Growth growth = {.held = held_patterns};
    set_up_cascade(network);
    fann_set_user_data(network, &growth);
    fann_cascadetrain_on_data(network, kept_patterns, MOST_HIDDEN_UNITS, 1, 0);
    network_free(network);
    return growth.best;
}

void sm_classify_network(SmClassifier classifier, const SmSample *training, const SmSample *modules,
                         size_t seed, double *risks)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    G_LOCK(fann);
    g_autoptr(Network) network =
        (classifier == SM_CLASSIFIER_CASCADE ? train_cascade : train_perceptron)(
            new_network(training->columns, seed), training, random);
    G_UNLOCK(fann);
    g_autofree fann_type *inputs = g_new(fann_type, modules->columns);
    for (size_t row = 0; row < modules->rows; row++) {
        copy_row(modules, row, inputs);
        const fann_type *outputs = fann_run(network, inputs);
        risks[row] = (1 + (double)outputs[true] - (double)outputs[false]) / 2;
    }
}
