#ifndef VIEWS_AUTOMATON_H
#define VIEWS_AUTOMATON_H
#include "diagram.h"
#include "views.h"

/* The Automaton view: automaton.c shows it, selecting.c moves the selection, and states.c acts on
 * that. */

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

Table automaton_all_transitions(AutomatonState *state);
Table automaton_own_transitions(AutomatonState *state); /* of the selected state */

bool automaton_is_table(const AutomatonState *state);
const SmEdge *automaton_selected_edge(const AutomatonState *state); /* or NULL */
size_t automaton_first_edge(const AutomatonState *state); /* the selected state's, among all */

bool selecting_move(Workbench *workbench, void *data, Motion motion);
bool selecting_mouse(Workbench *workbench, void *data, Mouse mouse);
bool selecting_search(Workbench *workbench, void *data, const char *text, bool backwards);
extern const Action selecting_actions[];

/* Works out faint_below and the two after it. */
void states_fade(Workbench *workbench, AutomatonState *state);
extern const WorkbenchPart states_part;
#endif
