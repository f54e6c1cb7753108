#ifndef VIEWS_REFINE_H
#define VIEWS_REFINE_H
#include "diagram.h"
#include "views.h"

/* The Refine view: refine.c shows the plan, and refining.c has its commands. */

typedef enum { SHOW_BOTH, SHOW_BEFORE, SHOW_AFTER, SIDE_CHOICES } Sides;

typedef struct {
    SmSnapshot *snapshot; /* whose plan is shown */
    Cursor cursor;        /* among the steps; one past them stands for the result */
    Sides sides;
    Diagram before, after;

    /* For a polish step, a shortest sequence on which it changes the verdict; NULL if none. */
    const SmStep *illustrated;
    GArray *witness;
    bool witness_is_lost;
} Refine;

/* Brings the state up to date. NULL if there is no plan yet. */
Refine *refine_of(Workbench *workbench);
const SmStep *refine_selected(const Refine *refine); /* or NULL */

extern const Action refining_actions[];
#endif
