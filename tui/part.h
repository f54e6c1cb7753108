#ifndef PART_H
#define PART_H
#include "command.h"
#include "model/model.h"
#include "pipeline/request.h"

/* What an optional folder adds to the program. Any member may be NULL. */
typedef struct {
    const Command *const *commands;           /* NULL-terminated */
    const SettingGroup *const *mining_groups; /* likewise: for every command that mines */

    const SettingGroup *const *workbench_groups; /* likewise: for the workbench alone */

    /* Adds to a request whose files were just read: traces, rules, observers, a learner.
     * request->traces is NULL if there were no files. */
    bool (*prepare)(SmRequest *request, const Settings *settings, const SmProgress *progress,
                    GError **error);

    /* Whether the file is of a kind that this part handles in place of the trace readers. */
    bool (*claims)(const char *path);
    /* `specmine check` on files that it claims; the first operand is the model's own file. */
    Status (*check)(const SmModel *model, const Invocation *invocation, GError **error);

    const struct WorkbenchPart *workbench; /* its views, keys and prompt commands */
} Part;

extern const Part *const parts[]; /* those that are built in, then NULL */

/* The part that claims the file, or NULL. */
const Part *part_claiming(const char *path);

/* The Debian packages to install for a command, flag or kind of file whose part was left out;
 * otherwise NULL. */
const char *part_missing_packages(const char *word);
#endif
