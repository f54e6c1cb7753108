#include "command.h"
#include "mining.h"
#include "part.h"
#include "reading.h"

static void add_all(GPtrArray *array, const void *list)
{
    for (void *const *item = list; item && *item; item++)
        g_ptr_array_add(array, *item);
}

GPtrArray *commands_list(void)
{
    static const Command *const core[] = {
        &mine_command,    &stats_command,   &rules_command,  &check_command,
        &compare_command, &convert_command, &optics_command, NULL};
    GPtrArray *commands = g_ptr_array_new();
    add_all(commands, core);
    for (const Part *const *part = parts; *part; part++)
        add_all(commands, (*part)->commands);
    return commands;
}

const Command *command_named(const char *name)
{
    g_autoptr(GPtrArray) commands = commands_list();
    for (size_t i = 0; name && i < commands->len; i++) {
        const Command *command = commands->pdata[i];
        if (strcmp(command->name, name) == 0)
            return command;
    }
    return &workbench_command;
}

GPtrArray *command_groups(const Command *command)
{
    static const SettingGroup *const for_mining[] = {&mining_settings, &evidence_settings,
                                                     &reading_settings, NULL};
    GPtrArray *groups = g_ptr_array_new();
    add_all(groups, command->groups);
    if (command->mines) {
        add_all(groups, for_mining);
        for (const Part *const *part = parts; *part; part++)
            add_all(groups, (*part)->mining_groups);
    }
    for (const Part *const *part = parts; *part && !command->name; part++)
        add_all(groups, (*part)->workbench_groups);
    return groups;
}
