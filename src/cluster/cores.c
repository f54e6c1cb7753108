#include "cluster/cores.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include <math.h>

enum { TILE = 256 }; /* points; the products of two tiles stay in the cache */
enum { MOST_NEIGHBOURS = 100000000 };

typedef struct {
    SmMatrix points;
    const SmSpace *space;
    size_t wanted, tiles, round;
    double *nearest; /* for each point, the wanted smallest squared distances so far, in order */
    float *slack;    /* for each point, of the largest of those */
} Search;

static void keep_nearest(const Search *search, size_t row, size_t other, double distance)
{
    double *nearest = search->nearest + row * search->wanted;
    const size_t last = search->wanted - 1;
    for (size_t weight = search->points.weights ? search->points.weights[other] : 1;
         weight > 0 && distance < nearest[last]; weight--) {
        size_t at = last;
        for (; at > 0 && nearest[at - 1] > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = distance;
        search->slack[row] = sm_space_slack(search->space, row, nearest[last]);
    }
}

/* Offers a row the points of a tile, given its products with them. */
static void offer_to_row(const Search *search, size_t row, SmTile tile, const float *products)
{
    const float *norms = search->space->norms + tile.first;
    for (size_t i = 0;
         (i = sm_first_below(products, norms, i, tile.count, -search->slack[row])) < tile.count;
         i++)
        keep_nearest(search, row, tile.first + i,
                     sm_squared_distance(search->points, row, tile.first + i));
}

static void offer_to_tile(const Search *search, size_t row, SmTile tile, const float *products)
{
    const float *slack = search->slack + tile.first, limit = -search->space->norms[row];
    for (size_t i = 0; (i = sm_first_below(products, slack, i, tile.count, limit)) < tile.count;
         i++)
        keep_nearest(search, tile.first + i, row,
                     sm_squared_distance(search->points, row, tile.first + i));
}

static SmTile tile_at(const Search *search, size_t index)
{
    return (SmTile){index * TILE, MIN(TILE, search->space->count - index * TILE)};
}

/* Tiles meet as in a tournament: each pair once, and each tile once in a round. So the products
 * serve both sides, and threads share no point. */
static void meet(void *data, size_t index)
{
    const Search *search = data;
    const size_t partner = (search->round + search->tiles - index) % search->tiles;
    if (partner < index)
        return;
    const SmTile rows = tile_at(search, index), columns = tile_at(search, partner);
    g_autofree float *products = g_new(float, (rows.count * columns.count));
    sm_space_products(search->space, rows, columns, products);
    for (size_t i = 0; i < rows.count; i++) {
        offer_to_row(search, rows.first + i, columns, products + i * columns.count);
        if (partner != index)
            offer_to_tile(search, rows.first + i, columns, products + i * columns.count);
    }
}

double *sm_core_distances(SmMatrix points, const SmSpace *space, size_t min_points, size_t threads,
                          const SmProgress *progress, GError **error)
{
    const size_t count = points.count, tiles = (count + TILE - 1) / TILE;
    if (count * min_points > MOST_NEIGHBOURS) {
        sm_fail(error, SM_ERROR_USAGE, "for %zu points, min-points can be at most %zu", count,
                MOST_NEIGHBOURS / count);
        return NULL;
    }
    g_autofree double *nearest = g_new(double, (count * min_points));
    g_autofree float *slack = g_new(float, count);
    for (size_t i = 0; i < count * min_points; i++)
        nearest[i] = INFINITY;
    for (size_t row = 0; row < count; row++)
        slack[row] = -INFINITY;
    Search search = {points, space, min_points, tiles, 0, nearest, slack};
    for (; search.round < tiles; search.round++) {
        if (!sm_progress(progress, "ordering", sm_share(search.round, 2 * tiles), error))
            return NULL;
        sm_parallel_for(threads, tiles, meet, &search);
    }
    double *core = g_new(double, count);
    for (size_t row = 0; row < count; row++)
        core[row] = sm_distance_of(nearest[(row + 1) * min_points - 1]);
    return core;
}
