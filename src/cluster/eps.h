#ifndef SM_EPS_H
#define SM_EPS_H
#include "cluster/optics.h"

#define SM_MAX_EPS_VALUES ((size_t)1000)

/* low, low + step, ... up to high. A step of 0 stands for "suggest a range". */
typedef struct {
    double low, high, step;
} SmEpsRange;

/* Fails unless 0 <= low <= high, step > 0 and there are at most SM_MAX_EPS_VALUES. */
bool sm_eps_range_check(SmEpsRange range, GError **error);
size_t sm_eps_range_count(SmEpsRange range);
double sm_eps_range_value(SmEpsRange range, size_t index);

/* A range from the plot's valleys to its peaks, in round numbers. */
SmEpsRange sm_eps_suggest(const SmOptics *optics);
#endif
