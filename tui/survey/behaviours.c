/* The Behaviours view: groups of operations that do the same job, for the user to label. */
#include "alike/forest.h"
#include "alike/labels.h"
#include "base/text.h"
#include "survey/findings.h"

/* NULL until the jars are read. */
static GArray *behaviours_of(Workbench *workbench)
{
    const Inventory *inventory = findings_of(workbench)->inventory;
    return inventory ? inventory->behaviours : NULL;
}

static const SmMethod *first_method(const SmBehaviour *behaviour)
{
    return ((const SmAlikeOperation *)behaviour->operations->pdata[0])->method;
}

static void fill(const void *behaviours, size_t index, Row *row)
{
    const SmBehaviour *behaviour = &g_array_index((const GArray *)behaviours, SmBehaviour, index);
    row_add_percent(row, STYLE_PLAIN, behaviour->score);
    if (behaviour->label != SM_UNLABELLED)
        row_add(row, STYLE_TITLE, "%s", sm_relevance_names[behaviour->label]);
    else if (behaviour->guess != SM_UNLABELLED)
        row_add(row, STYLE_FAINT, "%s?", sm_relevance_names[behaviour->guess]);
    else
        row_add(row, STYLE_FAINT, "-");
    row_add(row, STYLE_PLAIN, "%s", first_method(behaviour)->name);
    row_add(row, STYLE_PLAIN, "%s", sm_class_simple_name(first_method(behaviour)->owner->name));
    row_add_count(row, STYLE_PLAIN, behaviour->operations->len);
    row_add_count(row, STYLE_PLAIN, (size_t)behaviour->features[SM_FEATURE_SYSTEMS]);
}

static Table table(Workbench *workbench, void *cursor)
{
    static const Column columns[] = {{"score", 5, .right = true},
                                     {"label", .width = 11},
                                     {.title = "operation"},
                                     {"first in", .needs = 60},
                                     {"operations", 10, .right = true},
                                     {"jars", 4, .right = true},
                                     {0}};
    const GArray *behaviours = behaviours_of(workbench);
    return (Table){cursor, columns, behaviours ? behaviours->len : 0, fill, .data = behaviours};
}

static void draw_details(const SmBehaviour *behaviour, Area area)
{
    const double *features = behaviour->features;
    area_heading(&area, "%s", first_method(behaviour)->name);
    area_line(&area, STYLE_PLAIN, "links: %.0f%% parametric, %.0f%% subtyping, %.0f%% overloading",
              100 * features[SM_FEATURE_PARAMETRIC], 100 * features[SM_FEATURE_SUBTYPING],
              100 * features[SM_FEATURE_OVERLOADING]);
    area_line(
        &area, STYLE_PLAIN,
        "callers %.0f to %.0f (mean %.1f), callees %.0f to %.0f (mean %.1f), %.0f instructions",
        features[SM_FEATURE_LEAST_CALLERS], features[SM_FEATURE_MOST_CALLERS],
        features[SM_FEATURE_MEAN_CALLERS], features[SM_FEATURE_LEAST_CALLEES],
        features[SM_FEATURE_MOST_CALLEES], features[SM_FEATURE_MEAN_CALLEES],
        features[SM_FEATURE_INSTRUCTIONS]);
    for (size_t i = 0; i < behaviour->operations->len && area.height > 0; i++) {
        g_autofree char *title = sm_alike_operation_title(behaviour->operations->pdata[i]);
        const size_t left = behaviour->operations->len - i;
        if (area.height == 1 && left > 1)
            area_line(&area, STYLE_FAINT, "and %zu more", left);
        else
            area_line(&area, STYLE_PLAIN, "%s", title);
    }
}

static void draw(Workbench *workbench, void *state, Area area)
{
    if (!findings_await(workbench, area))
        return;
    const GArray *behaviours = behaviours_of(workbench);
    if (behaviours->len == 0) {
        area_say(&area, STYLE_PLAIN,
                 "No operations of different jars behave alike. Open two jars or more, or lower "
                 ":set cluster-cut.");
        return;
    }
    g_autofree char *count = sm_text_count(behaviours->len, "candidate");
    area_line(&area, STYLE_BOLD, "%s, scored by %s", count,
              sm_forest_can_learn(behaviours) ? "a random forest trained on your labels"
                                              : "their features until you give two kinds of label");
    const Area details = area_take_bottom(&area, MAX(area.height / 3, 7));
    const Table list = table(workbench, state);
    table_draw(&list, area);
    draw_details(&g_array_index(behaviours, SmBehaviour, list.cursor->row), details);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_autofree char *path = findings_labels_path(workbench_settings(workbench));
    g_string_append_printf(
        text,
        "Each row is a group of related operations in one cluster of like "
        "classes. Label a group specific if it is one behaviour of the domain, "
        "general if it mixes several, and irrelevant if it is too low-level. "
        "A random forest learns from your labels and 13 features of each group; "
        "its guesses end in a question mark.\n\nLabels are saved at once, in %s.",
        path);
}

/* The forest works on a copy, of which it reads only the features and the labels. */
typedef struct {
    GArray *copy;
    size_t edition;
} Lesson;

static void lesson_free(void *lesson)
{
    g_array_unref(((Lesson *)lesson)->copy);
    g_free(lesson);
}

static bool learn(void *lesson, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    return sm_forest_judge(((Lesson *)lesson)->copy, error);
}

static void take_guesses(Workbench *workbench, void *data, const GError *error)
{
    const Lesson *lesson = data;
    if (error)
        workbench_complain(workbench, error);
    else if (lesson->edition == findings_of(workbench)->edition)
        memcpy(behaviours_of(workbench)->data, lesson->copy->data,
               lesson->copy->len * sizeof(SmBehaviour));
}

static void start_learning(Workbench *workbench)
{
    static const Job job = {"learning", learn, take_guesses, lesson_free, false};
    const GArray *behaviours = behaviours_of(workbench);
    const Lesson lesson = {g_array_new(false, false, sizeof(SmBehaviour)),
                           findings_of(workbench)->edition};
    g_array_append_vals(lesson.copy, behaviours->data, behaviours->len);
    job_start(workbench, &job, g_memdup2(&lesson, sizeof lesson));
}

static bool save_label(Workbench *workbench, SmBehaviour *behaviour, SmRelevance label,
                       GError **error)
{
    g_autofree char *path = findings_labels_path(workbench_settings(workbench));
    g_autofree char *folder = g_path_get_dirname(path);
    SmBehaviour labelled = *behaviour;
    labelled.label = label;
    g_mkdir_with_parents(folder, 0700); /* saving reports a failure */
    if (!sm_labels_save(path, &labelled, error))
        return false;
    *behaviour = labelled;
    workbench_say(workbench, "saved in %s", path);
    return true;
}

static bool run_label(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const int label = action_choice("label-behaviour", arguments->words[0], error);
    if (label < 0 || !findings_require(workbench, error))
        return false;
    const Table list = table(workbench, workbench_state(workbench, &behaviours_view));
    if (list.cursor->row >= list.count)
        return sm_fail(error, SM_ERROR_USAGE, "there is no behaviour to label");
    SmBehaviour *behaviour =
        &g_array_index(behaviours_of(workbench), SmBehaviour, list.cursor->row);
    if (!save_label(workbench, behaviour, (SmRelevance)label, error))
        return false;
    table_move(&list, MOVE_DOWN);
    start_learning(workbench);
    return true;
}

/* Rows keep their places while they are being labelled, until this is asked for. */
static bool run_rank(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments, GError **error)
{
    if (!findings_require(workbench, error))
        return false;
    sm_behaviours_sort(behaviours_of(workbench));
    *(Cursor *)workbench_state(workbench, &behaviours_view) = (Cursor){0};
    start_learning(workbench); /* in place of any that was started on the old order */
    return true;
}

static const Action actions[] = {
    {"label-behaviour", "specific|general|irrelevant|none",
     "Label the selected behaviour, and learn from it", run_label, 1, 1,
     .completion = COMPLETE_CHOICES},
    {"rank-behaviours", "", "Sort the behaviours by their present scores", .run = run_rank},
    {0},
};

static const Binding bindings[] = {
    {"s", "label-behaviour specific", "specific", .help = "Label it one behaviour of the domain"},
    {"m", "label-behaviour general", "general", .help = "Label it a mixture of several"},
    {"i", "label-behaviour irrelevant", "irrelevant", .help = "Label it too low-level"},
    {"BSpace Delete", "label-behaviour none", .help = "Take its label away"},
    {"r", "rank-behaviours", .hint = "rank"},
    {"Esc", "survey classes", "classes", .help = "Back to the classes"},
    {0},
};

const View behaviours_view = {"Behaviours",        sizeof(Cursor),     .draw = draw,
                              .table = table,      .explain = explain, .actions = actions,
                              .bindings = bindings};
