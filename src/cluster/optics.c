#include "cluster/optics.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include "base/shared.h"
#include "cluster/space.h"
#include <float.h>
#include <gsl/gsl_blas.h>
#include <math.h>

/* As scikit-learn does, so that distances which differ only by rounding count as tied. */
static double distance_of(double squared)
{
    return rint(sqrt(squared) * 1e15) / 1e15;
}

enum { BLOCK_ROWS = 128, TILE_COLUMNS = 384, BLOCKS_A_REPORT = 16 }; /* a tile stays in the cache */

typedef struct {
    SmMatrix points;
    const SmSpace *space;
    size_t min_points;
    size_t first_block;
    double *core;
} CoreSearch;

/* Keeps the smallest few squared distances in order, a point counting as often as its weight. */
static void keep_nearest(double *nearest, size_t count, double distance, size_t weight)
{
    for (; weight > 0 && distance < nearest[count - 1]; weight--) {
        size_t at = count - 1;
        for (; at > 0 && nearest[at - 1] > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = distance;
    }
}

/* Offers a row the points of one tile, given its products with them. */
static void search_tile(const CoreSearch *search, size_t row, SmTile tile, const float *products,
                        double *nearest)
{
    const SmSpace *space = search->space;
    const size_t wanted = search->min_points;
    for (size_t at = 0; nearest[wanted - 1] > 0; at++) {
        const float limit = (float)(nearest[wanted - 1] * space->scale) - space->norms[row];
        at = sm_first_below(products, space->norms + tile.first, at, tile.count, limit);
        if (at == tile.count)
            break;
        const size_t other = tile.first + at;
        keep_nearest(nearest, wanted, sm_squared_distance(search->points, row, other),
                     search->points.weights ? search->points.weights[other] : 1);
    }
}

static void search_block(void *data, size_t block)
{
    const CoreSearch *search = data;
    const size_t count = search->space->count, wanted = search->min_points;
    const size_t first = (search->first_block + block) * BLOCK_ROWS;
    const SmTile rows = {first, MIN(BLOCK_ROWS, count - first)};
    g_autofree float *products = g_new(float, (BLOCK_ROWS * TILE_COLUMNS));
    g_autofree double *nearest = g_new(double, (rows.count * wanted));
    for (size_t i = 0; i < rows.count * wanted; i++)
        nearest[i] = INFINITY;
    for (SmTile tile = {0}; tile.first < count; tile.first += TILE_COLUMNS) {
        tile.count = MIN(TILE_COLUMNS, count - tile.first);
        sm_space_products(search->space, rows, tile, products);
        for (size_t i = 0; i < rows.count; i++)
            search_tile(search, first + i, tile, products + i * tile.count, nearest + i * wanted);
    }
    for (size_t i = 0; i < rows.count; i++)
        search->core[first + i] = distance_of(nearest[(i + 1) * wanted - 1]);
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

/* The points not yet ordered, packed at the front of each array. */
typedef struct {
    size_t count;
    gsl_matrix_float *columns; /* a column for each, which BLAS runs through faster than rows */
    uint32_t *row;
    double *reach;
    float *rough_reach; /* squared, in the space's scale; at least the exact one */
    float *slack;       /* norm - rough reach: an offer can only help if it undercuts this */
    float *products;
} Remaining;

static void remove_point(Remaining *rest, size_t at)
{
    const size_t last = --rest->count;
    gsl_matrix_float_swap_columns(rest->columns, at, last);
    rest->row[at] = rest->row[last];
    rest->reach[at] = rest->reach[last];
    rest->rough_reach[at] = rest->rough_reach[last];
    rest->slack[at] = rest->slack[last];
}

static void offer_reach(Remaining *rest, SmMatrix points, const SmSpace *space, size_t row,
                        double core)
{
    const size_t count = rest->count, size = space->dimensions;
    const gsl_matrix_float all = {size, count, rest->columns->tda, rest->columns->data, NULL, 0};
    const gsl_vector_float one = {size, 1, space->values + row * size, NULL, 0};
    gsl_blas_sgemv(CblasTrans, -2, &all, &one, 0,
                   &(gsl_vector_float){count, 1, rest->products, NULL, 0});
    for (size_t at = 0;
         (at = sm_first_below(rest->products, rest->slack, at, count, -space->norms[row])) < count;
         at++) {
        if (rest->reach[at] <= core)
            continue;
        const double distance = distance_of(sm_squared_distance(points, row, rest->row[at]));
        rest->reach[at] = MIN(rest->reach[at], MAX(core, distance));
        rest->rough_reach[at] =
            (float)(rest->reach[at] * rest->reach[at] * space->scale) * (1 + 2 * FLT_EPSILON) +
            FLT_MIN;
        rest->slack[at] = space->norms[rest->row[at]] - rest->rough_reach[at];
    }
}

static size_t most_reachable(const Remaining *rest)
{
    const float *rough = rest->rough_reach;
    const size_t count = rest->count;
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

static bool order_points(SmOptics *optics, SmMatrix points, const SmSpace *space,
                         const double *core, const SmProgress *progress, GError **error)
{
    const size_t count = points.count;
    g_autofree uint32_t *row = g_new(uint32_t, count);
    g_autofree double *reach = g_new(double, count);
    g_autofree float *floats = g_new0(float, (count * (3 + points.dimensions)));
    gsl_matrix_float columns = {points.dimensions, count, count, floats + 3 * count, NULL, 0};
    gsl_matrix_float_transpose_memcpy(
        &columns,
        &(gsl_matrix_float){count, points.dimensions, points.dimensions, space->values, NULL, 0});
    Remaining rest = {count, &columns, row, reach, floats, floats + count, floats + 2 * count};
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
        optics->point[rank] = point;
        optics->weight[rank] = points.weights ? points.weights[point] : 1;
        optics->reachability[rank] = reach[at];
        optics->core[rank] = core[point];
        remove_point(&rest, at);
        if (rest.count > 0 && isfinite(core[point]))
            offer_reach(&rest, points, space, point, core[point]);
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
