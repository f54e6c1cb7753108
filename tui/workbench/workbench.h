#ifndef WORKBENCH_H
#define WORKBENCH_H
#include "jobs.h"
#include "read/read.h"
#include "settings.h"

/* What views and commands can ask of the workbench, on the drawing thread. Borrowed results are
 * valid until the operation that asked for them returns or changes something. */

/* Views. */

void *workbench_state(Workbench *workbench, const View *view);
const View *workbench_view(const Workbench *workbench);
void workbench_show(Workbench *workbench, const View *view);
/* Takes away a tab that workbench_show() added, and goes back to the view before. */
void workbench_close(Workbench *workbench, const View *view);

/* The rule that the view on screen is about, or NULL. */
const SmRule *workbench_rule(Workbench *workbench);

/* Talking to the user. A message stays until the next key. */

void workbench_say(Workbench *workbench, const char *format, ...) G_GNUC_PRINTF(2, 3);
void workbench_complain(Workbench *workbench, const GError *error);
/* A box of wrapped text over the view, which scrolls. */
void workbench_popup(Workbench *workbench, const char *title, const char *text);

/* Runs a line as if it had been typed at the prompt, next after the current command. */
void workbench_run(Workbench *workbench, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line to edit with readline. The struct must outlive the question. */
typedef struct {
    const char *label; /* such as "pattern: " */
    Completion completion;
    void (*changed)(Workbench *workbench, const char *text);  /* after each key; may be NULL */
    void (*answered)(Workbench *workbench, const char *text); /* text is NULL after Esc */
    const char *guide; /* shown above the line; may be NULL */
} Question;
void workbench_ask(Workbench *workbench, const Question *question, const char *initial);
/* Opens the : prompt with the beginning of a command in it. */
void workbench_prompt(Workbench *workbench, const char *initial);

/* The input. */

const Settings *workbench_settings(const Workbench *workbench);
const char *const *workbench_paths(const Workbench *workbench); /* NULL-terminated */
const SmReading *workbench_reading(const Workbench *workbench); /* NULL without files of traces */

/* Opens traces, a model, a workspace or a part's files in the background, as the command line
 * would. paths may be empty if the settings name a source, such as a class; NULL settings keeps
 * the present ones. Both are copied. Undo goes back to what was open before. */
void workbench_open(Workbench *workbench, const char *const *paths, const Settings *settings);

/* A copy of the settings, less those that belong to the open traces: columns, a reference, a class,
 * a range of eps and, unless with_mining, whatever else changes the model. */
Settings *workbench_settings_for_others(const Workbench *workbench, bool with_mining);

/* As :set does. A setting that bears on reading has the files read again. */
bool workbench_set(Workbench *workbench, const char *name, const char *value, GError **error);
/* The same for a drag: a run of these is one step to undo. */
bool workbench_slide(Workbench *workbench, const char *name, const char *value, GError **error);

/* Mining. */

const SmRequest *workbench_request(const Workbench *workbench); /* NULL until traces are open */

/* Mines another request, as one step that undo takes back, and takes it over. The label says what
 * changed: "add 12 traces"; NULL makes it part of the last change. */
void workbench_change(Workbench *workbench, SmRequest *request, const char *label);

/* The latest results that reach a stage, or NULL. They may be of an earlier request while the
 * mining catches up; in an Action, those that it needs are not. */
const SmSnapshot *workbench_snapshot(const Workbench *workbench, SmStage stage);

/* A remark beside a rule in the Rules and Refine views: "held in 200 attempts". */
void workbench_remark(Workbench *workbench, const SmRule *rule, const char *remark);
const char *workbench_remark_on(const Workbench *workbench, const SmRule *rule); /* or NULL */

/* Models. */

/* The one that Automaton and Try show and :export writes, or NULL. */
const SmModel *workbench_model(const Workbench *workbench);
const char *workbench_model_name(const Workbench *workbench); /* NULL for the mined one */

/* The model shown, if it comes from a workspace whose inputs are still as saved; else NULL. */
const SmModel *workbench_saved_model(const Workbench *workbench);

/* Puts a model in place of the mined one, until the next open or :mined. It keeps a reference,
 * and stays in the present view; follow with workbench_run(workbench, "view Automaton"). */
void workbench_use_model(Workbench *workbench, const SmModel *model, const char *name);

/* Shows the Compare view: both automata, and the shortest sequences that tell them apart. */
void workbench_compare(Workbench *workbench, const SmAutomaton *left, const char *left_name,
                       const SmAutomaton *right, const char *right_name);
#endif
