/* What the two commands and the views have in common. */
#include "survey/survey.h"
#include "alike/forest.h"
#include "alike/labels.h"
#include "base/text.h"

#define RISK(member) .offset = offsetof(RiskOptions, member)
#define LIKENESS(member) .offset = offsetof(LikenessOptions, member)

/* clang-format off */
static const Setting risk[] = {
    {"train", SETTING_TEXT, RISK(train), .argument = "TABLE", .names_input = true,
     .help = "Learn from these modules, whose faults are known"},
    {"fault-column", SETTING_TEXT, RISK(label), .argument = "NAME",
     .help = "The column that counts faults, or says yes or no"},
    {"classifier", SETTING_CHOICE, RISK(how.classifier), .choices = sm_classifier_names,
     .help = "How to learn"},
    {"low", SETTING_SIZE, RISK(how.sound_up_to), .argument = "N", .high = 1e9,
     .help = "A module with up to this many faults is sound"},
    {"high", SETTING_SIZE, RISK(how.faulty_from), .argument = "N", .low = 1, .high = 1e9,
     .help = "A module with this many or more is faulty"},
    {0},
};

static const Setting likeness[] = {
    {"labels", SETTING_TEXT, LIKENESS(labels), .argument = "FILE", .names_input = true,
     .help = "Your labels of behaviours, to train the forest on"},
    {"name-cut", SETTING_REAL, LIKENESS(how.name_cut), .argument = "SHARE", .low = 0.1, .high = 1,
     .help = "How alike two names must be to match"},
    {"cluster-cut", SETTING_REAL, LIKENESS(how.threshold), .argument = "SHARE", .low = 0.01, .high = 1,
     .help = "Clusters of classes merge while they score this much"},
    {"linkage", SETTING_CHOICE, LIKENESS(how.linkage), .help = "How clusters are scored",
     .choices = (const char *const[]){"single", "complete", "average", NULL}},
    {0},
};
/* clang-format on */

const SettingGroup risk_settings = {"Risk", risk, &(const RiskOptions){.how = SM_TRIAGE_DEFAULTS},
                                    sizeof(RiskOptions)};
const SettingGroup likeness_settings = {"Likeness", likeness,
                                        &(const LikenessOptions){.how = SM_ALIKE_DEFAULTS},
                                        sizeof(LikenessOptions)};

static void free_system(void *system)
{
    sm_system_free(system);
}

GPtrArray *survey_load_systems(const char *const *paths, const SmProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) systems = g_ptr_array_new_with_free_func(free_system);
    for (; *paths; paths++) {
        SmSystem *system = sm_system_load(*paths, progress, error);
        if (!system)
            return NULL;
        g_ptr_array_add(systems, system);
    }
    return g_steal_pointer(&systems);
}

bool survey_load_training(const RiskOptions *options, SmMetricTable **table,
                          const SmProgress *progress, GError **error)
{
    *table = options->train ? sm_metric_table_read(options->train, options->label, progress, error)
                            : NULL;
    return !options->train || (*table && survey_check_fault_column(options, *table, error));
}

bool survey_check_fault_column(const RiskOptions *options, const SmMetricTable *table,
                               GError **error)
{
    return !options->label ||
           (table->label && g_ascii_strcasecmp(options->label, table->label) == 0) ||
           sm_fail_at(error, table->source, 0, "no column is named %s", options->label);
}

char *survey_jar_name(const SmAlike *alike, size_t system)
{
    const SmSystem *jar = alike->systems->pdata[system];
    g_autofree char *base = g_path_get_basename(jar->place);
    return sm_text_escape(base, strlen(base));
}

bool survey_learn_labels(const char *path, GArray *behaviours, GError **error)
{
    if (!sm_labels_load(path, behaviours, error) || !sm_forest_judge(behaviours, error))
        return false;
    sm_behaviours_sort(behaviours);
    return true;
}
