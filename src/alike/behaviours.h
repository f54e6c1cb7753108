#ifndef SM_ALIKE_BEHAVIOURS_H
#define SM_ALIKE_BEHAVIOURS_H
#include "alike/alike.h"

/* The 13 features of Reinhartz-Berger and Abbas (2020). */
typedef enum {
    SM_FEATURE_PARAMETRIC, /* shares of the links between its operations, as in SmMechanism */
    SM_FEATURE_SUBTYPING,
    SM_FEATURE_OVERLOADING,
    SM_FEATURE_LEAST_CALLERS,
    SM_FEATURE_MOST_CALLERS,
    SM_FEATURE_MEAN_CALLERS,
    SM_FEATURE_LEAST_CALLEES,
    SM_FEATURE_MOST_CALLEES,
    SM_FEATURE_MEAN_CALLEES,
    SM_FEATURE_INSTRUCTIONS,
    SM_FEATURE_OPERATIONS,
    SM_FEATURE_CLASSES,
    SM_FEATURE_SYSTEMS,
    SM_FEATURE_COUNT
} SmFeature;
extern const char *const sm_feature_names[SM_FEATURE_COUNT];

typedef enum {
    SM_SPECIFIC,   /* one behaviour of the domain */
    SM_GENERAL,    /* several mixed */
    SM_IRRELEVANT, /* too low-level */
    SM_UNLABELLED
} SmRelevance;
extern const char *const sm_relevance_names[]; /* NULL for SM_UNLABELLED */

/* A candidate behaviour: related operations within one cluster of classes. */
typedef struct {
    GPtrArray *operations; /* of SmAlikeOperation, borrowed, in the order of their systems */
    double features[SM_FEATURE_COUNT];
    double merit;      /* 0 to 1, from the features alone */
    SmRelevance label; /* the user's */
    SmRelevance guess; /* the forest's */
    double score;      /* the forest's chance that it is specific; without a forest, its merit */
} SmBehaviour;

/* An array of SmBehaviour, best first, that must not outlive alike. Operations that are abstract
 * or clones take no part. */
GArray *sm_behaviours_find(const SmAlike *alike, GError **error);

/* Puts the highest scores first, and equal ones by merit. */
void sm_behaviours_sort(GArray *behaviours);
#endif
