#ifndef SM_OPTIONS_H
#define SM_OPTIONS_H
#include "cluster/eps.h"
#include "trace/traces.h"

typedef enum {
    SM_METHOD_DEFAULT,
    SM_METHOD_PAPER,
    SM_METHOD_K_TAILS,
    SM_METHOD_K_MEANS,
    SM_METHOD_WARD,
    SM_METHOD_FOLLOWS /* the directly-follows graph of process mining */
} SmMineMethod;

typedef enum {
    SM_REPAIR_AUTO,    /* the method's own */
    SM_REPAIR_PRODUCT, /* with the rule's monitor, then minimised */
    SM_REPAIR_PAPER    /* Algorithm 2 */
} SmRepair;

/* Sizes of 0 mean "the method's own". */
typedef struct {
    SmMineMethod method;
    SmEpsRange eps;
    size_t min_points;
    size_t seed, threads;
    size_t layers, hidden, steps; /* of the LSTM */
    size_t k;                     /* a baseline's tail length or number of clusters */
    bool baselines;               /* list the baselines among the candidates */
    bool no_observers, no_polish, no_rules;
    bool no_refine; /* no polish and no rules */
    SmRepair repair;
    size_t rounds; /* the paper's T */
    double noise;  /* the share of events that may be stray */
    size_t max_states;
    SmPartial partial;
} SmMineOptions;

extern const SmMineOptions sm_mine_defaults;

static inline bool sm_options_mine_guards(const SmMineOptions *options)
{
    return options->method == SM_METHOD_DEFAULT && !options->no_rules && !options->no_refine;
}
#endif
