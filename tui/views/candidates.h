#ifndef VIEWS_CANDIDATES_H
#define VIEWS_CANDIDATES_H
#include "diagram.h"
#include "views.h"

/* The Candidates view: candidates.c lists them, curves.c charts their scores, and choosing.c has
 * the commands. */

typedef enum { BOTH_PANES, CHART_ALONE, PREVIEW_ALONE, PANE_CHOICES } Panes;

typedef struct {
    SmSnapshot *snapshot; /* that is listed */
    Cursor cursor;
    bool cursor_is_set; /* by candidates_select(), for when the list is there */
    double wanted_eps;
    SmCandidate *marked;
    Panes panes;
    Diagram preview;
    Column columns[14];
} Candidates;

/* Brings the state up to date. NULL if there are no candidates yet. */
Candidates *candidates_of(Workbench *workbench);
const SmCandidate *candidates_at(const Candidates *state, size_t row);
size_t candidates_row_of(const Candidates *state, double eps); /* or SIZE_MAX */

void candidates_chart(const Candidates *state, Area area);
extern const Action choosing_actions[];
#endif
