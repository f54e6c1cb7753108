#ifndef SYNTH_BOARD_H
#define SYNTH_BOARD_H
#include "synth/sizing.h"
#include "synth/synthesis.h"
#include "workbench/workbench.h"

/* The state of the Scenarios view: what the search in the background has handed over so far. */
typedef struct {
    char **paths;
    SmSynthesis *synthesis; /* NULL at first, and so are the next three */
    SmNode *outline;        /* the tree's nodes, depth first */
    GArray *findings;       /* of SmFinding; stays NULL after a contradiction */
    SmColouring *best;      /* likewise */
    size_t at_least;
    SmSizing *paused; /* a search that was stopped and can go on */
    Cursor cursor;
} Board;

extern const View scenarios_view;
extern const WorkbenchPart synth_workbench;

void board_clear(void *state);

/* Reads scenario files and starts the search, as WorkbenchPart.open. */
bool board_open(Workbench *workbench, const char *const *paths, GError **error);

/* The board, or NULL if it is not about the files that are open. */
Board *board_current(Workbench *workbench);

bool board_is_searching(const Workbench *workbench);

/* Goes on with a search that was stopped, or else starts one on the open scenario files. */
bool board_resume(Workbench *workbench, GError **error);
#endif
