#ifndef SETTINGS_H
#define SETTINGS_H
#include "base/error.h"
#include <stddef.h>
#include <stdint.h>

/* The comment gives the type of the struct member that holds the value. */
typedef enum {
    SETTING_FLAG,   /* bool */
    SETTING_SIZE,   /* size_t, from low to high */
    SETTING_REAL,   /* double, from low to high */
    SETTING_CHOICE, /* an enum: the index into choices */
    SETTING_TEXT,   /* const char *, NULL if unset */
    SETTING_LIST,   /* const char *const *, NULL if unset; each use of the flag adds an item */
    SETTING_EPS     /* SmEpsRange */
} SettingType;

/* Declared once: a flag, a :set name, a completion and a line of help. */
typedef struct {
    const char *name;
    SettingType type;
    size_t offset;        /* in the group's struct */
    const char *argument; /* its name in help, such as "N"; NULL for flags and choices */
    const char *help;
    double low, high;
    const char *const *choices; /* NULL-terminated */
    char letter;                /* a short flag, or 0 */
    bool names_input;           /* the value is a file that is read, so no output may replace it */
    bool is_search_path;        /* the value is paths between colons */
    bool is_permission;         /* only the user can give it, so no workspace holds it */
} Setting;

/* Settings whose values share one struct. Names are unique among the groups of a command. */
typedef struct {
    const char *title;
    const Setting *settings; /* ends with a NULL name */
    const void *defaults;    /* the struct; NULL for all zeros */
    size_t size;
} SettingGroup;

/* The values of any groups. */
typedef struct Settings Settings;

Settings *settings_new(void);
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* The group's struct, valid until the next change. Its texts last as long as any copy does. */
const void *settings_values(const Settings *settings, const SettingGroup *group);

/* Parses and range-checks text. A flag takes on or off. Empty text restores the default. */
bool settings_set(Settings *settings, const SettingGroup *group, const Setting *setting,
                  const char *text, GError **error);

/* The value as settings_set() reads it; a list's items stand one a line. Free with g_free(). */
char *settings_text(const Settings *settings, const SettingGroup *group, const Setting *setting);

/* Looks through an array of SettingGroup, and sets *group. NULL if there is no such setting. */
const Setting *settings_find(const GPtrArray *groups, const char *name, const SettingGroup **group);

/* Adds to an array, borrowed, the files that these settings name as inputs. */
void settings_add_inputs(const Settings *settings, GPtrArray *paths);
#endif
