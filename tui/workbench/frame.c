/* What surrounds a view: the top line, the tabs, the status line and the key bar. */
#include "base/text.h"
#include "catalog.h"
#include "commands.h"
#include "core.h"
#include "draw/chart.h"
#include "help.h"
#include "prompt.h"
#include "tour.h"
#include "views/views.h"
#include <math.h>

enum { BAR_WIDTH = 10, NAME_WIDTH = 24, MESSAGE_ROWS = 5, ROWS_FOR_A_FRAME = 6 };

static void put_at_right(Area *row, Style style, const char *text)
{
    area_put(area_take_right(row, text_width(text) + 1), 1, 0, style, text);
}

static void draw_method(const Workbench *workbench, Area *row)
{
    const SettingGroup *group;
    const Setting *setting = settings_find(workbench->groups, "method", &group);
    g_autofree char *name = settings_text(workbench_settings(workbench), group, setting);
    g_autofree char *text = g_strconcat("method ", name, ",", NULL);
    put_at_right(row, STYLE_WARNING, text);
}

static void draw_activity(const Workbench *workbench, Area *row)
{
    const JobStatus status = jobs_status(workbench);
    const SmRequest *request = workbench_request(workbench);
    if (status.title) {
        if (status.done > 0) {
            chart_bar(area_take_right(row, BAR_WIDTH), STYLE_ACCENT, status.done);
            area_take_right(row, 1);
        }
        g_autofree char *text = g_strconcat(status.task, "…", NULL);
        put_at_right(row, STYLE_ACCENT, text);
    } else if (miner_failure(workbench)) {
        put_at_right(row, STYLE_WARNING, "stopped");
    } else if (request) {
        g_autofree char *seed = g_strdup_printf("seed %zu", request->options.seed);
        put_at_right(row, STYLE_FAINT, seed);
        if (request->options.method != SM_METHOD_DEFAULT)
            draw_method(workbench, row);
    }
    if (history_is_unsaved(workbench->history))
        put_at_right(row, STYLE_WARNING, "[+]");
}

static char *counts_text(const SmRequest *request)
{
    if (!request)
        return g_strdup("");
    g_autofree char *count = sm_text_count(sm_traces_count(request->traces), "trace");
    g_autofree char *names =
        sm_text_count(sm_events_count(sm_traces_events(request->traces)), "event name");
    return g_strdup_printf(": %s, %s", count, names);
}

static void draw_top_line(const Workbench *workbench, Area row)
{
    const Version *version = workbench_version(workbench);
    draw_activity(workbench, &row);
    const int x = area_put(row, 0, 0, STYLE_TITLE, PACKAGE_NAME "  ");
    g_autofree char *counts = counts_text(version->request);
    g_autofree char *name =
        text_squeeze(version->source->name, MAX(row.width - x - text_width(counts), NAME_WIDTH));
    area_print(row, area_print(row, x, 0, STYLE_BOLD, "%s", name), 0, STYLE_PLAIN, "%s", counts);
}

/* How the tabs beside the current one read, from the longest form to the shortest. */
typedef enum { TAB_FULL, TAB_SHORT, TAB_TIGHT, TAB_NUMBER } TabForm;

static char *tab_label(const Workbench *workbench, size_t tab, TabForm form)
{
    static const char *const short_titles[FIXED_TABS] = {"Traces", "Plot",   "Cand.", "Auto.",
                                                         "Rules",  "Refine", "Try"};
    const View *view = workbench->tabs->pdata[tab];
    const char *title = form != TAB_FULL && tab < FIXED_TABS ? short_titles[tab] : view->title;
    const size_t key = tab == 9 ? 0 : tab + 1;
    if (view == workbench->view)
        return g_strdup_printf("%s[%zu %s]", form >= TAB_TIGHT && tab > 0 ? " " : "", key,
                               view->title);
    if (form == TAB_NUMBER)
        return g_strdup_printf(" %zu", key);
    return g_strdup_printf(" %zu %s%s", key, title,
                           form == TAB_TIGHT || tab + 1 == workbench->tabs->len ? "" : " ");
}

/* The tabs before the first that is titled show only their numbers. */
static GPtrArray *tab_labels(const Workbench *workbench, TabForm form, size_t first_titled,
                             int *width)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    *width = 0;
    for (size_t tab = 0; tab < MIN(workbench->tabs->len, MAX_TABS); tab++) {
        g_ptr_array_add(labels, tab_label(workbench, tab, tab < first_titled ? TAB_NUMBER : form));
        *width += text_width(labels->pdata[tab]);
    }
    return labels;
}

/* The fixed views lose their titles first, as their numbers never change. */
static GPtrArray *fitting_tab_labels(const Workbench *workbench, int room)
{
    for (size_t step = 0;; step++) {
        const size_t first_titled = MAX(step, TAB_TIGHT) - TAB_TIGHT;
        int width;
        g_autoptr(GPtrArray) labels =
            tab_labels(workbench, (TabForm)MIN(step, TAB_TIGHT), first_titled, &width);
        if (width <= room || first_titled == labels->len)
            return g_steal_pointer(&labels);
    }
}

static void draw_tabs(Workbench *workbench, Area row)
{
    g_autoptr(GPtrArray) labels = fitting_tab_labels(workbench, row.width);
    for (size_t tab = 0; tab < labels->len; tab++) {
        const char *label = labels->pdata[tab];
        const int indent = (int)strspn(label, " ");
        const bool current = workbench->tabs->pdata[tab] == workbench->view;
        workbench->tab_areas[tab] = area_take_left(&row, text_width(label));
        area_put(workbench->tab_areas[tab], indent, 0,
                 current ? STYLE_TITLE | STYLE_REVERSE : STYLE_PLAIN, label + indent);
    }
}

static void draw_hint(Workbench *workbench, Area *row, const Binding *binding,
                      Area (*take)(Area *, int))
{
    const char *hint = binding->hint_now ? binding->hint_now(workbench) : binding->hint;
    if (!hint)
        return;
    g_auto(GStrv) keys = g_strsplit(binding->keys, " ", 0);
    g_autofree char *key =
        help_key_name(keys[glyphs_are_ascii() && !g_str_is_ascii(keys[0]) && keys[1]]);
    const int width = text_width(key) + 1 + text_width(hint);
    if (width > row->width)
        return;
    const Area place = take(row, width);
    area_put(place, area_put(place, 0, 0, STYLE_TITLE, key) + 1, 0, STYLE_PLAIN, hint);
    take(row, 2);
}

static void draw_key_bar(Workbench *workbench, Area row)
{
    g_autoptr(GPtrArray) own = catalog_bindings(workbench->view);
    g_autoptr(GPtrArray) common = catalog_bindings(NULL);
    const Binding *always[] = {catalog_binding(NULL, ":"), catalog_binding(NULL, "?")};
    for (size_t i = 0; i < G_N_ELEMENTS(always); i++) {
        draw_hint(workbench, &row, always[i], area_take_right);
        g_ptr_array_remove(common, (void *)always[i]);
    }
    for (size_t i = 0; i < own->len; i++)
        draw_hint(workbench, &row, own->pdata[i], area_take_left);
    for (size_t i = 0; i < common->len; i++)
        draw_hint(workbench, &row, common->pdata[i], area_take_left);
}

/* A long message grows upwards, over the view. */
static void draw_message(Area area, Style style, const char *message)
{
    g_autoptr(GPtrArray) lines = text_wrap(message, area.width);
    area = area_take_bottom(&area, CLAMP((int)lines->len, 1, MESSAGE_ROWS));
    area_fill(area, STYLE_PLAIN, " ");
    area_say(&area, style, "%s", message);
}

static void draw_status(const Workbench *workbench, Area row)
{
    const char *waiting = commands_waiting(workbench);
    if (waiting) {
        area_line(&row, STYLE_WARNING, "Ctrl-C cancels; waiting to run :%s", waiting);
    } else if (workbench->offered_path && workbench_version(workbench)->edits == 0) {
        area_line(&row, STYLE_WARNING | STYLE_BOLD,
                  "An earlier run left unsaved decisions: :recover or :discard them");
    } else {
        g_autofree char *summary = model_summary(workbench);
        area_heading(&row, "%s", summary);
    }
}

int workbench_draw(Workbench *workbench, Canvas *canvas)
{
    Area area = canvas_area(canvas);
    const bool framed = area.height >= ROWS_FOR_A_FRAME;
    draw_top_line(workbench, area_take_top(&area, framed));
    const Area last_row = area_take_bottom(&area, framed || workbench->question);
    draw_tabs(workbench, area_take_top(&area, 1));
    const Area below_tabs = area;
    draw_status(workbench, area_take_bottom(&area, framed));
    tour_draw(workbench, &area);
    workbench->view->draw(workbench, workbench_state(workbench, workbench->view), area);
    if (workbench->popup)
        popup_draw(workbench->popup, area);
    g_autofree char *guide = workbench->question ? prompt_guide(workbench) : NULL;
    if (workbench->message)
        draw_message(below_tabs, workbench->message_style, workbench->message);
    else if (guide && framed)
        draw_message(below_tabs, STYLE_ACCENT, guide);
    if (workbench->question)
        return prompt_draw(workbench, last_row);
    draw_key_bar(workbench, last_row);
    return -1;
}
