#include "part.h"
#include "survey/findings.h"

/* A folder may as well hold traces. */
static bool claims(const char *path)
{
    return sm_archive_is_named(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static const View *const views[] = {&classes_view, &risk_view, &behaviours_view, NULL};

static bool run_survey(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int view = action_choice("survey", arguments->words[0], error);
    if (view < 0)
        return false;
    /* Only Classes keeps its tab, or ten of them would crowd out the titles. */
    for (size_t other = 1; views[other]; other++)
        workbench_close(workbench, views[other]);
    workbench_show(workbench, views[view]);
    return true;
}

static const WorkbenchPart survey_workbench = {
    .views = views,
    .actions =
        (const Action[]){{"survey", "classes|risk|behaviours", "Show a view of the open jars",
                          run_survey, 1, 1, .completion = COMPLETE_CHOICES},
                         {0}},
    .open = findings_open,
};

const Part survey_part = {
    .commands = (const Command *const[]){&alike_command, &triage_command, NULL},
    .workbench_groups = (const SettingGroup *const[]){&risk_settings, &likeness_settings, NULL},
    .claims = claims,
    .workbench = &survey_workbench,
};
