/* What the workbench shows when it is given no file. */
#include "base/text.h"
#include "command.h"
#include "data.h"
#include "views.h"

typedef struct {
    GPtrArray *lessons; /* of GStrv: a file, its lesson and its text */
    Cursor cursor;
} Samples;

static void clear(void *state)
{
    g_clear_pointer(&((Samples *)state)->lessons, g_ptr_array_unref);
}

static char *sample_path(const char *file)
{
    g_autofree char *name = g_strconcat("samples/", file, strchr(file, '.') ? "" : ".traces", NULL);
    return data_path(name);
}

/* A sample of an optional part is installed only with it. */
static void add_lesson(Samples *samples, const char *line)
{
    g_autofree char *file = g_strndup(line, strcspn(line, "\t"));
    g_autofree char *path = sample_path(file);
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    char *lesson[] = {g_steal_pointer(&file), g_strdup(strchr(line, '\t') + 1), text, NULL};
    g_ptr_array_add(samples->lessons, g_memdup2(lesson, sizeof lesson));
}

static void read_lessons(Samples *samples)
{
    samples->lessons = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autofree char *path = data_path("samples/lessons.tsv");
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        if (**line != '#' && strchr(*line, '\t'))
            add_lesson(samples, *line);
}

static void fill(const void *data, size_t index, Row *row)
{
    char *const *lesson = ((const Samples *)data)->lessons->pdata[index];
    row_add(row, STYLE_BOLD, "%s", lesson[0]);
    row_add(row, STYLE_PLAIN, "%s", lesson[1]);
}

static Table table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    static const Column columns[] = {{"sample", .width = 24}, {.title = "what it shows"}, {0}};
    Samples *samples = state;
    if (!samples->lessons)
        read_lessons(samples);
    return (Table){&samples->cursor, columns, samples->lessons->len, fill, .data = samples};
}

static void draw(Workbench *workbench, void *state, Area area)
{
    const Samples *samples = state;
    const Table list = table(workbench, state);
    area_take_top(&area, 1);
    area_say(&area, STYLE_PLAIN,
             "specmine learns a finite-state specification from traces, and lets you see and steer "
             "each step. Press t for a five-minute tour, Enter to open a sample, or O to open "
             "traces of your own.");
    area_take_top(&area, 1);
    if (list.count == 0) {
        area_say(&area, STYLE_WARNING, "The samples are not installed.");
        return;
    }
    table_draw(&list, area_take_top(&area, MIN((int)list.count + 1, area.height - 3)));
    char *const *lesson = samples->lessons->pdata[samples->cursor.row];
    area_take_top(&area, area.height > 3);
    area_heading(&area, "%s", lesson[0]);
    for (const char *line = lesson[2]; *line && area.height > 0; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        area_line(&area, STYLE_FAINT, "%.*s", (int)length, line);
        line += length;
    }
}

void samples_add_names(Workbench *workbench, GPtrArray *names)
{
    Samples *samples = workbench_state(workbench, &samples_view);
    for (size_t i = 0; i < table(workbench, samples).count; i++)
        g_ptr_array_add(names, g_strdup(*(char **)samples->lessons->pdata[i]));
}

static void explain(G_GNUC_UNUSED Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_string_append(text, "A trace is the events of one run, in order: the calls on one object, or "
                          "the messages of one connection. Each sample is a small file of traces "
                          "that shows one thing about the method. Views 1 to 7 follow its steps.");
}

static bool run_samples(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        G_GNUC_UNUSED GError **error)
{
    workbench_show(workbench, &samples_view);
    return true;
}

/* NAME.txt is the documentation of NAME.traces, for a build that can read prose. */
static bool add_documents(Settings *settings, const char *traces)
{
    g_autofree char *path =
        g_strdup_printf("%.*s.txt", (int)(strrchr(traces, '.') - traces), traces);
    g_autoptr(GPtrArray) groups = command_groups(&workbench_command);
    const SettingGroup *group;
    const Setting *docs = settings_find(groups, "docs", &group);
    return docs && g_file_test(path, G_FILE_TEST_EXISTS) &&
           settings_set(settings, group, docs, path, NULL);
}

static bool run_sample(Workbench *workbench, const Arguments *arguments, GError **error)
{
    Samples *samples = workbench_state(workbench, &samples_view);
    const bool is_selected = samples->cursor.row < table(workbench, samples).count;
    if (arguments->count == 0 && !is_selected)
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "the samples are not installed");
    char *const *lesson = arguments->count ? NULL : samples->lessons->pdata[samples->cursor.row];
    g_autofree char *path = sample_path(lesson ? lesson[0] : arguments->words[0]);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return sm_fail(error, SM_ERROR_USAGE, "there is no such sample; :samples lists them");
    /* A lesson must not depend on what was set for the one before. */
    g_autoptr(Settings) settings = workbench_settings_for_others(workbench, false);
    const bool documented = add_documents(settings, path);
    workbench_open(workbench, (const char *const[]){path, NULL}, settings);
    if (documented)
        workbench_show(workbench, &rules_view);
    if (lesson)
        workbench_say(workbench, "%s", lesson[1]);
    return true;
}

const View samples_view = {
    "Samples",
    sizeof(Samples),
    clear,
    draw,
    table,
    .explain = explain,
    .actions =
        (const Action[]){
            {"samples", "", "List the samples", run_samples, .passive = true},
            {"sample", "[NAME]", "Open a sample", run_sample, .max_words = 1,
             .completion = COMPLETE_SAMPLES},
            {0},
        },
    .bindings = (const Binding[]){{"Enter", "sample", .hint = "open"},
                                  {"t", "tour", .hint = "tour"},
                                  {"O", "open ", .hint = "open a file"},
                                  {"q", "quit", .hint = "quit"},
                                  {0}},
};
