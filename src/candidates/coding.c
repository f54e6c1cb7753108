#include "candidates/coding.h"
#include "base/numeric.h"
#include "base/shared.h"
#include "trace/dependence.h"
#include <math.h>

double sm_noise_tolerance(SmNoise noise)
{
    /* One stray event can make several after it look wrong as well. */
    return MIN(0.25, 5 * noise.in_tree);
}

static void weigh_steps(SmCoding *coding, double doubt)
{
    const SmTree *tree = coding->tree;
    for (SmNode node = 0; node < tree->size; node++) {
        const uint32_t ending = coding->partial & SM_PARTIAL_END ? 0 : tree->ending[node];
        coding->step_weight[node] =
            node ? sm_evidence_weight(tree->passing[node], tree->variants[node], doubt) : 0;
        coding->end_weight[node] = sm_evidence_weight(ending, ending > 0, doubt);
        coding->share[node ? tree->label[node] : 0] += coding->step_weight[node];
        coding->share[coding->symbols - 1] += coding->end_weight[node];
        coding->total += coding->step_weight[node] + coding->end_weight[node];
    }
    for (size_t symbol = 0; symbol < coding->symbols; symbol++) {
        coding->share[symbol] /= MAX(coding->total, 1);
        coding->call_share[coding->call[symbol]] += coding->share[symbol];
    }
}

static bool has_opening(const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    g_autofree double *uses = g_new0(double, coding->symbols);
    for (SmNode node = 1; node < tree->size; node++)
        uses[tree->label[node]] += tree->passing[node];
    const double most = 1 - sm_noise_tolerance(coding->noise);
    double opened = 0;
    for (SmNode child = 1; child < tree->first_child[1]; child++)
        opened +=
            tree->passing[child] >= most * uses[tree->label[child]] ? tree->passing[child] : 0;
    return opened > 0 && opened >= most * (tree->passing[0] - tree->ending[0]);
}

/* The share of the calls repeated after one prefix that have another outcome than usual. */
static double overruled_share(const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    g_autofree uint32_t *usual = g_new0(uint32_t, coding->calls);
    size_t repeats = 0, overruled = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        const SmNode first = tree->first_child[node], end = tree->first_child[node + 1];
        for (SmNode child = first; child < end; child++) {
            uint32_t *most = &usual[coding->call[tree->label[child]]];
            overruled += MIN(*most, tree->passing[child]);
            repeats += tree->passing[child] - (*most == 0);
            *most = MAX(*most, tree->passing[child]);
        }
        for (SmNode child = first; child < end; child++)
            usual[coding->call[tree->label[child]]] = 0;
    }
    return sm_share(overruled, repeats);
}

SmCoding *sm_coding_new(const SmTraces *traces, const SmTree *tree, const SmObserver *observers,
                        SmNoise noise, SmPartial partial)
{
    const SmEvents *events = tree->events;
    const size_t end = sm_events_count(events);
    const double doubt = sm_doubt(tree);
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
                         .call_share = g_new0(double, sm_events_call_count(events) + 1),
                         .call_trust = 1 / (1 + 2 * doubt),
                         .rule_bar = 1 + doubt / 2,
                         .doubt = doubt,
                         .noise = noise,
                         .partial = partial};
    for (SmEvent e = 0; e < end; e++) {
        coding->call[e] = (uint16_t)sm_events_call(events, e);
        coding->observes[e] = observers[coding->call[e]].observes;
    }
    coding->call[end] = (uint16_t)(coding->calls - 1);
    /* Stray steps are told by their share, which counting shared steps for less would inflate. */
    weigh_steps(coding, noise.in_tree > 0 ? 0 : doubt);
    coding->has_opening = has_opening(coding);
    coding->is_decided = overruled_share(coding) <= sm_noise_tolerance(noise);
    /* A protocol answers most calls with an outcome, and its states are all there is to it.
     * Objects and logs also hold data, whose effects a state must beat. */
    const bool is_object = coding->has_opening && memchr(coding->observes, true, end);
    const bool is_protocol = !is_object && 4 * coding->calls <= 3 * coding->symbols;
    coding->state_price = (!is_protocol * 0.003 + doubt * doubt * 0.01) * coding->total;
    coding->twin_price = is_object * 0.45 * coding->call_trust;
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
    g_free(coding->call_share);
}

SM_DEFINE_SHARED(SmCoding, sm_coding, clear_coding)
