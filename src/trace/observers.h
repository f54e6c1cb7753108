#ifndef SM_OBSERVERS_H
#define SM_OBSERVERS_H
#include "trace/tree.h"

typedef enum {
    SM_BY_NAME,     /* size, getX, isX */
    SM_BY_BYTECODE, /* it writes no field */
    SM_BY_TRACES,   /* they contradict what the name suggests */
    SM_BY_USER
} SmObserverBasis;

/* Whether a call leaves the state as it is, and who says so. */
typedef struct {
    bool observes;
    SmObserverBasis basis;
} SmObserver;

/* A guess for each call of the tree's alphabet. known is as in SmRequest, or NULL.
 * Free with g_free(). */
SmObserver *sm_observers_guess(const SmTree *tree, GHashTable *known);

/* For each event: whether it is an observer without an outcome, and so says nothing about what
 * follows. Free with g_free(). */
bool *sm_observers_silent(const SmEvents *events, const SmObserver *observers);
#endif
