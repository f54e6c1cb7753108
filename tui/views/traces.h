#ifndef VIEWS_TRACES_H
#define VIEWS_TRACES_H
#include "views.h"

/* The Traces view: traces.c lays it out, and the files named below make its parts. */

typedef struct {
    SmSnapshot *snapshot; /* whose dataset is listed; NULL while the traces are listed as read */
    SmTraces *traces;     /* the positive ones, or all as read */
    GArray *order;        /* of uint32_t: their groups, the most frequent first */
    GPtrArray *set_aside; /* of SmDecision, borrowed from the snapshot */
    Cursor trace_cursor, event_cursor;
    bool on_events;

    SmSnapshot *assessed; /* that held_out is about, or will be */
    bool held_out_known;
    double held_out;
} TracesState;

/* trace_list.c */
void trace_list_clear(TracesState *state);
Table trace_list_table(Workbench *workbench, TracesState *state);
void trace_list_draw_selected(const TracesState *state, Area area);
void trace_list_show_places(Workbench *workbench, TracesState *state);
bool trace_list_set_aside(Workbench *workbench, const Arguments *arguments, GError **error);

/* event_list.c */
Table event_list_table(Workbench *workbench, TracesState *state);
void event_list_draw_selected(Workbench *workbench, const TracesState *state, Area area);
void event_list_show_places(Workbench *workbench, const TracesState *state);
extern const WorkbenchPart event_list_part;
#endif
