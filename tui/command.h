#ifndef COMMAND_H
#define COMMAND_H
#include "base/progress.h"
#include "settings.h"

typedef enum { STATUS_DONE = 0, STATUS_NO = 1, STATUS_FAILED = 2 } Status;

typedef struct {
    const Settings *settings;
    const char *const *operands; /* NULL-terminated */
    size_t operand_count;
    const SmProgress *progress; /* a bar on standard error, if that is a terminal */
} Invocation;

typedef struct {
    const char *name;     /* NULL for the workbench */
    const char *operands; /* as help shows them */
    const char *summary;
    size_t min_operands, max_operands;
    const SettingGroup *const *groups; /* NULL-terminated */
    bool mines;                        /* it also takes the groups that feed request_load() */
    /* Sets *error when, and only when, it returns STATUS_FAILED. */
    Status (*run)(const Invocation *invocation, GError **error);
} Command;

/* Every batch command that is built in. The array borrows them. */
GPtrArray *commands_list(void);

/* The batch command of that name; for any other word, or NULL, the workbench. */
const Command *command_named(const char *name);

/* All the SettingGroups that a command takes. The array borrows them. */
GPtrArray *command_groups(const Command *command);

extern const Command workbench_command, mine_command, stats_command, rules_command, check_command,
    compare_command, convert_command, optics_command;
#endif
