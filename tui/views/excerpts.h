#ifndef EXCERPTS_H
#define EXCERPTS_H
#include "model/check.h"
#include "views.h"

/* Places in traces, by file and line, with the selected one in full: the body of the Evidence
 * and Check views. All zeros is empty. */
typedef struct {
    SmTraces *traces;
    GArray *places; /* of SmBreach; a position past the trace's end marks nothing */
    SmModel *model; /* that rejects them, or NULL */
    SmChecker *checker;
    Cursor cursor;
} Excerpts;

/* Takes over places, and references to the rest. */
void excerpts_set(Excerpts *excerpts, const SmTraces *traces, GArray *places, const SmModel *model,
                  SmPartial partial);
void excerpts_clear(Excerpts *excerpts);
Table excerpts_table(Excerpts *excerpts);
void excerpts_draw(Excerpts *excerpts, Area area);

/* Lists the selected trace's events with their files and lines. */
void excerpts_pop_up(const Excerpts *excerpts, Workbench *workbench);
#endif
