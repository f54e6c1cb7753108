#include "base/text.h"
#include "importing/picker.h"
#include "reading.h"

bool preview_has_columns(const SmPreview *preview)
{
    if (!preview)
        return false;
    /* A pattern's groups mostly name their own roles, and a log's lines need the room. */
    size_t settled = 0;
    for (SmRole role = 0; role < SM_ROLE_COUNT && g_strcmp0(preview->format, "log") == 0; role++)
        settled += preview->chosen[role] != SM_NO_COLUMN;
    return preview->columns->len > settled;
}

static void fill_column(const void *data, size_t index, Row *row)
{
    static const char *const roles[SM_ROLE_COUNT] = {"event", "trace", "time", "label"};
    const Picker *picker = data;
    const SmPreview *preview = picker->preview;
    const char *role = NULL;
    for (SmRole each = 0; !role && each < SM_ROLE_COUNT; each++)
        if (preview->chosen[each] == index)
            role = roles[each];
    row_add(row, role ? STYLE_BOLD : STYLE_PLAIN, "%s", (char *)preview->columns->pdata[index]);
    row_add(row, STYLE_ACCENT, "%s", role ? role : "");
    if (index < picker->values->len) {
        const ColumnValues *values = picker->values->pdata[index];
        row_add_count(row, STYLE_PLAIN, values->distinct);
        row_add(row, STYLE_FAINT, "%s", values->examples);
    }
}

static void fill_line(const void *data, size_t index, Row *row)
{
    const SmPreview *preview = data;
    const SmPreviewLine *line = &g_array_index(preview->lines, SmPreviewLine, index);
    const char *name = line->event ? sm_traces_name(preview->reading->traces, line->trace) : "";
    row_add_count(row, STYLE_FAINT, index + 1);
    if (name)
        row_add(row, STYLE_ACCENT, "%s", name);
    else
        row_add(row, STYLE_ACCENT, "#%zu", line->trace + 1);
    if (line->event)
        row_add(row, STYLE_GOOD, "%s", line->event);
    else
        row_add(row, STYLE_WARNING, "%s", line->skipped ? "(skipped)" : "");
    row_add(row, line->skipped ? STYLE_FAINT : STYLE_PLAIN, "%s", line->text);
}

static bool lines_have_focus(const Picker *picker)
{
    return picker->on_lines || !preview_has_columns(picker->preview);
}

static Table columns_table(Picker *picker)
{
    static const Column columns[] = {{"column", .width = 22},
                                     {"used as", .width = 7},
                                     {"distinct", 8, .right = true},
                                     {.title = "first values"},
                                     {0}};
    return (Table){.cursor = &picker->column,
                   .columns = columns,
                   .count = picker->preview->columns->len,
                   .fill = fill_column,
                   .data = picker,
                   .unfocused = lines_have_focus(picker)};
}

static Table lines_table(Picker *picker)
{
    /* Until there are events, the text has all the room. */
    static const Column columns[2][5] = {{{"line", 5, .right = true},
                                          {"trace", .needs = INT_MAX},
                                          {"event", .needs = INT_MAX},
                                          {.title = "text"}},
                                         {{"line", 5, .right = true},
                                          {"trace", .width = 10},
                                          {"event", .width = 22},
                                          {.title = "text"}}};
    return (Table){.cursor = &picker->line,
                   .columns = columns[picker->preview->reading != NULL],
                   .count = picker->preview->lines->len,
                   .fill = fill_line,
                   .data = picker->preview,
                   .unfocused = !lines_have_focus(picker)};
}

Table picker_table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    Picker *picker = state;
    if (!picker->preview)
        return (Table){0};
    return lines_have_focus(picker) ? lines_table(picker) : columns_table(picker);
}

/* The options as a shell would take them, to repeat this reading in a batch command. */
static char *flags_of(const Settings *settings)
{
    g_autoptr(Settings) defaults = settings_new();
    g_autoptr(GString) flags = g_string_new(NULL);
    for (const Setting *setting = reading_settings.settings; setting->name; setting++) {
        g_autofree char *text = settings_text(settings, &reading_settings, setting);
        g_autofree char *usual = settings_text(defaults, &reading_settings, setting);
        g_auto(GStrv) values = g_strsplit(strcmp(text, usual) ? text : "", "\n", 0);
        for (char **value = values; *value; value++) {
            g_autofree char *quoted = g_shell_quote(*value);
            g_string_append_printf(flags, " --%s", setting->name);
            if (setting->type != SETTING_FLAG)
                g_string_append_printf(flags, " %s", quoted);
        }
    }
    return sm_text_escape(flags->str, flags->len);
}

static void draw_counts(const SmPreview *preview, Area *area)
{
    const SmTraces *traces = preview->reading->traces;
    g_autofree char *lines = sm_text_count(preview->lines->len, "line");
    g_autofree char *count = sm_text_count(sm_traces_count(traces), "trace");
    g_autofree char *events = sm_text_count(sm_traces_total_length(traces), "event");
    g_autofree char *names = sm_text_count(sm_events_count(sm_traces_events(traces)), "name");
    g_autofree char *skipped = sm_text_count(preview->reading->skipped_lines, "");
    area_say(area, STYLE_GOOD, "First %s: %s, %s, %s; %s skipped. Enter reads all.", lines, count,
             events, names, skipped);
}

/* What to do next, in keys; the reader's own message speaks of flags. */
static const char *next_step(const Picker *picker)
{
    const SmReadOptions *options = settings_values(picker->settings, &reading_settings);
    const SmPreview *preview = picker->preview;
    if (g_strcmp0(preview->format, "log") == 0 && !options->pattern)
        return "Press p and type a pattern, such as: id=(?<trace>\\w+) (?<event>\\w+)";
    if (preview_has_columns(picker->preview) && preview->chosen[SM_ROLE_EVENT] == SM_NO_COLUMN &&
        !options->event_column)
        return "Move to the column that names the event, and press v.";
    if (preview_has_columns(picker->preview) && preview->chosen[SM_ROLE_TRACE] == SM_NO_COLUMN &&
        !options->trace_column && strstr(preview->error->message, "--trace-column"))
        return "Move to the column that tells the traces apart, and press t.";
    return NULL;
}

static void draw_status(const Picker *picker, Area area)
{
    const SmPreview *preview = picker->preview;
    const char *step = preview->error ? next_step(picker) : NULL;
    if (step)
        area_say(&area, STYLE_WARNING, "%s", step);
    else if (preview->error || picker->failure)
        area_say(&area, STYLE_BAD, "%s",
                 preview->error ? preview->error->message : picker->failure);
    else
        draw_counts(preview, &area);
}

/* In full, as a pattern often has to find something far along a line. */
static void draw_selected_line(const Picker *picker, Area area)
{
    const GArray *lines = picker->preview->lines;
    if (picker->line.row >= lines->len)
        return;
    area_heading(&area, "line %zu", picker->line.row + 1);
    area_say(&area, STYLE_PLAIN, "%s", g_array_index(lines, SmPreviewLine, picker->line.row).text);
}

void picker_draw(G_GNUC_UNUSED Workbench *workbench, void *state, Area area)
{
    Picker *picker = state;
    if (!picker->preview)
        return;
    g_autofree char *base = g_path_get_basename(picker->paths[0]);
    g_autofree char *name = sm_text_escape(base, strlen(base));
    g_autofree char *flags = flags_of(picker->settings);
    area_line(&area, STYLE_TITLE, "Import: %s, read as %s", name,
              picker->preview->format ? picker->preview->format : "no known format");
    g_autofree char *options = g_strconcat("Options:", *flags ? flags : " none yet", NULL);
    Area head = area_take_top(&area, 4);
    area_say_within(&head, 2, STYLE_FAINT, options);
    draw_status(picker, head);
    if (preview_has_columns(picker->preview)) {
        const Table columns = columns_table(picker);
        table_draw(&columns,
                   area_take_top(&area, MIN((int)columns.count + 1, area.height * 2 / 3)));
    }
    const Table lines = lines_table(picker);
    const Area below =
        area_take_bottom(&area, lines_have_focus(picker) ? MIN(area.height / 3 + 1, 6) : 0);
    table_draw(&lines, area);
    draw_selected_line(picker, below);
}

void picker_explain(G_GNUC_UNUSED Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    g_string_append(text,
                    "Mining needs to know which part of a line is the event, and which lines "
                    "belong to one trace. In a table, mark those columns. In a log, type a pattern "
                    "with the groups (?<event>...) and (?<trace>...), or a separator that ends a "
                    "trace. The first lines of the file show what each would give. The options at "
                    "the top do the same on the command line.");
}
