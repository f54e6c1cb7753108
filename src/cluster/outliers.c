#include "cluster/outliers.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include "base/shared.h"
#include "cluster/space.h"
#include <math.h>

enum { BLOCK_ROWS = 64 };

/* As eps grows, points become core one by one. Only a few of them are nearer to a given point
 * than all before, and its list of those answers for every eps. */
struct SmOutliers {
    SmOptics *optics;
    GPtrArray *records; /* by rank: a GArray of ranks */
};

typedef struct {
    SmOutliers *outliers;
    const uint32_t *ranks; /* by rising core distance, as the next two are */
    SmMatrix points;
    const SmSpace *space;
} Search;

static void search_block(void *data, size_t block)
{
    const Search *search = data;
    const SmSpace *space = search->space;
    const size_t first = block * BLOCK_ROWS, rows = MIN(BLOCK_ROWS, space->count - first);
    g_autofree float *products = g_new(float, rows * space->count);
    sm_space_products(space, (SmTile){first, rows}, (SmTile){0, first + rows}, products);
    for (size_t row = first; row < first + rows; row++) {
        GArray *records = g_array_new(false, false, sizeof(uint32_t));
        double nearest = INFINITY;
        for (size_t other = 0; other < row; other++) {
            other = sm_first_below(products + (row - first) * (first + rows), space->norms, other,
                                   row, (float)(nearest * space->scale) - space->norms[row]);
            const double distance = sm_squared_distance(search->points, row, other);
            if (other < row && distance < nearest) {
                nearest = distance;
                g_array_append_val(records, search->ranks[other]);
            }
        }
        search->outliers->records->pdata[search->ranks[row]] = records;
    }
}

static int by_core_distance(const void *a, const void *b, void *data)
{
    const double *core = data;
    return SM_COMPARE(core[*(const uint32_t *)a], core[*(const uint32_t *)b]);
}

SmOutliers *sm_outliers_new(SmMatrix points, const SmOptics *optics, size_t threads)
{
    const size_t count = points.count, size = points.dimensions;
    g_autofree uint32_t *ranks = g_new(uint32_t, count);
    for (uint32_t rank = 0; rank < count; rank++)
        ranks[rank] = rank;
    g_qsort_with_data(ranks, (int)count, sizeof *ranks, by_core_distance, optics->core);
    g_autofree double *values = g_new(double, (count * size));
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * size, points.values + optics->point[ranks[i]] * size,
               size * sizeof *values);
    const SmMatrix sorted = {values, NULL, count, size};
    g_autoptr(SmSpace) space = sm_space_new(sorted);

    SmOutliers *outliers = g_atomic_rc_box_new(SmOutliers);
    *outliers = (SmOutliers){sm_optics_ref(optics),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_set_size(outliers->records, (int)count);
    sm_parallel_for(threads, (count + BLOCK_ROWS - 1) / BLOCK_ROWS, search_block,
                    &(Search){outliers, ranks, sorted, space});
    return outliers;
}

static void clear_outliers(void *data)
{
    SmOutliers *outliers = data;
    sm_optics_unref(outliers->optics);
    g_ptr_array_unref(outliers->records);
}

SM_DEFINE_SHARED(SmOutliers, sm_outliers, clear_outliers)

SmClusterCounts sm_outliers_assign(const SmOutliers *outliers, double eps, uint32_t *cluster)
{
    const SmOptics *optics = outliers->optics;
    g_autofree uint32_t *by_rank = g_new(uint32_t, optics->count);
    SmClusterCounts counts = {sm_optics_clusters(optics, eps, by_rank), 0};
    for (size_t rank = 0; rank < optics->count; rank++) {
        uint32_t *own = &cluster[optics->point[rank]];
        *own = by_rank[rank];
        if (*own != SM_OUTLIER)
            continue;
        *own = 0;
        counts.outliers += optics->weight[rank];
        const GArray *records = outliers->records->pdata[rank];
        for (size_t i = 0; i < records->len; i++)
            if (by_rank[g_array_index(records, uint32_t, i)] != SM_OUTLIER)
                *own = by_rank[g_array_index(records, uint32_t, i)];
    }
    return counts;
}
