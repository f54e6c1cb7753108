#ifndef VIEWS_AUTOMATON_H
#define VIEWS_AUTOMATON_H
#include "diagram.h"
#include "views.h"

/* The Automaton view: automaton.c shows it and moves about, and states.c acts on the selection. */

typedef enum { FORM_BY_SIZE, FORM_DRAWING, FORM_TABLE } Form;

typedef struct {
    SmModel *model; /* that is shown */
    GPtrArray *access_words;
    SmState state;
    bool on_edge;  /* the selection is the transition at the cursor, which leaves state */
    Cursor cursor; /* among all transitions */
    Cursor side;   /* among the state's */
    Form form;
    bool focused;
    Diagram diagram;
    Mouse grip; /* where a drag last was */

    size_t fading; /* 0, or which share of the traces a transition needs to stay bright */
    uint32_t faint_below;
    size_t faded;
    double covered; /* the share of traces that need no faded transition; NAN if unknown */
} AutomatonState;

/* Brings the state up to date. NULL if there is no model, or it has no states. */
AutomatonState *automaton_of(Workbench *workbench);

const SmEdge *automaton_selected_edge(const AutomatonState *state); /* or NULL */

/* Works out faint_below and the two after it. */
void states_fade(Workbench *workbench, AutomatonState *state);
extern const WorkbenchPart states_part;
#endif
