#include "cluster/optics.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include "base/shared.h"
#include "cluster/space.h"
#include <gsl/gsl_blas.h>
#include <math.h>

/* Distances are squared until the result is written. */

enum { BLOCK_ROWS = 64, BLOCKS_A_REPORT = 16 };

typedef struct {
    SmMatrix points;
    const SmSpace *space;
    size_t min_points;
    size_t first_block;
    double *core;
} CoreSearch;

/* Keeps the smallest few distances in order, a point counting as often as its weight. */
static void keep_nearest(double *nearest, size_t count, double distance, size_t weight)
{
    for (; weight > 0 && distance < nearest[count - 1]; weight--) {
        size_t at = count - 1;
        for (; at > 0 && nearest[at - 1] > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = distance;
    }
}

static double core_distance(const CoreSearch *search, size_t row, const float *products,
                            double *nearest)
{
    const SmSpace *space = search->space;
    const size_t wanted = search->min_points;
    for (size_t i = 0; i < wanted; i++)
        nearest[i] = INFINITY;
    for (size_t other = 0; nearest[wanted - 1] > 0; other++) {
        const float limit = (float)(nearest[wanted - 1] * space->scale) - space->norms[row];
        other = sm_first_below(products, space->norms, other, space->count, limit);
        if (other == space->count)
            break;
        keep_nearest(nearest, wanted, sm_squared_distance(search->points, row, other),
                     search->points.weights ? search->points.weights[other] : 1);
    }
    return nearest[wanted - 1];
}

static void search_block(void *data, size_t block)
{
    const CoreSearch *search = data;
    const size_t count = search->space->count, first = (search->first_block + block) * BLOCK_ROWS;
    const size_t rows = MIN(BLOCK_ROWS, count - first);
    g_autofree float *products = g_new(float, (rows * count));
    g_autofree double *nearest = g_new(double, search->min_points);
    sm_space_products(search->space, first, rows, products);
    for (size_t i = 0; i < rows; i++)
        search->core[first + i] = core_distance(search, first + i, products + i * count, nearest);
}

static bool find_cores(CoreSearch *search, size_t threads, const SmProgress *progress,
                       GError **error)
{
    const size_t blocks = (search->space->count + BLOCK_ROWS - 1) / BLOCK_ROWS;
    for (; search->first_block < blocks; search->first_block += BLOCKS_A_REPORT) {
        if (!sm_progress(progress, "ordering", sm_share(search->first_block, 2 * blocks), error))
            return false;
        sm_parallel_for(threads, MIN(BLOCKS_A_REPORT, blocks - search->first_block), search_block,
                        search);
    }
    return true;
}

/* The points not yet ordered, packed at the front of the space. */
typedef struct {
    SmSpace *space;
    uint32_t *row;
    double *reach;
    float *rough_reach; /* in the space's scale; at least the exact one */
    float *slack;       /* norm - rough reach: an offer can only help if it undercuts this */
    float *products;
} Remaining;

static void remove_point(Remaining *rest, size_t at, float *taken)
{
    SmSpace *space = rest->space;
    const size_t last = --space->count, size = space->dimensions;
    memcpy(taken, space->values + at * size, size * sizeof(float));
    memmove(space->values + at * size, space->values + last * size, size * sizeof(float));
    space->norms[at] = space->norms[last];
    rest->row[at] = rest->row[last];
    rest->reach[at] = rest->reach[last];
    rest->rough_reach[at] = rest->rough_reach[last];
    rest->slack[at] = rest->slack[last];
}

static void offer_reach(Remaining *rest, SmMatrix points, size_t row, const float *values,
                        float norm, double core)
{
    const SmSpace *space = rest->space;
    const size_t count = space->count, size = space->dimensions;
    const gsl_matrix_float all = {count, size, size, space->values, NULL, 0};
    const gsl_vector_float one = {size, 1, (float *)values, NULL, 0};
    gsl_vector_float products = {count, 1, rest->products, NULL, 0};
    gsl_blas_sgemv(CblasNoTrans, -2, &all, &one, 0, &products);
    for (size_t at = 0;
         (at = sm_first_below(rest->products, rest->slack, at, count, -norm)) < count; at++) {
        if (rest->reach[at] <= core)
            continue;
        const double distance = sm_squared_distance(points, row, rest->row[at]);
        rest->reach[at] = MIN(rest->reach[at], MAX(core, distance));
        rest->rough_reach[at] = nextafterf((float)(rest->reach[at] * space->scale), INFINITY);
        rest->slack[at] = space->norms[at] - rest->rough_reach[at];
    }
}

static size_t most_reachable(const Remaining *rest)
{
    const float *rough = rest->rough_reach;
    const size_t count = rest->space->count;
    size_t best = 0;
    for (size_t at = 1; at < count; at++) {
        if (isfinite(rough[best]))
            at = sm_first_below(rough, rough, at, count, nextafterf(2 * rough[best], INFINITY));
        if (at < count &&
            (rest->reach[at] < rest->reach[best] ||
             (rest->reach[at] == rest->reach[best] && rest->row[at] < rest->row[best])))
            best = at;
    }
    return best;
}

static bool order_points(SmOptics *optics, SmMatrix points, SmSpace *space, const double *core,
                         const SmProgress *progress, GError **error)
{
    const size_t count = points.count;
    g_autofree uint32_t *row = g_new(uint32_t, count);
    g_autofree double *reach = g_new(double, count);
    g_autofree float *floats = g_new0(float, 3 * count + points.dimensions);
    Remaining rest = {space, row, reach, floats, floats + count, floats + 2 * count};
    float *taken = floats + 3 * count;
    for (uint32_t i = 0; i < count; i++) {
        row[i] = i;
        reach[i] = rest.rough_reach[i] = INFINITY;
        rest.slack[i] = -INFINITY;
    }
    for (size_t rank = 0; rank < count; rank++) {
        if (rank % 256 == 0 &&
            !sm_progress(progress, "ordering", sm_share(count + rank, 2 * count), error))
            return false;
        const size_t at = most_reachable(&rest);
        const uint32_t point = row[at];
        const float norm = space->norms[at];
        optics->point[rank] = point;
        optics->weight[rank] = points.weights ? points.weights[point] : 1;
        optics->reachability[rank] = sqrt(reach[at]);
        optics->core[rank] = sqrt(core[point]);
        remove_point(&rest, at, taken);
        if (space->count > 0 && isfinite(core[point]))
            offer_reach(&rest, points, point, taken, norm, core[point]);
    }
    return true;
}

SmOptics *sm_optics_new(SmMatrix points, size_t min_points, size_t threads,
                        const SmProgress *progress, GError **error)
{
    const size_t count = points.count;
    g_autoptr(SmOptics) optics = g_atomic_rc_box_new(SmOptics);
    *optics = (SmOptics){count,
                         min_points,
                         g_new(uint32_t, count),
                         g_new(uint32_t, count),
                         g_new(double, count),
                         g_new(double, count)};
    g_autoptr(SmSpace) space = sm_space_new(points);
    g_autofree double *core = g_new(double, count);
    CoreSearch search = {points, space, min_points, 0, core};
    if (!find_cores(&search, threads, progress, error) ||
        !order_points(optics, points, space, core, progress, error))
        return NULL;
    return g_steal_pointer(&optics);
}

static void clear_optics(void *data)
{
    SmOptics *optics = data;
    g_free(optics->point);
    g_free(optics->weight);
    g_free(optics->reachability);
    g_free(optics->core);
}

SM_DEFINE_SHARED(SmOptics, sm_optics, clear_optics)

size_t sm_optics_clusters(const SmOptics *optics, double eps, uint32_t *cluster)
{
    /* A core point that no earlier one reaches within eps starts the next cluster. */
    uint32_t count = 0;
    for (size_t rank = 0; rank < optics->count; rank++) {
        const bool is_core = optics->core[rank] <= eps;
        count += is_core && optics->reachability[rank] > eps;
        cluster[rank] = is_core ? count - 1 : SM_OUTLIER;
    }
    return count;
}
