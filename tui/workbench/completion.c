#include "catalog.h"
#include "prompt.h"
#include "views/views.h"

static void add_events(GPtrArray *words, const SmEvents *events)
{
    for (size_t event = 0; event < sm_events_count(events); event++)
        g_ptr_array_add(words, g_strdup(sm_events_name(events, (SmEvent)event)));
}

/* Those of the model, and those as read, which differ if some are hidden or renamed. */
static void add_known_events(GPtrArray *words, Workbench *workbench)
{
    const SmModel *model = workbench_model(workbench);
    const SmRequest *request = workbench_request(workbench);
    if (model)
        add_events(words, sm_automaton_events(model->automaton));
    if (request)
        add_events(words, sm_traces_events(request->traces));
}

static void add_list(GPtrArray *words, const char *const *list)
{
    for (const char *const *word = list; word && *word; word++)
        if (**word)
            g_ptr_array_add(words, g_strdup(*word));
}

static void add_settings(GPtrArray *words, const Workbench *workbench, const char *typed,
                         bool *paths)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    const SettingGroup *group;
    const Setting *named = settings_find(workbench->groups, name, &group);
    if (named) {
        *paths = named->names_input;
        add_list(words, named->type == SETTING_FLAG ? (const char *const[]){"on", "off", NULL}
                                                    : named->choices);
    }
    for (size_t i = 0; !*name && i < workbench->groups->len; i++) {
        group = workbench->groups->pdata[i];
        for (const Setting *setting = group->settings; setting->name; setting++)
            g_ptr_array_add(words, g_strdup(setting->name));
    }
}

static void add_commands(GPtrArray *words)
{
    g_autoptr(GPtrArray) actions = catalog_actions();
    for (size_t i = 0; i < actions->len; i++)
        g_ptr_array_add(words, g_strdup(((const Action *)actions->pdata[i])->name));
}

GPtrArray *prompt_completions(Workbench *workbench, const char *before, bool *paths)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    Completion completion = workbench->question->completion;
    const char *usage = "";
    before += strspn(before, " :");
    if (completion == COMPLETE_COMMANDS && *before) {
        const Action *action = catalog_action(before);
        completion = action ? action->completion : COMPLETE_NOTHING;
        usage = action ? action->usage : "";
        before += strcspn(before, " ");
    }
    g_auto(GStrv) choices = g_strsplit_set(usage, "[|]", 0);
    switch (completion) {
    case COMPLETE_NOTHING:
        break;
    case COMPLETE_COMMANDS:
        add_commands(words);
        break;
    case COMPLETE_PATHS:
        *paths = true;
        break;
    case COMPLETE_EVENTS:
        add_known_events(words, workbench);
        break;
    case COMPLETE_SETTINGS:
        add_settings(words, workbench, before, paths);
        break;
    case COMPLETE_VIEWS:
        for (size_t i = 0; i < workbench->tabs->len; i++)
            g_ptr_array_add(words, g_strdup(((const View *)workbench->tabs->pdata[i])->title));
        break;
    case COMPLETE_SAMPLES:
        samples_add_names(workbench, words);
        break;
    case COMPLETE_CHOICES:
        add_list(words, (const char *const *)choices);
        break;
    }
    return words;
}
