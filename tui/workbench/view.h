#ifndef VIEW_H
#define VIEW_H
#include "draw/table.h"
#include "pipeline/pipeline.h"
#include "settings.h"

/* How views, prompt commands and keys are declared. All of it runs on the drawing thread and
 * must return within a few milliseconds; anything longer is a job (jobs.h). */
typedef struct Workbench Workbench;

/* What follows a command's name. */
typedef struct {
    const char *text;         /* as typed, without the spaces around it */
    const char *const *words; /* the same, split and unquoted; NULL-terminated */
    size_t count;
} Arguments;

typedef enum {
    COMPLETE_NOTHING,
    COMPLETE_COMMANDS,
    COMPLETE_PATHS,
    COMPLETE_EVENTS,
    COMPLETE_SETTINGS,
    COMPLETE_VIEWS,
    COMPLETE_SAMPLES,
    COMPLETE_CHOICES /* the words of usage, such as "all|next" */
} Completion;

/* A command waits, and all later ones with it, until the mining has caught up this far. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_TRACES,
    NEEDS_PLOT,
    NEEDS_CANDIDATES,
    NEEDS_RULES,
    NEEDS_MINED_MODEL,
    NEEDS_MODEL /* the mined one, unless another is shown in its place */
} Need;

/* A prompt command. Keys run these too, so whatever a key does, a script can. */
typedef struct {
    const char *name;
    const char *usage; /* its arguments, such as "[FILE]"; "" for none */
    const char *help;
    bool (*run)(Workbench *workbench, const Arguments *arguments, GError **error);
    size_t min_words, max_words;
    Completion completion;
    Need needs;
    bool passive; /* it only looks around, so it need not queue behind commands that wait */
} Action;

/* For a command whose usage is "a|b|c" or "[a|b|c]": which of them word is, from 0; or -1. */
int action_choice(const char *name, const char *word, GError **error);

typedef struct {
    const char *keys;    /* between spaces: "x", "Enter", "Space", "Tab", "BSpace", "C-r" */
    const char *command; /* a line for the prompt; one that ends in a space is left there to edit */
    const char *hint;    /* a word or two for the key bar, or NULL to leave it to the help */
    const char *help;    /* NULL takes the command's; "" leaves the key out */
    const char *view;    /* in a WorkbenchPart: the title of the view it is for; NULL for all */
    /* In place of hint, where it depends on what is shown; it gives NULL while the key is idle. */
    const char *(*hint_now)(Workbench *workbench);
} Binding;

typedef enum { MOUSE_PRESS, MOUSE_DRAG, MOUSE_RELEASE } MouseKind;

typedef struct {
    MouseKind kind;
    int x, y; /* on the canvas */
} Mouse;

/* A view is a table of operations. Only title and draw are required. Its state is state_size
 * bytes that start as zeros and last as long as the workbench. */
typedef struct {
    const char *title;
    size_t state_size;
    void (*clear)(void *state); /* frees what the state holds, at the end */
    void (*draw)(Workbench *workbench, void *state, Area area);
    /* The table that has the focus, all zeros for none: it gets motion, search and clicks.
     * A click on its selected row counts as Enter. */
    Table (*table)(Workbench *workbench, void *state);
    /* These come before the table, and return whether they did anything. */
    bool (*move)(Workbench *workbench, void *state, Motion motion);
    bool (*mouse)(Workbench *workbench, void *state, Mouse mouse);
    bool (*search)(Workbench *workbench, void *state, const char *text, bool backwards);
    void (*scroll)(Workbench *workbench, void *state, Motion motion); /* its drawing */
    /* What this step does, in a few plain sentences with the numbers on screen. */
    void (*explain)(Workbench *workbench, void *state, GString *text);
    const SmRule *(*rule)(Workbench *workbench, void *state); /* the one that it is about */
    /* Both end with {0}. Actions work from any view, so their names must be unique.
     * Bindings come before the common ones: digits : / ? e q u n N g G h j k l H J K L A Esc C-r
     * C-c.
     */
    const Action *actions;
    const Binding *bindings;
} View;

/* What a folder adds to the workbench. Any member may be NULL. */
typedef struct WorkbenchPart {
    const View *const *views; /* NULL-terminated; each gets a tab once workbench_show() shows it */
    const Action *actions;    /* ends with {0} */
    const Binding *bindings;  /* likewise: keys for views of others */

    /* Opens files (NULL-terminated) of which Part.claims claims the first. The paths are
     * valid only during the call. */
    bool (*open)(Workbench *workbench, const char *const *paths, GError **error);

    /* Reading traces with these settings failed. Returns true if it takes over, say to let the
     * user pick columns. */
    bool (*reading_failed)(Workbench *workbench, const char *const *paths, const Settings *settings,
                           const GError *error);
} WorkbenchPart;
#endif
