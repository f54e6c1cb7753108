#include "candidates/coding.h"
#include "base/knob.h"
#include "base/shared.h"
#include <math.h>

double sm_noise_tolerance(double noise)
{
    /* One stray event can make several after it look wrong as well. */
    return MIN(0.25, KNOB("TOL", 5) * noise);
}

/* A multiple of 1/16, so that adding and taking away weights leaves no residue. */
static float rounded(double weight)
{
    return (float)(round(16 * weight) / 16);
}

static void weigh_steps(SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    const double power = KNOB("POWER", 0.5);
    for (SmNode node = 0; node < tree->size; node++) {
        coding->step_weight[node] =
            node ? rounded(
                       pow(KNOB("REPEATS", 0) ? tree->passing[node] : tree->variants[node], power))
                 : 0;
        coding->end_weight[node] =
            tree->ending[node] && !(coding->partial & SM_PARTIAL_END)
                ? rounded(KNOB("REPEATS", 0) ? pow(tree->ending[node], power) : 1)
                : 0;
        coding->share[node ? tree->label[node] : 0] += coding->step_weight[node];
        coding->share[coding->symbols - 1] += coding->end_weight[node];
        coding->total += coding->step_weight[node] + coding->end_weight[node];
    }
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        coding->share[symbol] /= MAX(coding->total, 1);
}

SmCoding *sm_coding_new(const SmTraces *traces, const SmTree *tree, const SmObserver *observers,
                        double noise, SmPartial partial)
{
    const SmEvents *events = tree->events;
    const size_t end = sm_events_count(events);
    SmCoding *coding = g_atomic_rc_box_new(SmCoding);
    *coding = (SmCoding){.traces = sm_traces_ref(traces),
                         .tree = sm_tree_ref(tree),
                         .symbols = end + 1,
                         .calls = sm_events_call_count(events) + 1,
                         .call = g_new(uint16_t, end + 1),
                         .observes = g_new0(bool, end + 1),
                         .silent = sm_observers_silent(events, observers),
                         .step_weight = g_new(float, tree->size),
                         .end_weight = g_new(float, tree->size),
                         .share = g_new0(double, end + 1),
                         .call_trust = 1 / KNOB("DISC", 3),
                         .noise = noise,
                         .partial = partial};
    for (SmEvent e = 0; e < end; e++) {
        coding->call[e] = (uint16_t)sm_events_call(events, e);
        coding->observes[e] = observers[coding->call[e]].observes;
    }
    coding->call[end] = (uint16_t)(coding->calls - 1);
    weigh_steps(coding);
    coding->state_price = KNOB("PRICE", 0.01) * coding->total;
    return coding;
}

static void clear_coding(void *data)
{
    SmCoding *coding = data;
    sm_traces_unref(coding->traces);
    sm_tree_unref(coding->tree);
    g_free(coding->call);
    g_free(coding->observes);
    g_free(coding->silent);
    g_free(coding->step_weight);
    g_free(coding->end_weight);
    g_free(coding->share);
}

SM_DEFINE_SHARED(SmCoding, sm_coding, clear_coding)
