#include "alike/behaviours.h"
#include "alike/clusters.h"
#include "base/numeric.h"
#include <math.h>

const char *const sm_feature_names[] = {
    "parametric",   "subtyping",     "overloading",  "least_callers", "most_callers",
    "mean_callers", "least_callees", "most_callees", "mean_callees",  "instructions",
    "operations",   "classes",       "systems"};
const char *const sm_relevance_names[] = {"specific", "general", "irrelevant", NULL};

/* The operations of all members, numbered in turn. */
typedef struct {
    const SmAlike *alike;
    uint32_t *starts;   /* each member's first operation, and then the count of all */
    GArray *links;      /* of SmMerge */
    GArray *mechanisms; /* of SmMechanism, one for each link */
} Graph;

static bool takes_part(const SmAlikeOperation *operation)
{
    return !operation->is_clone && !(operation->method->access & SM_ACCESS_ABSTRACT);
}

static void link_pair(const Graph *graph, const SmPair *pair)
{
    const GArray *left = sm_alike_member(graph->alike, pair->left)->operations;
    const GArray *right = sm_alike_member(graph->alike, pair->right)->operations;
    for (uint32_t i = 0; i < left->len; i++)
        for (uint32_t k = 0; k < right->len; k++) {
            const SmAlikeOperation *a = &g_array_index(left, SmAlikeOperation, i);
            const SmAlikeOperation *b = &g_array_index(right, SmAlikeOperation, k);
            const SmMechanism mechanism = sm_mechanism(a, b, graph->alike->options.name_cut);
            if (mechanism == SM_UNRELATED || !takes_part(a) || !takes_part(b))
                continue;
            const SmMerge link = {graph->starts[pair->left] + i, graph->starts[pair->right] + k, 0};
            g_array_append_val(graph->links, link);
            g_array_append_val(graph->mechanisms, mechanism);
        }
}

/* Notes a count in three neighbouring features: its least, its most, and for now its sum. */
static void note_count(double *features, size_t count, bool is_first)
{
    features[0] = is_first ? (double)count : fmin(features[0], (double)count);
    features[1] = fmax(features[1], (double)count);
    features[2] += (double)count;
}

static void add_operation(SmBehaviour *behaviour, const SmAlikeOperation *operation,
                          const SmMember *member, const SmMember *previous)
{
    double *features = behaviour->features;
    note_count(&features[SM_FEATURE_LEAST_CALLERS], operation->callers, !previous);
    note_count(&features[SM_FEATURE_LEAST_CALLEES], operation->callees, !previous);
    features[SM_FEATURE_INSTRUCTIONS] += (double)operation->method->instruction_count;
    features[SM_FEATURE_OPERATIONS]++;
    features[SM_FEATURE_CLASSES] += member != previous;
    features[SM_FEATURE_SYSTEMS] += !previous || member->system != previous->system;
    g_ptr_array_add(behaviour->operations, (void *)operation);
}

/* From 0 towards 1, and a half at the typical amount. */
static double saturate(double amount, double typical)
{
    return amount / (amount + typical);
}

/* A behaviour of the domain is found in many systems, closely alike, does real work, and is used.
 * Several operations to a class suggest a mixture. */
static double merit_of(const double *features, size_t systems)
{
    const double operations = features[SM_FEATURE_OPERATIONS];
    const double work = (saturate(features[SM_FEATURE_INSTRUCTIONS] / operations, 20) +
                         saturate(features[SM_FEATURE_MEAN_CALLEES], 2) +
                         saturate(features[SM_FEATURE_MEAN_CALLERS], 1)) /
                        3;
    return work * sm_mechanism_score(features) * features[SM_FEATURE_SYSTEMS] / (double)systems *
           sqrt(features[SM_FEATURE_CLASSES] / operations);
}

static void finish(SmBehaviour *behaviour, size_t systems)
{
    double *features = behaviour->features;
    const double links = features[SM_FEATURE_PARAMETRIC] + features[SM_FEATURE_SUBTYPING] +
                         features[SM_FEATURE_OVERLOADING];
    for (size_t mechanism = 0; mechanism < SM_MECHANISM_COUNT; mechanism++)
        features[mechanism] /= links;
    features[SM_FEATURE_MEAN_CALLERS] /= features[SM_FEATURE_OPERATIONS];
    features[SM_FEATURE_MEAN_CALLEES] /= features[SM_FEATURE_OPERATIONS];
    behaviour->score = behaviour->merit = merit_of(features, systems);
}

/* For each component of the graph, 1 + the index of its behaviour, or 0 if it has no link. */
static uint32_t *open_behaviours(const Graph *graph, const uint32_t *components, size_t count,
                                 GArray *behaviours)
{
    uint32_t *ordinals = g_new0(uint32_t, count);
    for (size_t i = 0; i < graph->links->len; i++) {
        uint32_t *ordinal = &ordinals[components[g_array_index(graph->links, SmMerge, i).first]];
        if (!*ordinal) {
            const SmBehaviour empty = {g_ptr_array_new(), .label = SM_UNLABELLED,
                                       .guess = SM_UNLABELLED};
            *ordinal = g_array_append_val(behaviours, empty)->len;
        }
        const SmMechanism mechanism = g_array_index(graph->mechanisms, SmMechanism, i);
        g_array_index(behaviours, SmBehaviour, *ordinal - 1).features[mechanism]++;
    }
    return ordinals;
}

static void collect(const Graph *graph, GArray *behaviours)
{
    const SmAlike *alike = graph->alike;
    const size_t operations = graph->starts[alike->members->len];
    g_autofree uint32_t *components = g_new(uint32_t, operations);
    const size_t count = sm_clusters_joined((SmMerge *)graph->links->data, graph->links->len,
                                            operations, components);
    g_autofree uint32_t *ordinals = open_behaviours(graph, components, count, behaviours);
    g_autofree const SmMember **latest = g_new0(const SmMember *, behaviours->len);
    for (size_t m = 0; m < alike->members->len; m++) {
        const SmMember *member = sm_alike_member(alike, m);
        for (size_t i = 0; i < member->operations->len; i++) {
            const uint32_t ordinal = ordinals[components[graph->starts[m] + i]];
            if (!ordinal)
                continue;
            add_operation(&g_array_index(behaviours, SmBehaviour, ordinal - 1),
                          &g_array_index(member->operations, SmAlikeOperation, i), member,
                          latest[ordinal - 1]);
            latest[ordinal - 1] = member;
        }
    }
    for (size_t i = 0; i < behaviours->len; i++)
        finish(&g_array_index(behaviours, SmBehaviour, i), alike->systems->len);
}

static void clear_behaviour(void *behaviour)
{
    g_ptr_array_unref(((SmBehaviour *)behaviour)->operations);
}

GArray *sm_behaviours_find(const SmAlike *alike, GError **error)
{
    g_autofree uint32_t *clusters = sm_alike_clusters(alike, error);
    if (!clusters)
        return NULL;
    g_autofree uint32_t *starts = g_new0(uint32_t, alike->members->len + 1);
    for (size_t m = 0; m < alike->members->len; m++)
        starts[m + 1] = starts[m] + sm_alike_member(alike, m)->operations->len;
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(SmMerge));
    g_autoptr(GArray) mechanisms = g_array_new(false, false, sizeof(SmMechanism));
    const Graph graph = {alike, starts, links, mechanisms};
    for (size_t i = 0; i < alike->pairs->len; i++) {
        const SmPair *pair = sm_alike_pair(alike, i);
        if (clusters[pair->left] == clusters[pair->right])
            link_pair(&graph, pair);
    }
    GArray *behaviours = g_array_new(false, false, sizeof(SmBehaviour));
    g_array_set_clear_func(behaviours, clear_behaviour);
    collect(&graph, behaviours);
    sm_behaviours_sort(behaviours);
    return behaviours;
}

static int best_first(const void *first, const void *second)
{
    const SmBehaviour *a = first, *b = second;
    return a->score != b->score ? SM_COMPARE(b->score, a->score) : SM_COMPARE(b->merit, a->merit);
}

void sm_behaviours_sort(GArray *behaviours)
{
    g_array_sort(behaviours, best_first);
}
