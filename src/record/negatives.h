#ifndef SM_NEGATIVES_H
#define SM_NEGATIVES_H
#include "record/explore.h"

/* Tries the explorer's shortest refusals again with other arguments, for the last call and for
 * all before it. A try that succeeds becomes one of its runs. Returns those that never did, as a
 * list of runs. */
GPtrArray *sm_negatives_confirm(SmExplorer *explorer);
#endif
