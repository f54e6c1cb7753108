#ifndef VIEWS_TRY_H
#define VIEWS_TRY_H
#include "diagram.h"
#include "views.h"

/* The Try view: try.c shows it, walking.c keeps the walk, and trying.c has the commands. */
typedef struct {
    SmModel *model;
    GArray *walked;  /* of SmEvent, all allowed by the model */
    GArray *run;     /* of SmEdge: one way of doing that */
    GArray *allowed; /* of SmEdge: for each event that may come next, a transition on it */
    bool *lit;       /* the states that the walk may be in */
    bool may_end;

    GPtrArray *unseen; /* of GArray of SmEvent; NULL while they are sought */
    bool on_unseen;
    Cursor next_cursor, unseen_cursor;
    Diagram diagram;
} Try;

/* Brings the state up to date, keeping as much of the walk as a new model allows. NULL if there
 * is no model. */
Try *try_of(Workbench *workbench);
void try_forget_model(Try *try);

/* Returns false, and stays, if the model does not allow the event next. */
bool try_step(Try *try, const char *event);
void try_go_back_to(Try *try, size_t length);

extern const Action trying_actions[];
#endif
