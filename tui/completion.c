#include "completion.h"
#include "command.h"

typedef struct {
    const char *typed;
    GPtrArray *matches;
} Offers;

static void offer(const Offers *offers, const char *dashes, const char *name)
{
    g_autofree char *word = g_strconcat(dashes, name, NULL);
    if (g_str_has_prefix(word, offers->typed))
        g_ptr_array_add(offers->matches, g_steal_pointer(&word));
}

static void offer_commands(const Offers *offers)
{
    g_autoptr(GPtrArray) commands = commands_list();
    for (size_t i = 0; i < commands->len; i++)
        offer(offers, "", ((const Command *)commands->pdata[i])->name);
}

static void offer_flags(const Offers *offers, const GPtrArray *groups)
{
    offer(offers, "--", "help");
    for (size_t i = 0; i < groups->len; i++) {
        const SettingGroup *group = groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++)
            offer(offers, "--", setting->name);
    }
}

/* The setting whose value the word at index is, or NULL. */
static const Setting *setting_before(char *const *words, size_t index, const GPtrArray *groups)
{
    if (index > 0 && strcmp(words[index - 1], "=") == 0)
        index--;
    if (index == 0 || !g_str_has_prefix(words[index - 1], "--"))
        return NULL;
    const SettingGroup *group;
    const Setting *setting = settings_find(groups, words[index - 1] + strlen("--"), &group);
    return setting && setting->type != SETTING_FLAG ? setting : NULL;
}

GPtrArray *completions_for(char *const *words)
{
    GPtrArray *matches = g_ptr_array_new_with_free_func(g_free);
    if (!words[0])
        return matches;
    const size_t last = g_strv_length((char **)words) - 1;
    const Offers offers = {strcmp(words[last], "=") == 0 ? "" : words[last], matches};
    g_autoptr(GPtrArray) groups = command_groups(command_named(last > 0 ? words[0] : NULL));
    const Setting *setting = setting_before(words, last, groups);
    if (setting) {
        for (const char *const *choice = setting->choices; choice && *choice; choice++)
            offer(&offers, "", *choice);
    } else if (offers.typed[0] == '-') {
        offer_flags(&offers, groups);
    } else if (last == 0) {
        offer_commands(&offers);
    }
    return matches;
}
