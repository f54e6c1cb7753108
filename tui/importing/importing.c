#include "importing/importing.h"
#include "importing/picker.h"
#include "reading.h"

static const View view;

static const char *const role_settings[SM_ROLE_COUNT] = {"event-column", "trace-column",
                                                         "time-column", "label-column"};

static void clear_picker(void *state)
{
    Picker *picker = state;
    g_strfreev(picker->paths);
    g_clear_pointer(&picker->settings, settings_free);
    g_clear_pointer(&picker->before, settings_free);
    sm_preview_free(picker->preview);
    g_clear_pointer(&picker->values, g_ptr_array_unref);
    g_free(picker->failure);
    *picker = (Picker){0};
}

/* A half-typed pattern can be very slow, so previews are made off the drawing thread. */
typedef struct {
    char *path;
    Settings *settings;
    const SmReadOptions *options;
    SmPreview *preview;
    GPtrArray *values;
} Attempt;

static bool make_preview(void *data, const SmProgress *progress, G_GNUC_UNUSED GError **error)
{
    Attempt *attempt = data;
    attempt->preview = sm_preview_new(attempt->path, attempt->options);
    if (preview_has_columns(attempt->preview))
        attempt->values =
            column_values(attempt->path, attempt->options, attempt->preview, progress);
    return true;
}

static void take_preview(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    Picker *picker = workbench_state(workbench, &view);
    sm_preview_free(picker->preview);
    g_clear_pointer(&picker->values, g_ptr_array_unref);
    picker->preview = g_steal_pointer(&((Attempt *)data)->preview);
    picker->values = g_steal_pointer(&((Attempt *)data)->values);
}

static void free_attempt(void *data)
{
    Attempt *attempt = data;
    g_free(attempt->path);
    settings_free(attempt->settings);
    sm_preview_free(attempt->preview);
    g_clear_pointer(&attempt->values, g_ptr_array_unref);
    g_free(attempt);
}

static const Job previewing = {.work = make_preview, .done = take_preview, .free = free_attempt};

static void refresh(Workbench *workbench, const Picker *picker)
{
    Attempt *attempt = g_new0(Attempt, 1);
    attempt->path = g_strdup(picker->paths[0]);
    attempt->settings = settings_copy(picker->settings);
    attempt->options = settings_values(attempt->settings, &reading_settings);
    job_start(workbench, &previewing, attempt);
}

static bool can_preview(const char *const *paths)
{
    return paths && *paths && strcmp(*paths, "-") != 0 &&
           g_file_test(*paths, G_FILE_TEST_IS_REGULAR);
}

/* What was chosen for these same files stays, so that a failed attempt can be corrected. */
static Picker *open_picker(Workbench *workbench, const char *const *paths, const Settings *settings,
                           bool keep_choices)
{
    Picker *picker = workbench_state(workbench, &view);
    if (!keep_choices || !picker->paths ||
        !g_strv_equal((const char *const *)picker->paths, paths)) {
        char **copy = g_strdupv((char **)paths);
        clear_picker(picker);
        picker->paths = copy;
        picker->settings = settings_copy(settings);
    }
    refresh(workbench, picker);
    workbench_show(workbench, &view);
    return picker;
}

static bool reading_failed(Workbench *workbench, const char *const *paths, const Settings *settings,
                           const GError *error)
{
    if (!g_error_matches(error, SM_ERROR, SM_ERROR_USAGE) || !can_preview(paths))
        return false;
    Picker *picker = open_picker(workbench, paths, settings, true);
    g_free(picker->failure);
    picker->failure = g_strdup(error->message);
    return true;
}

static bool run_import(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const char *const *paths = arguments->count ? arguments->words : workbench_paths(workbench);
    if (!can_preview(paths))
        return sm_fail(error, SM_ERROR_USAGE, "import needs a file that can be read again");
    g_autoptr(Settings) fresh =
        arguments->count ? workbench_settings_for_others(workbench, true) : NULL;
    open_picker(workbench, paths, fresh ? fresh : workbench_settings(workbench), false);
    return true;
}

static bool change(Workbench *workbench, Picker *picker, const Setting *setting, const char *text,
                   GError **error)
{
    if (!settings_set(picker->settings, &reading_settings, setting, text, error))
        return false;
    g_clear_pointer(&picker->failure, g_free);
    refresh(workbench, picker);
    return true;
}

/* Each key starts from the settings before the question, as a list would otherwise grow. */
static bool try_text(Workbench *workbench, const char *text, GError **error)
{
    Picker *picker = workbench_state(workbench, &view);
    settings_free(picker->settings);
    picker->settings = settings_copy(picker->before);
    if (text)
        return change(workbench, picker, picker->asked, text, error);
    refresh(workbench, picker);
    return true;
}

static void typed(Workbench *workbench, const char *text)
{
    try_text(workbench, text, NULL);
}

static void answered(Workbench *workbench, const char *text)
{
    g_autoptr(GError) error = NULL;
    if (!try_text(workbench, text, &error))
        workbench_complain(workbench, error);
}

static void ask(Workbench *workbench, Picker *picker, const Setting *setting)
{
    picker->asked = setting;
    g_clear_pointer(&picker->before, settings_free);
    picker->before = settings_copy(picker->settings);
    g_snprintf(picker->label, sizeof picker->label, "%s: ", setting->name);
    picker->question = (Question){
        .label = picker->label, .changed = typed, .answered = answered, .guide = setting->help};
    g_autofree char *text = settings_text(picker->settings, &reading_settings, setting);
    workbench_ask(workbench, &picker->question, setting->type == SETTING_LIST ? "" : text);
}

/* Gives the column under the cursor a role, or takes it away again. */
static bool mark_column(Workbench *workbench, Picker *picker, const Setting *setting, SmRole role,
                        GError **error)
{
    const SmPreview *preview = picker->preview;
    const size_t column = MIN(picker->column.row, preview->columns->len - 1);
    const char *none = role == SM_ROLE_TRACE || role == SM_ROLE_TIME ? "none" : "";
    return change(workbench, picker, setting,
                  preview->chosen[role] == column ? none : preview->columns->pdata[column], error);
}

static bool choose(Workbench *workbench, Picker *picker, const Arguments *arguments, GError **error)
{
    const Setting *setting = reading_settings.settings;
    while (setting->name && strcmp(setting->name, arguments->words[0]) != 0)
        setting++;
    if (!setting->name)
        return sm_fail(error, SM_ERROR_USAGE, "%s is no reading option", arguments->words[0]);
    if (arguments->count > 1)
        return change(workbench, picker, setting, arguments->words[1], error);
    for (SmRole role = 0; role < SM_ROLE_COUNT; role++)
        if (strcmp(setting->name, role_settings[role]) == 0 && preview_has_columns(picker->preview))
            return mark_column(workbench, picker, setting, role, error);
    ask(workbench, picker, setting);
    return true;
}

static bool run_pick(Workbench *workbench, const Arguments *arguments, GError **error)
{
    Picker *picker = workbench_state(workbench, &view);
    if (workbench_view(workbench) != &view)
        return sm_fail(error, SM_ERROR_USAGE, "pick belongs to the Import view; run :import first");
    const char *what = arguments->words[0];
    if (strcmp(what, "pane") == 0) {
        picker->on_lines = !picker->on_lines;
    } else if (strcmp(what, "cancel") == 0) {
        job_drop(workbench, &previewing);
        workbench_close(workbench, &view);
        clear_picker(picker);
    } else if (strcmp(what, "done") != 0) {
        return choose(workbench, picker, arguments, error);
    } else {
        workbench_close(workbench, &view);
        workbench_open(workbench, (const char *const *)picker->paths, picker->settings);
    }
    return true;
}

static const char *if_columns(Workbench *workbench, const char *hint)
{
    const Picker *picker = workbench_state(workbench, &view);
    return preview_has_columns(picker->preview) ? hint : NULL;
}

static const char *event_hint(Workbench *workbench)
{
    return if_columns(workbench, "event");
}

static const char *trace_hint(Workbench *workbench)
{
    return if_columns(workbench, "trace");
}

static const char *time_hint(Workbench *workbench)
{
    return if_columns(workbench, "time");
}

static const char *label_hint(Workbench *workbench)
{
    return if_columns(workbench, "label");
}

/* clang-format off */
static const Binding bindings[] = {
    {"Enter", "pick done", "read", .help = "Read the files with these options"},
    {"v", "pick event-column", .help = "This column names the event", .hint_now = event_hint},
    {"t", "pick trace-column", .help = "This column tells the traces apart", .hint_now = trace_hint},
    {"m", "pick time-column", .help = "Sort each trace by this column", .hint_now = time_hint},
    {"b", "pick label-column", .help = "This column has readable names for events",
     .hint_now = label_hint},
    {"p", "pick pattern", "pattern", .help = "Edit the pattern that finds events in a log"},
    {"s", "pick separator", "separator", .help = "Edit the pattern of lines that end a trace"},
    {"w", "pick where", "where", .help = "Keep only rows with COLUMN=VALUE; empty keeps all"},
    {"c", "pick split-gap", "cut", .help = "Cut traces at pauses longer than a duration"},
    {"f", "pick format", "format", .help = "Name the format"},
    {"d", "pick date-order", .help = "Say whether dates are dmy or mdy"},
    {"Tab", "pick pane", .help = "Switch between the columns and the lines"},
    {"Esc", "pick cancel", .help = "Leave without reading"},
    {0},
};
/* clang-format on */

static const View view = {.title = "Import",
                          .state_size = sizeof(Picker),
                          .clear = clear_picker,
                          .draw = picker_draw,
                          .table = picker_table,
                          .explain = picker_explain,
                          .bindings = bindings};

const WorkbenchPart importing_part = {
    .views = (const View *const[]){&view, NULL},
    .actions = (const Action[]){{.name = "import",
                                 .usage = "[FILE...]",
                                 .help = "Pick columns, a pattern or filters, with a preview",
                                 .run = run_import,
                                 .max_words = SIZE_MAX,
                                 .completion = COMPLETE_PATHS},
                                {.name = "pick",
                                 .usage = "OPTION [VALUE] | done | cancel",
                                 .help = "Choose a reading option in the Import view",
                                 .run = run_pick,
                                 .min_words = 1,
                                 .max_words = 2,
                                 .completion = COMPLETE_SETTINGS},
                                {0}},
    .bindings = (const Binding[]){{"I", "import", "import", .view = "Traces"}, {0}},
    .reading_failed = reading_failed,
};
