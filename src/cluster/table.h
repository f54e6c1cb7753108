#ifndef SM_CLUSTER_TABLE_H
#define SM_CLUSTER_TABLE_H
#include "base/error.h"

/* Reads rows of numbers from a CSV file, below any rows of words such as a header. Returns them
 * end to end as an array of double, with at least one row of *dimensions. */
GArray *sm_read_points(const char *path, size_t *dimensions, GError **error);
#endif
