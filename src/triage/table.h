#ifndef SM_TRIAGE_TABLE_H
#define SM_TRIAGE_TABLE_H
#include "base/progress.h"

#define SM_MAX_METRICS ((size_t)1000)

/* Modules, one a row, with their static metrics and what is known of their faults. */
typedef struct {
    char *source;       /* the file, for messages */
    char *label;        /* the column of faults, or NULL if there is none */
    GPtrArray *metrics; /* the names of the other columns of numbers */
    GPtrArray *names;   /* of the modules */
    GArray *values;     /* of double, row by row; NAN where one is missing */
    GArray *faults;     /* of double, one a row: a count, INFINITY for "yes", NAN if unknown */
} SmMetricTable;

SmMetricTable *sm_metric_table_new(const char *source);
void sm_metric_table_free(SmMetricTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmMetricTable, sm_metric_table_free)

/* Reads CSV or ARFF, or measures the classes of a jar. The faults are in the column named label,
 * or else in a last one of yes and no. If label is NULL, a usual name such as "bug" will do. */
SmMetricTable *sm_metric_table_read(const char *path, const char *label, const SmProgress *progress,
                                    GError **error);

static inline double sm_metric_value(const SmMetricTable *table, size_t row, size_t metric)
{
    return g_array_index(table->values, double, (row * table->metrics->len) + metric);
}

#define SM_NO_METRIC ((size_t)-1)
/* Each gives a column or SM_NO_METRIC. Letter case does not matter. */
size_t sm_metric_named(const SmMetricTable *table, const char *name);
size_t sm_metric_of_size(const SmMetricTable *table);
size_t sm_metric_of_complexity(const SmMetricTable *table);

/* The table as CSV that reads back, with a last column of each row's risk in percent. */
GString *sm_metric_table_to_csv(const SmMetricTable *table, const double *risks);
#endif
