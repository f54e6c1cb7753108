#include "arguments.h"
#include <stdio.h>

typedef struct {
    Settings *settings;
    GPtrArray *groups;
} Target;

static gboolean take_flag(const char *flag, const char *value, void *data, GError **error)
{
    const Target *target = data;
    for (size_t i = 0; i < target->groups->len; i++) {
        const SettingGroup *group = target->groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++)
            if (flag[1] == '-' ? strcmp(flag + 2, setting->name) == 0 : flag[1] == setting->letter)
                return settings_set(target->settings, group, setting, value ? value : "on", error);
    }
    g_assert_not_reached();
}

static char *help_line(const Settings *defaults, const SettingGroup *group, const Setting *setting)
{
    g_autofree char *value = settings_text(defaults, group, setting);
    GString *line = g_string_new(setting->help);
    if (setting->choices) {
        g_autofree char *choices = g_strjoinv(", ", (char **)setting->choices);
        g_string_append_printf(line, ": %s", choices);
    }
    if (setting->type != SETTING_FLAG && *value && strcmp(value, "0") != 0)
        g_string_append_printf(line, " [%s]", value);
    return g_string_free(line, false);
}

/* texts takes the lines of help, which the group borrows. */
static GOptionGroup *flags_of(const SettingGroup *group, Target *target, GPtrArray *texts)
{
    g_autofree char *heading = g_strconcat(group->title, ":", NULL);
    GOptionGroup *flags = g_option_group_new(group->title, heading, heading, target, NULL);
    for (const Setting *setting = group->settings; setting->name; setting++) {
        char *help = help_line(target->settings, group, setting);
        g_ptr_array_add(texts, help);
        const GOptionEntry entries[2] = {{
            .long_name = setting->name,
            .short_name = setting->letter,
            /* FILENAME hands over the bytes as they are, whatever the locale. */
            .flags = setting->type == SETTING_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
            .arg = G_OPTION_ARG_CALLBACK,
            .arg_data = G_GNUC_EXTENSION(void *) take_flag,
            .description = help,
            .arg_description = setting->choices ? "NAME" : setting->argument,
        }};
        g_option_group_add_entries(flags, entries);
    }
    return flags;
}

static char *summary_of(const Command *command)
{
    GString *text = g_string_new(command->summary);
    if (!command->name) {
        g_string_append(text, "\n\nCommands (each has its own --help):");
        g_autoptr(GPtrArray) commands = commands_list();
        for (size_t i = 0; i < commands->len; i++) {
            const Command *listed = commands->pdata[i];
            g_string_append_printf(text, "\n  %-9s%s", listed->name, listed->summary);
        }
    }
    return g_string_free(text, false);
}

char **arguments_parse(const Command *command, char *const *arguments, Settings *settings,
                       GError **error)
{
    g_autofree char *program = g_strjoin(" ", PACKAGE_NAME, command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GPtrArray) groups = command_groups(command);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Target target = {settings, groups};
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    for (size_t i = 0; i < groups->len; i++)
        g_option_context_add_group(context, flags_of(groups->pdata[i], &target, texts));

    /* GLib's own --help would leave out all groups but the main one. */
    gboolean wants_help = false;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry own[3] = {
        {"help", 'h', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, .arg_data = &wants_help},
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &operands}};
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, own, NULL);
    g_autofree char *summary = summary_of(command);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(
        context, command->name
                     ? "The manual is specmine(1)."
                     : "--version prints the version, and --samples the samples' folder.\n"
                       "The manual is specmine(1); specmine-tutorial(7) is a first class.");
    g_auto(GStrv) copy = g_strdupv((char **)arguments);
    if (!g_option_context_parse_strv(context, &copy, error))
        return NULL;
    if (wants_help) {
        g_autofree char *help = g_option_context_get_help(context, false, NULL);
        fputs(help, stdout);
        return NULL;
    }
    const size_t count = operands ? g_strv_length(operands) : 0;
    if (count < command->min_operands || count > command->max_operands) {
        sm_fail(error, SM_ERROR_USAGE, "usage: %s [OPTION...] %s", program, command->operands);
        return NULL;
    }
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}
