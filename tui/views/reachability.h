#ifndef VIEWS_REACHABILITY_H
#define VIEWS_REACHABILITY_H
#include "draw/reachability.h"
#include "views.h"

/* The Reachability view: reachability.c draws it, and steering.c moves its lines and cursor. */
typedef struct {
    SmSnapshot *snapshot; /* that the plot is of */
    Plot plot;
    PlotFrame frame;
    uint32_t *clusters;
    size_t cluster_count, outliers, points;
    bool eps_is_users;   /* otherwise it follows the chosen candidate */
    bool scale_is_users; /* otherwise it suits the plot */
    bool dragging;

    double probed; /* the eps of the candidate below, or of the one being made */
    SmCandidate *candidate;
} Reachability;

/* Brings the state up to date. NULL if there is no plot. */
Reachability *reachability_of(Workbench *workbench);

bool steering_move(Workbench *workbench, void *state, Motion motion);
bool steering_mouse(Workbench *workbench, void *state, Mouse mouse);
extern const Action steering_actions[];
#endif
