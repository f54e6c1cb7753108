#include "settings.h"
#include "cluster/eps.h"
#include <math.h>

struct Settings {
    GHashTable *blocks; /* SettingGroup to its struct, for the groups that were changed */
    GPtrArray *texts;   /* owns the texts and lists of all copies */
};

static Settings *settings_sharing(GPtrArray *texts)
{
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){g_hash_table_new_full(NULL, NULL, NULL, g_free), texts};
    return settings;
}

Settings *settings_new(void)
{
    return settings_sharing(g_ptr_array_new_with_free_func(g_free));
}

Settings *settings_copy(const Settings *settings)
{
    Settings *copy = settings_sharing(g_ptr_array_ref(settings->texts));
    GHashTableIter each;
    g_hash_table_iter_init(&each, settings->blocks);
    for (void *group, *block; g_hash_table_iter_next(&each, &group, &block);)
        g_hash_table_insert(copy->blocks, group, g_memdup2(block, ((SettingGroup *)group)->size));
    return copy;
}

void settings_free(Settings *settings)
{
    g_hash_table_unref(settings->blocks);
    g_ptr_array_unref(settings->texts);
    g_free(settings);
}

static const void *defaults_of(const SettingGroup *group)
{
    static const max_align_t zeros[32];
    g_assert(group->defaults || group->size <= sizeof zeros);
    return group->defaults ? group->defaults : zeros;
}

const void *settings_values(const Settings *settings, const SettingGroup *group)
{
    const void *block = g_hash_table_lookup(settings->blocks, group);
    return block ? block : defaults_of(group);
}

static void *keep(Settings *settings, void *allocation)
{
    g_ptr_array_add(settings->texts, allocation);
    return allocation;
}

static bool parse_real(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

static bool parse_eps(const char *text, SmEpsRange *range, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 0);
    const size_t count = g_strv_length(parts);
    SmEpsRange read = {.step = 1};
    const bool single = count == 1 && parse_real(parts[0], &read.low);
    read.high = read.low;
    if (!single && !(count == 3 && parse_real(parts[0], &read.low) &&
                     parse_real(parts[1], &read.high) && parse_real(parts[2], &read.step)))
        return sm_fail(error, SM_ERROR_USAGE, "eps takes LOW:HIGH:STEP or one number, not '%s'",
                       text);
    if (!sm_eps_range_check(read, error))
        return false;
    *range = read;
    return true;
}

static bool parse_choice(const char *name, const char *const *choices, const char *text, int *index,
                         GError **error)
{
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return sm_fail(error, SM_ERROR_USAGE, "%s takes one of %s, not '%s'", name, all, text);
}

static bool parse_number(const Setting *setting, const char *text, void *field, GError **error)
{
    const bool whole = setting->type == SETTING_SIZE;
    double value;
    if (!parse_real(text, &value) || value < setting->low || value > setting->high ||
        (whole && value != floor(value)))
        return sm_fail(error, SM_ERROR_USAGE, "%s takes a %snumber from %.15g to %.15g, not '%s'",
                       setting->name, whole ? "whole " : "", setting->low, setting->high, text);
    if (whole)
        *(size_t *)field = (size_t)value;
    else
        *(double *)field = value;
    return true;
}

static void extend_list(Settings *settings, char ***list, const char *text)
{
    g_autofree char **items = g_strsplit(text, "\n", 0);
    const size_t old = *list ? g_strv_length(*list) : 0;
    char **longer = keep(settings, g_new0(char *, old + g_strv_length(items) + 1));
    for (size_t i = 0; i < old; i++)
        longer[i] = (*list)[i];
    for (size_t i = 0; items[i]; i++)
        longer[old + i] = keep(settings, items[i]);
    *list = longer;
}

bool settings_set(Settings *settings, const SettingGroup *group, const Setting *setting,
                  const char *text, GError **error)
{
    static const size_t sizes[] = {
        [SETTING_FLAG] = sizeof(bool),     [SETTING_SIZE] = sizeof(size_t),
        [SETTING_REAL] = sizeof(double),   [SETTING_CHOICE] = sizeof(int),
        [SETTING_TEXT] = sizeof(char *),   [SETTING_LIST] = sizeof(char **),
        [SETTING_EPS] = sizeof(SmEpsRange)};
    char *block = g_memdup2(settings_values(settings, group), group->size);
    g_hash_table_insert(settings->blocks, (void *)group, block);
    void *field = block + setting->offset;
    if (!*text) {
        memcpy(field, (const char *)defaults_of(group) + setting->offset, sizes[setting->type]);
        return true;
    }
    switch (setting->type) {
    case SETTING_FLAG: {
        static const char *const answers[] = {"off", "on", "no", "yes", "false", "true", NULL};
        int answer = 0;
        if (!parse_choice(setting->name, answers, text, &answer, error))
            return false;
        *(bool *)field = answer % 2;
        return true;
    }
    case SETTING_SIZE:
    case SETTING_REAL:
        return parse_number(setting, text, field, error);
    case SETTING_CHOICE:
        return parse_choice(setting->name, setting->choices, text, field, error);
    case SETTING_TEXT:
        *(char **)field = keep(settings, g_strdup(text));
        return true;
    case SETTING_LIST:
        extend_list(settings, field, text);
        return true;
    case SETTING_EPS:
        return parse_eps(text, field, error);
    }
    g_assert_not_reached();
}

char *settings_text(const Settings *settings, const SettingGroup *group, const Setting *setting)
{
    const void *field = (const char *)settings_values(settings, group) + setting->offset;
    switch (setting->type) {
    case SETTING_FLAG:
        return g_strdup(*(const bool *)field ? "on" : "off");
    case SETTING_SIZE:
        return g_strdup_printf("%zu", *(const size_t *)field);
    case SETTING_REAL:
        return g_strdup_printf("%.15g", *(const double *)field);
    case SETTING_CHOICE:
        return g_strdup(setting->choices[*(const int *)field]);
    case SETTING_TEXT:
        return g_strdup(*(char *const *)field ? *(char *const *)field : "");
    case SETTING_LIST:
        return *(char **const *)field ? g_strjoinv("\n", *(char **const *)field) : g_strdup("");
    case SETTING_EPS: {
        const SmEpsRange *range = field;
        if (range->step == 0)
            return g_strdup("");
        return g_strdup_printf("%.15g:%.15g:%.15g", range->low, range->high, range->step);
    }
    }
    g_assert_not_reached();
}

const Setting *settings_find(const GPtrArray *groups, const char *name, const SettingGroup **group)
{
    for (size_t i = 0; i < groups->len; i++) {
        *group = groups->pdata[i];
        for (const Setting *setting = (*group)->settings; setting->name; setting++)
            if (strcmp(setting->name, name) == 0)
                return setting;
    }
    return NULL;
}

void settings_add_inputs(const Settings *settings, GPtrArray *paths)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, settings->blocks);
    for (void *group, *block; g_hash_table_iter_next(&each, &group, &block);) {
        for (const Setting *setting = ((SettingGroup *)group)->settings; setting->name; setting++) {
            void *const *field = (void *)((char *)block + setting->offset);
            if (!setting->names_input || !*field)
                continue;
            if (setting->type == SETTING_TEXT)
                g_ptr_array_add(paths, *field);
            else
                for (char **path = *field; *path; path++)
                    g_ptr_array_add(paths, *path);
        }
    }
}
