#include "cluster/optics.h"
#include "base/numeric.h"
#include "base/shared.h"
#include "cluster/cores.h"
#include <float.h>
#include <gsl/gsl_blas.h>
#include <math.h>

enum { MOST_OFFERS = 256, MOST_PRODUCTS = 65536 }; /* so many stay in the cache */

/* The points not yet ordered, packed at the front of each array. */
typedef struct {
    size_t count;
    size_t next;               /* the place of the most reachable */
    gsl_matrix_float *columns; /* a column for each, which BLAS runs through faster than rows */
    uint32_t *row;
    double *reach;
    float *rough_reach; /* squared, in the space's scale; at least the exact one */
    float *slack;       /* norm - rough reach: an offer can only help if it undercuts this */
} Remaining;

static void consider_next(Remaining *rest, size_t at)
{
    const double reach = rest->reach[at], least = rest->reach[rest->next];
    if (reach < least || (reach == least && rest->row[at] < rest->row[rest->next]))
        rest->next = at;
}

static void find_next(Remaining *rest)
{
    const float *rough = rest->rough_reach;
    rest->next = 0;
    for (size_t at = 1; at < rest->count; at++) {
        if (rough[at] > rough[rest->next])
            at = sm_first_below(rough, rough, at, rest->count,
                                2 * rough[rest->next] * (1 + 2 * FLT_EPSILON) + FLT_MIN);
        if (at < rest->count)
            consider_next(rest, at);
    }
}

static void remove_next(Remaining *rest)
{
    const size_t at = rest->next, last = --rest->count;
    gsl_matrix_float_swap_columns(rest->columns, at, last);
    rest->row[at] = rest->row[last];
    rest->reach[at] = rest->reach[last];
    rest->rough_reach[at] = rest->rough_reach[last];
    rest->slack[at] = rest->slack[last];
    find_next(rest);
}

/* An ordered point offers the others no reach below its core distance. So its offers can wait
 * while some point is closer than that, and many are then made by one product of matrices. */
typedef struct {
    SmMatrix points;
    const SmSpace *space;
    const double *core;
    size_t count;
    uint32_t row[MOST_OFFERS];
    double least_core;
    float *values; /* their rows of the space */
    float *products;
} Offers;

static void put_off(Offers *offers, uint32_t row)
{
    const size_t size = offers->space->dimensions;
    memcpy(offers->values + offers->count * size, offers->space->values + row * size,
           size * sizeof(float));
    offers->row[offers->count++] = row;
    offers->least_core = MIN(offers->least_core, offers->core[row]);
}

static void offer_to_tile(const Offers *offers, size_t row, const float *products, SmTile tile,
                          Remaining *rest)
{
    const SmSpace *space = offers->space;
    const double core = offers->core[row];
    for (size_t i = 0; (i = sm_first_below(products, rest->slack + tile.first, i, tile.count,
                                           -space->norms[row])) < tile.count;
         i++) {
        const size_t at = tile.first + i;
        if (rest->reach[at] <= core)
            continue;
        const double distance =
            sm_distance_of(sm_squared_distance(offers->points, row, rest->row[at]));
        rest->reach[at] = MIN(rest->reach[at], MAX(core, distance));
        rest->rough_reach[at] = sm_space_rough(space, rest->reach[at] * rest->reach[at]);
        rest->slack[at] = space->norms[rest->row[at]] - rest->rough_reach[at];
        consider_next(rest, at);
    }
}

/* Writes -2 a.b, with a row for each offer. */
static void multiply(const Offers *offers, const Remaining *rest, SmTile tile)
{
    enum { FEW = 4 }; /* rows, below which a product of matrices does not pay */
    const size_t size = offers->space->dimensions, rows = offers->count;
    const gsl_matrix_float columns = {
        size, tile.count, rest->columns->tda, rest->columns->data + tile.first, NULL, 0};
    memset(offers->products, 0, rows * tile.count * sizeof(float));
    if (rows >= FEW) {
        gsl_blas_sgemm(
            CblasNoTrans, CblasNoTrans, -2,
            &(gsl_matrix_float){rows, size, size, offers->values, NULL, 0}, &columns, 1,
            &(gsl_matrix_float){rows, tile.count, tile.count, offers->products, NULL, 0});
        return;
    }
    for (size_t i = 0; i < rows; i++)
        gsl_blas_sgemv(
            CblasTrans, -2, &columns,
            &(gsl_vector_float){size, 1, offers->values + i * size, NULL, 0}, 1,
            &(gsl_vector_float){tile.count, 1, offers->products + i * tile.count, NULL, 0});
}

static void make_offers(Offers *offers, Remaining *rest)
{
    const size_t width = MOST_PRODUCTS / offers->count;
    for (SmTile tile = {0}; tile.first < rest->count; tile.first += width) {
        tile.count = MIN(width, rest->count - tile.first);
        multiply(offers, rest, tile);
        for (size_t i = 0; i < offers->count; i++)
            offer_to_tile(offers, offers->row[i], offers->products + i * tile.count, tile, rest);
    }
    offers->count = 0;
    offers->least_core = INFINITY;
}

static bool order_points(SmOptics *optics, SmMatrix points, const SmSpace *space,
                         const double *core, const SmProgress *progress, GError **error)
{
    const size_t count = points.count;
    g_autofree uint32_t *row = g_new(uint32_t, count);
    g_autofree double *reach = g_new(double, count);
    g_autofree float *floats = g_new0(float, (count * (2 + points.dimensions)));
    gsl_matrix_float columns = {points.dimensions, count, count, floats + 2 * count, NULL, 0};
    gsl_matrix_float_transpose_memcpy(
        &columns,
        &(gsl_matrix_float){count, points.dimensions, points.dimensions, space->values, NULL, 0});
    Remaining rest = {count, 0, &columns, row, reach, floats, floats + count};
    g_autofree float *values = g_new(float, (MOST_OFFERS * points.dimensions));
    g_autofree float *products = g_new(float, MOST_PRODUCTS);
    Offers offers = {
        points, space, core, .least_core = INFINITY, .values = values, .products = products};
    for (uint32_t i = 0; i < count; i++) {
        row[i] = i;
        reach[i] = rest.rough_reach[i] = INFINITY;
        rest.slack[i] = -INFINITY;
    }
    for (size_t rank = 0; rank < count; rank++) {
        if (rank % 256 == 0 &&
            !sm_progress(progress, "ordering", sm_share(count + rank, 2 * count), error))
            return false;
        if (offers.count == MOST_OFFERS ||
            (offers.count > 0 && offers.least_core <= reach[rest.next]))
            make_offers(&offers, &rest);
        const uint32_t point = row[rest.next];
        optics->point[rank] = point;
        optics->weight[rank] = points.weights ? points.weights[point] : 1;
        optics->reachability[rank] = reach[rest.next];
        optics->core[rank] = core[point];
        remove_next(&rest);
        if (isfinite(core[point]))
            put_off(&offers, point);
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
    g_autofree double *core =
        sm_core_distances(points, space, min_points, threads, progress, error);
    if (!core || !order_points(optics, points, space, core, progress, error))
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
