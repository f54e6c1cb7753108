#ifndef SM_PARALLEL_H
#define SM_PARALLEL_H
#include <stddef.h>

typedef void (*SmJob)(void *data, size_t index);

/* Runs job for each index below count and returns when all are done. threads 0 means one for
 * each core. Results must not depend on which thread runs an index, or in what order. */
void sm_parallel_for(size_t threads, size_t count, SmJob job, void *data);
#endif
