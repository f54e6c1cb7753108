#include "survey/findings.h"
#include "triage/evaluate.h"
#include <math.h>

static void inventory_clear(void *data)
{
    Inventory *inventory = data;
    g_clear_pointer(&inventory->behaviours, g_array_unref);
    sm_metric_table_free(inventory->metrics);
    sm_alike_free(inventory->alike);
}

static void inventory_unref(Inventory *inventory)
{
    g_atomic_rc_box_release_full(inventory, inventory_clear);
}

static void risks_clear(Risks *risks)
{
    g_clear_pointer(&risks->triage, sm_triage_free);
    g_clear_pointer(&risks->verdicts, sm_verdicts_free);
    g_clear_pointer(&risks->size_verdicts, sm_verdicts_free);
}

void findings_clear(Findings *findings)
{
    g_clear_pointer(&findings->paths, g_strfreev);
    g_clear_pointer(&findings->inventory, inventory_unref);
    risks_clear(&findings->risks);
    g_clear_pointer(&findings->failure, g_free);
    g_clear_pointer(&findings->inventory_basis, g_free);
    g_clear_pointer(&findings->risk_basis, g_free);
}

Findings *findings_of(Workbench *workbench)
{
    return workbench_state(workbench, &classes_view);
}

char *findings_labels_path(const Settings *settings)
{
    const LikenessOptions *options = settings_values(settings, &likeness_settings);
    return options->labels
               ? g_strdup(options->labels)
               : g_build_filename(g_get_user_data_dir(), PACKAGE_NAME, "labels.csv", NULL);
}

/* The data of both jobs. */
typedef struct {
    Settings *settings;
    GStrv paths;
    Inventory *inventory;
    Risks risks;
} Errand;

static void errand_free(void *data)
{
    Errand *errand = data;
    settings_free(errand->settings);
    g_strfreev(errand->paths);
    inventory_unref(errand->inventory);
    risks_clear(&errand->risks);
    g_free(errand);
}

static bool cross_validate(Risks *risks, const SmMetricTable *training,
                           const SmMetricTable *metrics, const SmTriageOptions *how,
                           const SmProgress *progress, GError **error)
{
    g_auto(SmSample) sample = {0};
    if (!sm_triage_sample(training, metrics, how, &sample, error))
        return false;
    risks->verdicts = sm_cross_validate(how->classifier, &sample, how->seed, progress, error);
    if (risks->verdicts)
        risks->size_verdicts =
            sm_cross_validate(SM_CLASSIFIER_SIZE, &sample, how->seed, progress, error);
    return risks->size_verdicts != NULL;
}

static bool assess(void *data, const SmProgress *progress, GError **error)
{
    Errand *errand = data;
    const RiskOptions *options = settings_values(errand->settings, &risk_settings);
    const SmMetricTable *metrics = errand->inventory->metrics;
    g_autoptr(SmMetricTable) training = NULL;
    if (!survey_load_training(options, &training, progress, error))
        return false;
    errand->risks.triage = sm_triage(training, metrics, &options->how, error);
    return errand->risks.triage && (!training || cross_validate(&errand->risks, training, metrics,
                                                                &options->how, progress, error));
}

static void take_risks(Workbench *workbench, void *data, const GError *error)
{
    Findings *findings = findings_of(workbench);
    Errand *errand = data;
    if (error) {
        workbench_complain(workbench, error);
        return;
    }
    risks_clear(&findings->risks);
    findings->risks = errand->risks;
    errand->risks = (Risks){0};
    findings->edition++;
}

static const Job risk_job = {"ranking by risk", assess, take_risks, errand_free, true};

/* Whether the group's settings differ from *basis, which then takes their values. */
static bool renew_basis(char **basis, const Settings *settings, const SettingGroup *group)
{
    GString *values = g_string_new(NULL);
    for (const Setting *setting = group->settings; setting->name; setting++) {
        g_autofree char *value = settings_text(settings, group, setting);
        g_string_append_printf(values, "%s\n", value);
    }
    g_autofree char *before = *basis;
    *basis = g_string_free(values, false);
    return g_strcmp0(before, *basis) != 0;
}

static void follow_risk_settings(Workbench *workbench, Findings *findings)
{
    const Settings *settings = workbench_settings(workbench);
    if (!findings->inventory || !renew_basis(&findings->risk_basis, settings, &risk_settings))
        return;
    const Errand errand = {settings_copy(settings),
                           .inventory = g_atomic_rc_box_acquire(findings->inventory)};
    job_start(workbench, &risk_job, g_memdup2(&errand, sizeof errand));
}

static bool take_stock(void *data, const SmProgress *progress, GError **error)
{
    const Errand *errand = data;
    Inventory *inventory = errand->inventory;
    const LikenessOptions *options = settings_values(errand->settings, &likeness_settings);
    g_autoptr(GPtrArray) systems =
        survey_load_systems((const char *const *)errand->paths, progress, error);
    inventory->alike = systems ? sm_alike(systems, &options->how, progress, error) : NULL;
    inventory->behaviours = inventory->alike ? sm_behaviours_find(inventory->alike, error) : NULL;
    if (!inventory->behaviours)
        return false;
    inventory->metrics = sm_metrics_measure((SmSystem *const *)systems->pdata, systems->len);
    g_autofree char *labels = findings_labels_path(errand->settings);
    return !g_file_test(labels, G_FILE_TEST_EXISTS) ||
           survey_learn_labels(labels, inventory->behaviours, error);
}

static void take_inventory(Workbench *workbench, void *data, const GError *error)
{
    Findings *findings = findings_of(workbench);
    if (error)
        findings->failure = g_strdup(error->message);
    else
        findings->inventory = g_atomic_rc_box_acquire(((Errand *)data)->inventory);
    findings->edition++;
    follow_risk_settings(workbench, findings);
}

/* Takes over paths. */
static void start_over(Workbench *workbench, GStrv paths)
{
    static const Job job = {"surveying", take_stock, take_inventory, errand_free, true};
    Findings *findings = findings_of(workbench);
    const Settings *settings = workbench_settings(workbench);
    job_drop(workbench, &risk_job);
    findings_clear(findings);
    findings->paths = paths;
    findings->edition++;
    renew_basis(&findings->inventory_basis, settings, &likeness_settings);
    const Errand errand = {settings_copy(settings), g_strdupv(paths),
                           .inventory = g_atomic_rc_box_new0(Inventory)};
    job_start(workbench, &job, g_memdup2(&errand, sizeof errand));
}

bool findings_open(Workbench *workbench, const char *const *paths, GError **error)
{
    for (const char *const *path = paths; *path; path++) {
        g_autoptr(SmArchive) archive = sm_archive_open(*path, error);
        if (!archive)
            return false;
    }
    start_over(workbench, g_strdupv((GStrv)paths));
    workbench_show(workbench, &classes_view);
    return true;
}

static const char no_jars[] = "No jars are open; :open JAR... surveys their classes.";

Findings *findings_await(Workbench *workbench, Area area)
{
    Findings *findings = findings_of(workbench);
    if (findings->paths &&
        renew_basis(&findings->inventory_basis, workbench_settings(workbench), &likeness_settings))
        start_over(workbench, g_strdupv(findings->paths));
    follow_risk_settings(workbench, findings);
    if (findings->inventory)
        return findings;
    if (findings->failure)
        area_say(&area, STYLE_BAD, "%s", findings->failure);
    else
        area_say(&area, STYLE_PLAIN, "%s",
                 findings->paths ? "Reading and comparing the classes…" : no_jars);
    return NULL;
}

Findings *findings_require(Workbench *workbench, GError **error)
{
    Findings *findings = findings_of(workbench);
    if (findings->inventory)
        return findings;
    sm_fail(error, SM_ERROR_USAGE, "%s", findings->paths ? "the jars could not be read" : no_jars);
    return NULL;
}

double findings_threshold(const Findings *findings)
{
    return SM_RISK_THRESHOLD + findings->threshold_shift / 100.0;
}

double findings_risk(const Findings *findings, size_t member)
{
    return findings->risks.triage ? findings->risks.triage->risks[member] : NAN;
}
