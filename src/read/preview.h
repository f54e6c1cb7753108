#ifndef SM_PREVIEW_H
#define SM_PREVIEW_H
#include "read/read.h"

#define SM_NO_COLUMN SIZE_MAX

/* What a column can be used for. */
typedef enum { SM_ROLE_EVENT, SM_ROLE_TRACE, SM_ROLE_TIME, SM_ROLE_LABEL, SM_ROLE_COUNT } SmRole;

typedef struct {
    char *text;        /* escaped, and cut short if it is long */
    const char *event; /* the first that the line gives, or NULL */
    size_t trace;      /* that event's */
    bool skipped;
} SmPreviewLine;

/* What some options make of the start of a file, found by the readers themselves. */
typedef struct {
    GArray *lines;                /* of SmPreviewLine, from the file's first */
    GPtrArray *columns;           /* of char *; empty if the format has none */
    size_t chosen[SM_ROLE_COUNT]; /* a column for each role, or SM_NO_COLUMN */
    const char *format;           /* NULL if even that is unknown */
    SmReading *reading;           /* NULL if there is an error */
    GError *error;
} SmPreview;

/* Reads the file twice, so it must not be a pipe. */
SmPreview *sm_preview_new(const char *path, const SmReadOptions *options);
void sm_preview_free(SmPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmPreview, sm_preview_free)
#endif
