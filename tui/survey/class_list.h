#ifndef SURVEY_CLASS_LIST_H
#define SURVEY_CLASS_LIST_H
#include "survey/findings.h"

/* What the list can be sorted by. SORT_METRIC + an SmMetric stands for that metric. */
enum { SORT_RISK, SORT_ALIKE, SORT_NAME, SORT_METRIC, SORT_KEYS = SORT_METRIC + SM_METRIC_COUNT };

/* The state of the Classes view. */
typedef struct {
    Findings findings;
    GArray *order;  /* of size_t: members */
    size_t edition; /* of the findings that the order is for */
    size_t sort;
    bool reversed, on_relatives;
    Cursor cursor, relative_cursor;
} Classes;

/* Brings the order up to date, and gives its length. The rest need it to be above 0. */
size_t classes_count(Classes *classes);
size_t classes_selected(const Classes *classes);

/* Sorts by the key of that name, by the next key for "", or the other way for "reverse". */
bool classes_sort(Classes *classes, const char *word, GError **error);
const char *classes_key_name(const Classes *classes, size_t sort);

const SmAlike *classes_alike(const Classes *classes);
const char *classes_name(const Classes *classes, size_t member);
double classes_metric(const Classes *classes, size_t member, size_t metric);
/* NULL if the member has no more than rank relatives. */
const SmPair *classes_pair(const Classes *classes, size_t member, size_t rank);
#endif
