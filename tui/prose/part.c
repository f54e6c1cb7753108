#include "part.h"
#include "prose/findings.h"

typedef struct {
    const char *const *docs;
} DocsOptions;

static const SettingGroup docs_settings = {
    .title = "Documentation",
    .settings = (const Setting[]){{.name = "docs",
                                   .type = SETTING_LIST,
                                   .offset = offsetof(DocsOptions, docs),
                                   .argument = "FILE",
                                   .help = "Hold the call orders of this text against the traces",
                                   .names_input = true},
                                  {0}},
    .size = sizeof(DocsOptions),
};

static void add_note(SmRequest *request, const char *sentence)
{
    if (!request->notes)
        request->notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(request->notes, g_strdup(sentence));
}

static bool add_documented_rules(SmRequest *request, const Settings *settings,
                                 G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    const DocsOptions *options = settings_values(settings, &docs_settings);
    if (!options->docs || !request->traces)
        return true;
    g_autoptr(SmDocument) document = sm_document_load(options->docs, error);
    if (!document)
        return false;
    g_clear_pointer(&request->documented, g_ptr_array_unref);
    request->documented = sm_documented_rules(document, sm_traces_events(request->traces));
    if (!request->documented->len)
        add_note(request, "The documents state no order of calls that these traces could test.");
    return true;
}

const Part prose_part = {
    .commands = (const Command *const[]){&prose_command, NULL},
    .mining_groups = (const SettingGroup *const[]){&docs_settings, NULL},
    .prepare = add_documented_rules,
};
