/* The Classes view: each class with its metrics and risk, and its relatives in the other jars. */
#include "survey/class_list.h"
#include "survey/protocols.h"
#include <math.h>

enum { RELATIVE_ROWS = 3 };

static void clear(void *state)
{
    Classes *classes = state;
    findings_clear(&classes->findings);
    g_clear_pointer(&classes->order, g_array_unref);
}

static void add_jar(Row *row, const Classes *classes, size_t member)
{
    row_add_count(row, style_of_series(sm_alike_member(classes_alike(classes), member)->system),
                  sm_alike_member(classes_alike(classes), member)->system + 1);
}

/* Its package too, as a jar may hold two classes of one name. */
static void add_with_package(Row *row, const char *name)
{
    const char *simple = sm_class_simple_name(name), *package = simple - (simple > name);
    while (package > name && package[-1] != '.')
        package--;
    row_add(row, STYLE_PLAIN, "%s", package);
}

static void fill_class(const void *state, size_t index, Row *row)
{
    static const SmMetric shown[] = {SM_METRIC_LOC,    SM_METRIC_WMC, SM_METRIC_CBO,
                                     SM_METRIC_MAX_CC, SM_METRIC_RFC, SM_METRIC_DIT};
    const Classes *classes = state;
    const size_t member = g_array_index(classes->order, size_t, index);
    const double risk = findings_risk(&classes->findings, member);
    const bool flagged = risk >= findings_threshold(&classes->findings);
    row_add_percent(row, flagged ? STYLE_WARNING : STYLE_PLAIN, risk);
    row_add(row, STYLE_WARNING, "%s", flagged ? "!" : "");
    add_jar(row, classes, member);
    row_add(row, STYLE_PLAIN, "%s", sm_class_simple_name(classes_name(classes, member)));
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        row_add_count(row, STYLE_PLAIN, (size_t)classes_metric(classes, member, shown[i]));
    const SmPair *pair = classes_pair(classes, member, 0);
    row_add_percent(row, STYLE_PLAIN, pair ? pair->score : NAN);
    row_add(row, STYLE_PLAIN, "%s",
            pair ? sm_class_simple_name(classes_name(classes, sm_pair_other(pair, member))) : "");
}

static bool class_matches(const void *state, size_t index, const char *text)
{
    const Classes *classes = state;
    return text_matches(classes_name(classes, g_array_index(classes->order, size_t, index)), text);
}

static bool has_relatives(const Classes *classes)
{
    return classes->findings.inventory && classes_alike(classes)->systems->len > 1;
}

static Table class_table(Classes *classes)
{
    /* clang-format off */
    static const Column of_several[] = {
        {"risk", 5, .right = true}, {"", .width = 1}, {"jar", 3, .right = true}, {.title = "class"},
        {"loc", 6, .right = true}, {"wmc", 4, .right = true}, {"cbo", 4, true, .needs = 86},
        {"max_cc", 6, true, .needs = 106}, {"rfc", 4, true, .needs = 120}, {"dit", 3, true, .needs = 120},
        {"alike", 5, .right = true}, {"closest relative", .needs = 60}, {0}};
    static const Column of_one[] = {
        {"risk", 5, .right = true}, {"", .width = 1}, {"jar", .needs = INT_MAX}, {.title = "class"},
        {"loc", 6, .right = true}, {"wmc", 4, .right = true}, {"cbo", 4, true, .needs = 60},
        {"max_cc", 6, true, .needs = 70}, {"rfc", 4, true, .needs = 90}, {"dit", 3, true, .needs = 90},
        {0}};
    /* clang-format on */
    const Column *columns = has_relatives(classes) ? of_several : of_one;
    return (Table){&classes->cursor, columns,       classes_count(classes), fill_class,
                   classes,          class_matches, classes->on_relatives};
}

static void fill_relative(const void *state, size_t index, Row *row)
{
    const Classes *classes = state;
    const SmPair *pair = classes_pair(classes, classes_selected(classes), index);
    row_add_percent(row, STYLE_PLAIN, pair->score);
    const size_t relative = sm_pair_other(pair, classes_selected(classes));
    add_jar(row, classes, relative);
    add_with_package(row, classes_name(classes, relative));
    for (size_t m = 0; m < SM_MECHANISM_COUNT; m++)
        row_add_percent(row, STYLE_PLAIN, pair->shares[m]);
    row_add_percent(row, STYLE_PLAIN, pair->code);
}

static Table relative_table(Classes *classes)
{
    /* clang-format off */
    static const Column columns[] = {
        {"alike", 5, .right = true}, {"jar", 3, .right = true}, {.title = "relative"},
        {"parametric", 10, true, .needs = 70}, {"subtyping", 9, true, .needs = 70},
        {"overloading", 11, true, .needs = 70}, {"code", 5, .right = true}, {0}};
    /* clang-format on */
    const size_t count =
        classes_count(classes)
            ? sm_alike_member(classes_alike(classes), classes_selected(classes))->pairs->len
            : 0;
    return (Table){&classes->relative_cursor,          columns, count, fill_relative, classes,
                   .unfocused = !classes->on_relatives};
}

static Table table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    Classes *classes = state;
    return classes_count(classes) && classes->on_relatives ? relative_table(classes)
                                                           : class_table(classes);
}

static void draw_summary(Classes *classes, Area *area)
{
    const Area line = area_take_top(area, 1);
    int x = area_print(line, 0, 0, STYLE_BOLD, "By %s%s", classes_key_name(classes, classes->sort),
                       classes->reversed ? ", reversed" : "");
    for (size_t i = 0; i < classes_alike(classes)->systems->len; i++) {
        g_autofree char *name = survey_jar_name(classes_alike(classes), i);
        x = area_print(line, x + 3, 0, style_of_series(i), "%zu %s", i + 1, name);
    }
    const SmTriage *triage = classes->findings.risks.triage;
    area_line(area, STYLE_FAINT, "%s", triage ? triage->method : "");
}

static void draw_details(Classes *classes, Area area, int relative_rows)
{
    const size_t member = classes_selected(classes);
    const Table relatives = relative_table(classes);
    area_heading(&area, "%s", classes_name(classes, member));
    const Area below = area_take_bottom(&area, relative_rows);
    if (relatives.count > 0)
        table_draw(&relatives, below);
    g_autoptr(GString) metrics = g_string_new(NULL);
    for (size_t i = 0; i < SM_METRIC_COUNT; i++)
        g_string_append_printf(metrics, "%s=%g ", classes_key_name(classes, SORT_METRIC + i),
                               round(100 * classes_metric(classes, member, i)) / 100);
    area_say(&area, STYLE_PLAIN, "%s", metrics->str);
}

static void draw(Workbench *workbench, void *state, Area area)
{
    enum { METRICS_WIDTH = 170 };
    Classes *classes = state;
    if (!findings_await(workbench, area) || classes_count(classes) == 0)
        return;
    draw_summary(classes, &area);
    const int relative_rows = has_relatives(classes) ? 1 + MAX(area.height / 6, RELATIVE_ROWS) : 0;
    const Area details =
        area_take_bottom(&area, 2 + METRICS_WIDTH / MAX(area.width, 40) + relative_rows);
    const Table list = class_table(classes);
    table_draw(&list, area);
    draw_details(classes, details, relative_rows);
}

/* A click on the other table gives it the focus, and then goes on to it. */
static bool mouse(G_GNUC_UNUSED Workbench *workbench, void *state, Mouse event)
{
    Classes *classes = state;
    const Table other = classes->on_relatives ? class_table(classes) : relative_table(classes);
    if (event.kind != MOUSE_PRESS || !table_click(&other, event.x, event.y))
        return false;
    classes->on_relatives = !classes->on_relatives;
    return true;
}

static void explain(G_GNUC_UNUSED Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_string_append(
        text,
        "Risk ranks the classes by how fault-prone their metrics look, and ! marks those above the "
        "threshold of the Risk view. loc counts fields, methods and instructions; wmc methods; cbo "
        "the classes it is coupled to; max_cc the paths through its most branching method. "
        "specmine-survey(1) has the rest.\n\n"
        "Relatives are classes of the other jars that do the same job, found without looking at "
        "class or package names. Of the two classes' operations, the parametric ones have a "
        "counterpart with a like signature that uses like fields; subtyping ones use some of the "
        "same fields; overloading ones none. code is how alike their members and instructions "
        "are.");
}

static Classes *require_rows(Workbench *workbench, GError **error)
{
    if (!findings_require(workbench, error))
        return NULL;
    Classes *classes = workbench_state(workbench, &classes_view);
    classes_count(classes);
    return classes;
}

static bool run_sort(Workbench *workbench, const Arguments *arguments, GError **error)
{
    Classes *classes = require_rows(workbench, error);
    return classes && classes_sort(classes, arguments->text, error);
}

static bool run_relatives(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                          GError **error)
{
    Classes *classes = require_rows(workbench, error);
    if (!classes)
        return false;
    if (relative_table(classes).count == 0)
        return sm_fail(error, SM_ERROR_USAGE, "this class has no relatives; open two jars or more");
    classes->on_relatives = !classes->on_relatives;
    classes->relative_cursor.row = 0;
    return true;
}

static bool run_protocol(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Classes *classes = require_rows(workbench, error);
    if (!classes)
        return false;
    const size_t member = classes_selected(classes);
    if (!classes->on_relatives)
        return protocols_open(workbench, classes_alike(classes), member, arguments->text, error);
    if (arguments->count)
        return sm_fail(error, SM_ERROR_USAGE, "a factory is for one class; Tab goes back to it");
    const SmPair *pair = classes_pair(classes, member, classes->relative_cursor.row);
    return protocols_compare(workbench, classes_alike(classes), member, sm_pair_other(pair, member),
                             error);
}

static const Action actions[] = {
    {"sort-classes", "[KEY]",
     "Sort by risk, alike, name, a metric or the next of these; or reverse", run_sort,
     .max_words = 1},
    {"relatives", "", "Move between the classes and the selected one's relatives",
     .run = run_relatives},
    {"protocol", "[FACTORY]",
     "Record and mine the selected class; on a relative, mine both and compare. "
     "A factory makes its instances, as java.util.TreeSet.iterator does",
     run_protocol, .max_words = SIZE_MAX},
    {0},
};

static const char *protocol_hint(Workbench *workbench)
{
    const Classes *classes = workbench_state(workbench, &classes_view);
    return classes->on_relatives ? "compare" : "mine";
}

static const char *relatives_hint(Workbench *workbench)
{
    const Classes *classes = workbench_state(workbench, &classes_view);
    return !has_relatives(classes) ? NULL : classes->on_relatives ? "classes" : "relatives";
}

static const char *behaviours_hint(Workbench *workbench)
{
    return has_relatives(workbench_state(workbench, &classes_view)) ? "behaviours" : NULL;
}

static const Binding bindings[] = {
    {"Enter", "protocol", .help = "Record and mine the class; on a relative, mine both and compare",
     .hint_now = protocol_hint},
    {"Tab", "relatives", .hint_now = relatives_hint},
    {"s", "sort-classes", .hint = "sort"},
    {"S", "sort-classes reverse", .help = "Reverse the order"},
    {"r", "survey risk", "risk", .help = "Weigh the two errors, and move the threshold"},
    {"b", "survey behaviours", .help = "Groups of operations that do the same job",
     .hint_now = behaviours_hint},
    {"f", "protocol ", "factory",
     .help = "Mine a class that has no public constructor, from a factory"},
    {"t", "set train ", .help = "Learn the risk from a table of modules with known faults"},
    {0},
};

const View classes_view = {
    "Classes",          sizeof(Classes),     clear, draw, table, .mouse = mouse, .explain = explain,
    .actions = actions, .bindings = bindings};
