#ifndef SM_SPACE_H
#define SM_SPACE_H
#include "cluster/optics.h"

/* Points laid out for BLAS: centred, scaled and in single precision. A squared distance found as
 * norm(a) + norm(b) - 2 a.b is quick but rough, so it serves to rule pairs out. */
typedef struct {
    size_t count, dimensions;
    float *values;
    float *norms; /* squared lengths, shrunk so that rounding never overstates a distance */
    double scale; /* of squared distances, against the original's */
} SmSpace;

SmSpace *sm_space_new(SmMatrix points);
void sm_space_free(SmSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSpace, sm_space_free)

/* Consecutive points. */
typedef struct {
    size_t first, count;
} SmTile;

/* Writes -2 a.b, with a row for each point a of rows and in it each point b of columns. */
void sm_space_products(const SmSpace *space, SmTile rows, SmTile columns, float *products);

/* A squared distance in the space's scale, rounded so that it is at least the exact one. */
float sm_space_rough(const SmSpace *space, double squared);

/* A point can be within a squared distance of row only if their product, its norm and this slack
 * sum to less than 0. For a distance of 0 none can. */
float sm_space_slack(const SmSpace *space, size_t row, double squared);

/* The first index from start at which first[i] + second[i] is below limit; or count. */
size_t sm_first_below(const float *first, const float *second, size_t start, size_t count,
                      float limit);

/* The exact squared distance between two rows. */
double sm_squared_distance(SmMatrix points, size_t a, size_t b);

/* Its root, rounded as scikit-learn does, so that distances which differ only by rounding tie. */
double sm_distance_of(double squared);
#endif
