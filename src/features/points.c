#include "features/points.h"
#include "base/shared.h"
#include "cluster/centroids.h"
#include "features/forecast.h"
#include "trace/dependence.h"
#include <math.h>

enum { MAX_DRAWN = 1500, MAX_PAPER_DRAWN = 4000, MAX_DIMENSIONS = 256 };

typedef struct {
    const SmTree *tree;
    const bool *silent;
    SmFeatureKind kind;
    size_t symbols, dimensions;
    const uint32_t *draws; /* for each node, how often it was drawn */
    float *features;       /* for each node */
    float *full;           /* one node's, before folding */
    GArray *forecasts;     /* of the drawn nodes, in order */
    bool *occurred;        /* for each node and event; for the paper's features only */
    float *call_mass;
} Describer;

static size_t full_dimensions(SmFeatureKind kind, size_t symbols)
{
    return kind == SM_FEATURE_PAPER ? 2 * symbols - 1 : symbols;
}

static void paper_features(const Describer *self, SmNode node, const float *probabilities)
{
    const size_t events = self->symbols - 1;
    bool *occurred = self->occurred + node * events;
    if (node) {
        memcpy(occurred, self->occurred + self->tree->parent[node] * events, events);
        occurred[self->tree->label[node]] = true;
    }
    for (size_t e = 0; e < events; e++)
        self->full[self->symbols + e] = occurred[e] ? 0 : -3;
    for (size_t s = 0; s < self->symbols; s++)
        self->full[s] = log10f(probabilities[s]);
}

/* Part of each feature is the outcome's probability given its call, so that an outcome weighs
 * the same however seldom the tester makes that call. */
static void root_features(const Describer *self, const float *probabilities)
{
    const SmEvents *events = self->tree->events;
    const size_t end = self->symbols - 1, calls = sm_events_call_count(events);
    const float hardly_ever = 0.01F;
    memset(self->call_mass, 0, calls * sizeof(float));
    for (SmEvent e = 0; e < end; e++)
        self->call_mass[sm_events_call(events, e)] += probabilities[e];
    for (SmEvent s = 0; s <= end; s++) {
        const float call = s < end ? self->call_mass[sm_events_call(events, s)] : probabilities[s];
        const float evened = probabilities[s] / (call + hardly_ever) / (float)MAX(calls, 1);
        self->full[s] = sqrtf((probabilities[s] + evened) / 2);
    }
}

static void describe(void *data, SmNode node, const float *probabilities)
{
    const Describer *self = data;
    float *own = self->features + node * self->dimensions;
    if (self->draws[node])
        g_array_append_vals(self->forecasts, probabilities, (guint)self->symbols);
    if (node && self->silent[self->tree->label[node]]) {
        memcpy(own, self->features + self->tree->parent[node] * self->dimensions,
               self->dimensions * sizeof *own);
        return;
    }
    if (self->kind == SM_FEATURE_PAPER)
        paper_features(self, node, probabilities);
    else
        root_features(self, probabilities);
    /* Many dimensions are folded into few, with scattered signs, which keeps distances. */
    for (size_t i = 0, at = 0; i < full_dimensions(self->kind, self->symbols); i++) {
        const bool flipped = i >= self->dimensions && (uint32_t)(i * i * 2654435761U) >> 31;
        own[at] += flipped ? -self->full[i] : self->full[i];
        at = at + 1 == self->dimensions ? 0 : at + 1;
    }
}

typedef struct {
    SmNode node;
    double wait;
} Ticket;

static int by_wait(const void *a, const void *b)
{
    return SM_COMPARE(((const Ticket *)a)->wait, ((const Ticket *)b)->wait);
}

static size_t last_pair(const SmTree *tree, SmNode node)
{
    return (size_t)tree->label[tree->parent[node]] << 16 | tree->label[node];
}

/* Draws without replacement, each pair of last two events being as likely as any other. */
static uint32_t *draw_nodes(const SmTree *tree, SmFeatureKind kind, size_t seed)
{
    g_autoptr(GHashTable) sharing = g_hash_table_new(NULL, NULL); /* pair to its nodes' count */
    for (SmNode node = 0; node < tree->size; node++) {
        void *pair = GSIZE_TO_POINTER(last_pair(tree, node));
        const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(sharing, pair));
        g_hash_table_insert(sharing, pair, GSIZE_TO_POINTER(count + 1));
    }
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    uint32_t *draws = g_new(uint32_t, tree->size);
    const double doubt = sm_doubt(tree);
    g_autofree Ticket *tickets = g_new(Ticket, tree->size);
    for (SmNode node = 0; node < tree->size; node++) {
        const size_t count =
            GPOINTER_TO_SIZE(g_hash_table_lookup(sharing, GSIZE_TO_POINTER(last_pair(tree, node))));
        /* Each state of each trace is a point, so a shared prefix counts again. */
        draws[node] = kind == SM_FEATURE_PAPER
                          ? tree->variants[node]
                          : (uint32_t)round(pow(tree->passing[node], 1 - doubt));
        tickets[node] =
            (Ticket){node, -log(gsl_rng_uniform_pos(random)) * sm_share(count, draws[node])};
    }
    qsort(tickets, tree->size, sizeof *tickets, by_wait);
    const size_t most = kind == SM_FEATURE_PAPER ? MAX_PAPER_DRAWN : MAX_DRAWN;
    for (size_t i = most; i < tree->size; i++)
        draws[tickets[i].node] = 0;
    return draws;
}

/* Fills in the rows from the drawn nodes, and returns them as floats. */
static float *gather_rows(SmPoints *points, const Describer *described)
{
    const size_t size = described->dimensions, symbols = described->symbols;
    const size_t most = described->forecasts->len / symbols;
    float *rows = g_new(float, (most * size));
    double *values = g_new(double, (most * size));
    uint32_t *weights = g_new0(uint32_t, most);
    points->node = g_new(SmNode, most);
    points->forecasts = g_new(float, (most * symbols));
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    size_t count = 0;
    const float *forecast = &g_array_index(described->forecasts, float, 0);
    for (SmNode node = 0; node < points->tree->size; node++) {
        if (!described->draws[node])
            continue;
        const float *feature = described->features + node * size;
        g_autoptr(GBytes) key = g_bytes_new_static(feature, size * sizeof *feature);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(known, key)); /* from 1 */
        if (!number) {
            for (size_t i = 0; i < size; i++)
                values[count * size + i] = rows[count * size + i] = feature[i];
            memcpy(points->forecasts + count * symbols, forecast, symbols * sizeof *forecast);
            points->node[count] = node;
            number = ++count;
            g_hash_table_insert(known, g_steal_pointer(&key), GSIZE_TO_POINTER(number));
        }
        weights[number - 1] += described->draws[node];
        forecast += symbols;
    }
    points->matrix = (SmMatrix){values, weights, count, size};
    return rows;
}

SmPoints *sm_points_new(const SmNetwork *network, const SmTree *tree, const bool *silent,
                        SmFeatureKind kind, size_t seed, size_t threads)
{
    const size_t symbols = network->shape.symbols;
    const size_t size = MIN(full_dimensions(kind, symbols), MAX_DIMENSIONS);
    g_autofree uint32_t *draws = draw_nodes(tree, kind, seed);
    g_autofree float *features = g_new0(float, (tree->size * size));
    g_autofree float *full = g_new(float, full_dimensions(kind, symbols));
    g_autofree float *call_mass = g_new(float, symbols);
    g_autofree bool *occurred = g_new0(bool, kind == SM_FEATURE_PAPER ? tree->size * symbols : 0);
    g_autoptr(GArray) forecasts = g_array_new(false, false, sizeof(float));
    Describer describer = {tree,     silent, kind,      symbols,  size,     draws,
                           features, full,   forecasts, occurred, call_mass};
    sm_forecast(network, tree, silent, describe, &describer);

    SmPoints *points = g_atomic_rc_box_new0(SmPoints);
    points->tree = sm_tree_ref(tree);
    g_autofree float *rows = gather_rows(points, &describer);
    points->row_of = g_new(uint32_t, tree->size);
    sm_nearest_rows(features, tree->size, rows, points->matrix.count, size, threads,
                    points->row_of);
    return points;
}

static void clear_points(void *data)
{
    SmPoints *points = data;
    sm_tree_unref(points->tree);
    g_free((void *)points->matrix.values);
    g_free((void *)points->matrix.weights);
    g_free(points->node);
    g_free(points->forecasts);
    g_free(points->row_of);
}

SM_DEFINE_SHARED(SmPoints, sm_points, clear_points)
