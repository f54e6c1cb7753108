#ifndef RECOVERY_H
#define RECOVERY_H
#include "view.h"

/* Unsaved decisions are kept as a draft workspace in the user's state folder, so that they
 * outlive a kill or a hang-up. Saving or quitting removes the draft. */

/* After any change: writes or removes the draft, in the background. */
void recovery_keep(Workbench *workbench);

/* Looks for a draft that an ended run left: of what is open, or with nothing open, of anything. */
void recovery_look(Workbench *workbench);

/* Makes the draft on offer this run's own. */
void recovery_adopt(Workbench *workbench);

/* At the end, when no job runs. */
void recovery_close(Workbench *workbench);

/* A file in the state folder. Free with g_free(). */
char *recovery_state_path(const char *name);
bool recovery_make_folder(const char *path); /* the one that holds path */
#endif
