#ifndef PICKER_H
#define PICKER_H
#include "importing/values.h"
#include "workbench/workbench.h"

/* The state of the Import view. */
typedef struct {
    char **paths;         /* NULL before the view first opens */
    Settings *settings;   /* as edited so far */
    SmPreview *preview;   /* of the first file; NULL until the first one is ready */
    GPtrArray *values;    /* of ColumnValues, for the preview's first columns */
    char *failure;        /* why reading the whole files failed, until something is edited */
    const Setting *asked; /* the one that is being typed */
    Settings *before;     /* what Esc then goes back to */
    Question question;
    char label[32];
    Cursor column, line;
    bool on_lines; /* they have the focus, not the columns */
} Picker;

void picker_draw(Workbench *workbench, void *state, Area area);
Table picker_table(Workbench *workbench, void *state);
void picker_explain(Workbench *workbench, void *state, GString *text);

/* Whether there are columns to pick from, and so a pane of them. It may be NULL. */
bool preview_has_columns(const SmPreview *preview);
#endif
