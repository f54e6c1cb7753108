#include "cluster/centroids.h"
#include "base/matrix.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include "cluster/agglomerate.h"
#include "cluster/space.h"
#include <math.h>

enum { BLOCK_ROWS = 64, MAX_ROUNDS = 30 };

typedef struct {
    const float *rows, *norms;
    size_t count;
    SmOperand targets;
    uint32_t *nearest;
} Lookup;

static void look_up_block(void *data, size_t block)
{
    const Lookup *lookup = data;
    const size_t first = block * BLOCK_ROWS, rows = MIN(BLOCK_ROWS, lookup->count - first);
    const size_t size = lookup->targets.columns, targets = lookup->targets.rows;
    g_autofree float *products = g_new(float, (rows * targets));
    sm_multiply(-2, sm_rows(lookup->rows + first * size, rows, size), lookup->targets, 0, products);
    for (size_t row = 0; row < rows; row++) {
        const float *own = products + row * targets;
        for (size_t best = 0; best < targets;) {
            lookup->nearest[first + row] = (uint32_t)best;
            best = sm_first_below(own, lookup->norms, best + 1, targets,
                                  own[best] + lookup->norms[best]);
        }
    }
}

void sm_nearest_rows(const float *rows, size_t count, const float *targets, size_t target_count,
                     size_t dimensions, size_t threads, uint32_t *nearest)
{
    g_autofree float *norms = g_new0(float, target_count);
    for (size_t target = 0; target < target_count; target++)
        for (size_t i = target * dimensions; i < (target + 1) * dimensions; i++)
            norms[target] += targets[i] * targets[i];
    Lookup lookup = {rows, norms, count, sm_transposed(targets, target_count, dimensions), nearest};
    sm_parallel_for(threads, (count + BLOCK_ROWS - 1) / BLOCK_ROWS, look_up_block, &lookup);
}

/* Each centre is drawn by its weight and its squared distance from the earlier ones. */
static void seed_centres(SmMatrix points, const SmSpace *space, size_t k, size_t seed,
                         float *centres)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_autofree double *nearest = g_new(double, points.count);
    g_autofree float *products = g_new(float, points.count);
    for (size_t centre = 0; centre < k; centre++) {
        size_t drawn = 0;
        double total = 0;
        for (size_t row = 0; row < points.count; row++) {
            const double chance = points.weights[row] * (centre ? nearest[row] : 1);
            total += chance;
            if (gsl_rng_uniform(random) * total < chance)
                drawn = row;
        }
        memcpy(centres + centre * points.dimensions, space->values + drawn * points.dimensions,
               points.dimensions * sizeof *centres);
        sm_space_products(space, (SmTile){drawn, 1}, (SmTile){0, points.count}, products);
        for (size_t row = 0; row < points.count; row++) {
            const double distance = MAX(0, products[row] + space->norms[row] + space->norms[drawn]);
            nearest[row] = centre ? MIN(nearest[row], distance) : distance;
        }
    }
}

static void move_centres(const SmSpace *space, const uint32_t *weights, const uint32_t *cluster,
                         size_t k, float *centres)
{
    const size_t size = space->dimensions;
    g_autofree float *mass = g_new0(float, k);
    for (size_t row = 0; row < space->count; row++) {
        const float share = (float)weights[row] / (mass[cluster[row]] += (float)weights[row]);
        float *centre = centres + cluster[row] * size;
        for (size_t i = 0; i < size; i++)
            centre[i] += share * (space->values[row * size + i] - centre[i]);
    }
}

void sm_k_means(SmMatrix points, size_t k, size_t seed, uint32_t *cluster)
{
    g_autoptr(SmSpace) space = sm_space_new(points);
    g_autofree float *centres = g_new(float, (k * points.dimensions));
    g_autofree uint32_t *before = g_new0(uint32_t, points.count);
    seed_centres(points, space, k, seed, centres);
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        sm_nearest_rows(space->values, points.count, centres, k, points.dimensions, 1, cluster);
        if (memcmp(before, cluster, points.count * sizeof *cluster) == 0)
            return;
        memcpy(before, cluster, points.count * sizeof *cluster);
        move_centres(space, points.weights, cluster, k, centres);
    }
}

GArray *sm_ward(SmMatrix points)
{
    const size_t count = points.count;
    g_autoptr(SmSpace) space = sm_space_new(points);
    g_autofree float *costs = g_new(float, (count * count));
    sm_space_products(space, (SmTile){0, count}, (SmTile){0, count}, costs);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b <= a; b++) {
            const float left = (float)points.weights[a], right = (float)points.weights[b];
            const float distance = MAX(0, costs[a * count + b] + space->norms[a] + space->norms[b]);
            costs[a * count + b] = costs[b * count + a] = distance * left * right / (left + right);
        }
    }
    return sm_agglomerate(costs, points.weights, count, SM_LINK_WARD);
}
