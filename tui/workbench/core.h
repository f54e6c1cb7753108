#ifndef CORE_H
#define CORE_H
#include "history.h"
#include "miner.h"
#include "popup.h"
#include "workbench.h"

/* The workbench from the inside, for the files of this folder. */

/* A printable character is its own name; others are named as in a Binding. */
typedef struct {
    char name[16];
    Mouse mouse; /* for "Mouse" */
} Key;

enum { MAX_TABS = 32, FIXED_TABS = 7 };

struct Workbench {
    GPtrArray *groups; /* of SettingGroup */
    History *history;
    Miner *miner;
    Jobs *jobs;
    GQueue commands;     /* that wait their turn */
    GList *next_command; /* where those that the running command adds go */
    unsigned depth;      /* of scripts, for the running command */

    GHashTable *states; /* View to its state */
    GPtrArray *tabs;    /* of View */
    const View *view, *view_before;
    Area tab_areas[MAX_TABS];
    GHashTable *remarks; /* a rule's text to a remark */

    char *message;
    Style message_style;
    Popup *popup;
    const Question *question; /* while a line is edited */
    char *to_confirm;         /* a command that y runs */
    char *sought;
    size_t tour_stop; /* from 1; 0 outside the tour */

    GHashTable *drafts; /* the paths where this run has kept unsaved decisions */
    char *offered_path; /* the draft of an earlier run, or NULL */
    bool starting;      /* the command line's files are being opened */
    GError *failure;    /* why they could not be */
    bool finished;
};

Workbench *workbench_new(const Settings *settings);
/* Unless the user quit, unsaved decisions are kept for the next start. */
void workbench_free(Workbench *workbench);

/* Takes in the jobs that have ended and runs the commands that can run. */
void workbench_advance(Workbench *workbench);

/* input.c */
void workbench_press(Workbench *workbench, const Key *key);
Table workbench_table(Workbench *workbench);
void workbench_move(Workbench *workbench, Motion motion);

/* frame.c. Returns the column of the prompt's cursor in the last row, or -1. */
int workbench_draw(Workbench *workbench, Canvas *canvas);

/* Whether the view on screen is none of the fixed seven. */
bool workbench_in_added_view(const Workbench *workbench);
#endif
