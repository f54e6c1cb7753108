#ifndef SM_TRIAGE_CELLS_H
#define SM_TRIAGE_CELLS_H
#include "base/progress.h"

/* A CSV or ARFF file as a grid of escaped texts. Row 0 holds the columns' names. */
typedef struct {
    char *source;
    size_t width;
    bool decimal_comma; /* commas do not part the cells, so a number may have one */
    GPtrArray *texts;   /* row by row */
    GArray *lines;      /* of size_t: where each row starts */
    GStringChunk *store;
    size_t bytes; /* that the texts take */
} SmCells;

/* Fails unless there is a row below the names, and all rows are of one width. */
SmCells *sm_cells_read(const char *path, const SmProgress *progress, GError **error);
void sm_cells_free(SmCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmCells, sm_cells_free)

static inline const char *sm_cell(const SmCells *cells, size_t row, size_t column)
{
    return cells->texts->pdata[row * cells->width + column];
}
#endif
