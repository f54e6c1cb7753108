#include "cluster/agglomerate.h"
#include "cluster/centroids.h"
#include "cluster/eps.h"
#include "cluster/outliers.h"
#include "support/support.h"
#include <math.h>

enum { COUNT = 150, MANY = 800, MIN_POINTS = 5 };

/* Blobs on a grid, so that ties and duplicates are common and distances are exact. */
static double *random_points(gsl_rng *random, size_t count, size_t dimensions, double offset)
{
    double *values = g_new(double, (count * dimensions));
    for (size_t row = 0; row < count; row++) {
        const double blob = (double)gsl_rng_uniform_int(random, 4);
        for (size_t i = 0; i < dimensions; i++)
            values[row * dimensions + i] =
                offset + blob * 7 + (double)gsl_rng_uniform_int(random, row % 9 ? 4 : 30);
    }
    return values;
}

static double distance(SmMatrix points, size_t a, size_t b)
{
    double sum = 0;
    for (size_t i = 0; i < points.dimensions; i++)
        sum += pow(
            points.values[a * points.dimensions + i] - points.values[b * points.dimensions + i], 2);
    return sqrt(sum);
}

static size_t neighbours(SmMatrix points, size_t row, double eps)
{
    size_t count = 0;
    for (size_t other = 0; other < points.count; other++)
        count +=
            distance(points, row, other) <= eps ? points.weights ? points.weights[other] : 1 : 0;
    return count;
}

static double core_distance(SmMatrix points, size_t row)
{
    double least = INFINITY;
    for (size_t other = 0; other < points.count; other++) {
        const double eps = distance(points, row, other);
        if (eps < least && neighbours(points, row, eps) >= MIN_POINTS)
            least = eps;
    }
    return least;
}

Test(optics, agrees_with_brute_force)
{
    g_autoptr(gsl_rng) random = sm_random_new(1);
    for (size_t round = 0; round < 8; round++) {
        const size_t count = round == 1 || round == 2 ? MANY : COUNT; /* several tiles, or one */
        g_autofree double *values =
            random_points(random, count, 1 + round * round, round % 3 ? 0 : 1e9);
        uint32_t weights[MANY];
        double reach[MANY];
        bool done[MANY] = {0};
        for (size_t i = 0; i < count; i++) {
            weights[i] = 1 + (uint32_t)gsl_rng_uniform_int(random, 3);
            reach[i] = INFINITY;
        }
        const SmMatrix points = {values, round % 2 ? weights : NULL, count, 1 + round * round};
        g_autoptr(SmOptics) optics = sm_optics_new(points, MIN_POINTS, 2, NULL, NULL);
        for (size_t rank = 0; rank < count; rank++) {
            size_t next = count;
            for (size_t i = 0; i < count; i++)
                next = !done[i] && (next == count || reach[i] < reach[next]) ? i : next;
            const double core = core_distance(points, next);
            cr_assert_eq(optics->point[rank], next);
            cr_assert_float_eq(optics->core[rank], core, 1e-9);
            cr_assert(rank ? fabs(optics->reachability[rank] - reach[next]) < 1e-9
                           : isinf(optics->reachability[0]));
            done[next] = true;
            for (size_t i = 0; i < count; i++)
                reach[i] = MIN(reach[i], MAX(core, distance(points, next, i)));
        }
    }
}

/* The paper's Algorithm 1 as it is written; -1 for a point that is not core. */
static size_t algorithm_1(SmMatrix points, double eps, int *label)
{
    bool waiting[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        waiting[i] = neighbours(points, i, eps) >= MIN_POINTS;
        label[i] = -1;
    }
    size_t clusters = 0;
    for (size_t seed = 0; seed < COUNT; seed++) {
        if (!waiting[seed])
            continue;
        size_t queue[COUNT] = {seed}, length = 1;
        waiting[seed] = false;
        for (size_t at = 0; at < length; at++) {
            label[queue[at]] = (int)clusters;
            for (size_t i = 0; i < COUNT; i++) {
                if (waiting[i] && distance(points, queue[at], i) <= eps) {
                    waiting[i] = false;
                    queue[length++] = i;
                }
            }
        }
        clusters++;
    }
    return clusters;
}

static void assert_joins_nearest(SmMatrix points, size_t row, const int *label,
                                 const uint32_t *cluster)
{
    double nearest = INFINITY, own = INFINITY;
    for (size_t i = 0; i < COUNT; i++) {
        nearest = label[i] >= 0 ? MIN(nearest, distance(points, row, i)) : nearest;
        own =
            label[i] >= 0 && cluster[i] == cluster[row] ? MIN(own, distance(points, row, i)) : own;
    }
    cr_assert_eq(own, nearest);
}

Test(optics, one_ordering_gives_algorithm_1_for_every_eps)
{
    g_autoptr(gsl_rng) random = sm_random_new(2);
    g_autofree double *values = random_points(random, COUNT, 3, 0);
    const SmMatrix points = {values, NULL, COUNT, 3};
    g_autoptr(SmOptics) optics = sm_optics_new(points, MIN_POINTS, 1, NULL, NULL);
    g_autoptr(SmOutliers) outliers = sm_outliers_new(points, optics, 2);
    for (size_t step = 0; step < 60; step++) {
        int label[COUNT];
        uint32_t cluster[COUNT];
        const double eps = (double)step / 4;
        cr_assert_eq(sm_outliers_assign(outliers, eps, cluster).clusters,
                     algorithm_1(points, eps, label));
        for (size_t a = 0; a < COUNT; a++) {
            assert_joins_nearest(points, a, label, cluster);
            for (size_t b = 0; b < a && label[a] >= 0; b++)
                if (label[b] >= 0 && (label[a] == label[b]) != (cluster[a] == cluster[b]))
                    cr_assert_fail("points %zu and %zu at eps %g", a, b, eps);
        }
    }
}

static const double three_groups[] = {0,   0.1, 0.2, 0.3, 0.4, 5,   5.1, 5.2,
                                      5.3, 5.4, 9,   9.1, 9.2, 9.3, 9.4};

Test(optics, the_suggested_range_passes_through_the_valleys)
{
    g_autoptr(SmOptics) optics =
        sm_optics_new((SmMatrix){three_groups, NULL, 15, 1}, 3, 1, NULL, NULL);
    const SmEpsRange range = sm_eps_suggest(optics);
    bool found[16] = {0};
    uint32_t cluster[15];
    for (size_t i = 0; i < sm_eps_range_count(range); i++)
        found[sm_optics_clusters(optics, sm_eps_range_value(range, i), cluster)] = true;
    cr_assert(found[1] && found[2] && found[3]);
    cr_assert_eq(sm_eps_range_count((SmEpsRange){0.3, 4.3, 0.5}), 9);
}

Test(optics, the_baselines_find_plain_groups)
{
    uint32_t weights[15], by_means[15], by_ward[15];
    for (size_t i = 0; i < 15; i++)
        weights[i] = 1;
    const SmMatrix points = {three_groups, weights, 15, 1};
    g_autoptr(GArray) merges = sm_ward(points);
    sm_agglomerate_cut(merges, 12, by_ward);
    sm_k_means(points, 3, 1, by_means);
    for (size_t a = 0; a < 15; a++) {
        cr_assert_eq(by_ward[a], a / 5);
        for (size_t b = 0; b < a; b++)
            cr_assert_eq(by_means[a] == by_means[b], a / 5 == b / 5);
    }
}
