#ifndef IMPORTING_VALUES_H
#define IMPORTING_VALUES_H
#include "read/preview.h"

/* What a column holds at the start of a file: enough to tell an event from a case or a time. */
typedef struct {
    size_t distinct;
    char *examples; /* the first few, between commas */
} ColumnValues;

/* An array that owns a ColumnValues for each of the preview's first columns. It stops short when
 * cancelled. */
GPtrArray *column_values(const char *path, const SmReadOptions *options, const SmPreview *preview,
                         const SmProgress *progress);
#endif
