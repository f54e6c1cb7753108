/* The Risk view: the trade-off between the two errors, and the threshold that settles it. */
#include "base/text.h"
#include "draw/chart.h"
#include "survey/findings.h"
#include <math.h>

enum { STEPS = 100, MIDDLE = STEPS / 2 };

static size_t count_flagged(const Findings *findings, double threshold)
{
    size_t count = 0;
    for (size_t member = 0; member < findings->inventory->alike->members->len; member++)
        count += findings_risk(findings, member) >= threshold;
    return count;
}

static void draw_curves(const Findings *findings, Area area)
{
    double flagged[STEPS + 1], type1[STEPS + 1], type2[STEPS + 1];
    const SmVerdicts *verdicts = findings->risks.verdicts;
    for (size_t step = 0; step <= STEPS; step++) {
        const double threshold = sm_share(step, STEPS);
        const SmErrors errors = verdicts ? sm_verdicts_errors(verdicts, threshold) : (SmErrors){0};
        flagged[step] = 100 * sm_share(count_flagged(findings, threshold),
                                       findings->inventory->alike->members->len);
        type1[step] = 100 * errors.type1;
        type2[step] = 100 * errors.type2;
    }
    const Curve curves[] = {{"flagged", ".", STYLE_FAINT, NULL, flagged, STEPS + 1},
                            {"Type I", "1", STYLE_WARNING, NULL, type1, STEPS + 1},
                            {"Type II", "2", STYLE_BAD, NULL, type2, STEPS + 1}};
    chart_draw(&(Chart){curves,
                        verdicts ? G_N_ELEMENTS(curves) : 1,
                        {.high = 100},
                        "threshold",
                        .has_cursor = true,
                        .cursor = MIDDLE + findings->threshold_shift},
               area);
}

static void draw(Workbench *workbench, G_GNUC_UNUSED void *state, Area area)
{
    const Findings *findings = findings_await(workbench, area);
    if (!findings || !findings->risks.triage)
        return;
    const Risks *risks = &findings->risks;
    const double threshold = findings_threshold(findings);
    g_autofree char *flagged = sm_text_count(count_flagged(findings, threshold), "");
    g_autofree char *all = sm_text_count(findings->inventory->alike->members->len, "");
    area_line(&area, STYLE_BOLD, "Threshold %.0f: %s of %s classes are flagged", 100 * threshold,
              flagged, all);
    area_line(&area, STYLE_FAINT, "%s", risks->triage->method);
    if (risks->verdicts) {
        const SmErrors errors = sm_verdicts_errors(risks->verdicts, threshold);
        area_line(&area, STYLE_PLAIN,
                  "Type I %.1f%% (sound but flagged), Type II %.1f%% (faulty but missed)",
                  100 * errors.type1, 100 * errors.type2);
        area_line(&area, STYLE_PLAIN, "AUC %.3f on held-out training rows; by size alone %.3f",
                  sm_verdicts_auc(risks->verdicts), sm_verdicts_auc(risks->size_verdicts));
    } else {
        area_say(&area, STYLE_PLAIN,
                 "To see the two errors, press t and name a table of classes with known faults.");
    }
    draw_curves(findings, area);
}

static bool move(Workbench *workbench, G_GNUC_UNUSED void *state, Motion motion)
{
    static const int steps[] = {
        [MOVE_LEFT] = -1,       [MOVE_RIGHT] = 1,    [MOVE_DOWN] = -5,      [MOVE_UP] = 5,
        [MOVE_PAGE_DOWN] = -10, [MOVE_PAGE_UP] = 10, [MOVE_FIRST] = -STEPS, [MOVE_LAST] = STEPS};
    int *shift = &findings_of(workbench)->threshold_shift;
    *shift = CLAMP(*shift + steps[motion], -MIDDLE, MIDDLE);
    return true;
}

static void explain(G_GNUC_UNUSED Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_string_append(
        text, "A class is flagged when its risk reaches the threshold. A lower one flags more "
              "sound classes (Type I), which wastes testing; a higher one misses more faulty "
              "classes (Type II), which is usually worse.\n\nBoth errors are measured on the "
              "training table, each row by a classifier that had not seen it. On other code "
              "they will tend to be higher.");
}

static bool run_flag(Workbench *workbench, const Arguments *arguments, GError **error)
{
    guint64 risk;
    if (!g_ascii_string_to_unsigned(arguments->words[0], 10, 0, STEPS, &risk, NULL))
        return sm_fail(error, SM_ERROR_USAGE, "a risk is a whole number from 0 to %d", STEPS);
    findings_of(workbench)->threshold_shift = (int)risk - MIDDLE;
    return true;
}

const View risk_view = {
    "Risk",
    .draw = draw,
    .move = move,
    .explain = explain,
    .actions = (const Action[]){{"flag-from", "RISK", "Flag the classes with this risk or more",
                                 run_flag, 1, .max_words = 1},
                                {0}},
    .bindings =
        (const Binding[]){
            {"Left", "move left", "lower", .help = "Lower the threshold"},
            {"Right", "move right", "higher", .help = "Raise the threshold"},
            {"t", "set train ", "train", .help = "Learn from a table of modules with known faults"},
            {"Esc", "survey classes", "classes", .help = "Back to the classes"},
            {0}},
};
