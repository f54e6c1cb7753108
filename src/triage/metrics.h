#ifndef SM_TRIAGE_METRICS_H
#define SM_TRIAGE_METRICS_H
#include "bytecode/system.h"
#include "triage/table.h"

/* The metrics of Chidamber and Kemerer and their usual companions, under the names that the
 * PROMISE tables of Java classes give them, so that those can serve for training. */
typedef enum {
    SM_METRIC_WMC,    /* methods */
    SM_METRIC_DIT,    /* superclasses */
    SM_METRIC_NOC,    /* direct subclasses */
    SM_METRIC_CBO,    /* classes that it uses or is used by; the JDK's do not count */
    SM_METRIC_RFC,    /* its methods and those that they call */
    SM_METRIC_LCOM,   /* pairs of methods that share no field, less those that do */
    SM_METRIC_CA,     /* classes that use it */
    SM_METRIC_CE,     /* classes that it uses */
    SM_METRIC_NPM,    /* public methods */
    SM_METRIC_LCOM3,  /* lack of cohesion after Henderson-Sellers, 0 to 2 */
    SM_METRIC_LOC,    /* fields, methods and instructions */
    SM_METRIC_DAM,    /* the share of fields that are private or protected */
    SM_METRIC_MOA,    /* fields whose type is one of the system's classes */
    SM_METRIC_MFA,    /* the share of methods that are inherited, Object's aside */
    SM_METRIC_CAM,    /* how far the methods share parameter types */
    SM_METRIC_AMC,    /* instructions a method */
    SM_METRIC_MAX_CC, /* McCabe's complexity of the methods, constructors aside */
    SM_METRIC_AVG_CC,
    SM_METRIC_COUNT
} SmMetric;

/* A row for each class of each system in turn, and a column for each SmMetric. Needs count > 0. */
SmMetricTable *sm_metrics_measure(SmSystem *const *systems, size_t count);
#endif
