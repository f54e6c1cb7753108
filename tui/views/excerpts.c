#include "excerpts.h"
#include "base/text.h"

void excerpts_clear(Excerpts *excerpts)
{
    g_clear_pointer(&excerpts->checker, sm_checker_free);
    g_clear_pointer(&excerpts->traces, sm_traces_unref);
    g_clear_pointer(&excerpts->places, g_array_unref);
    g_clear_pointer(&excerpts->model, sm_model_unref);
    excerpts->cursor = (Cursor){0};
}

void excerpts_set(Excerpts *excerpts, const SmTraces *traces, GArray *places, const SmModel *model,
                  SmPartial partial)
{
    const Excerpts next = {sm_traces_ref(traces), places, model ? sm_model_ref(model) : NULL,
                           .checker = model ? sm_checker_new(model, traces, partial) : NULL};
    excerpts_clear(excerpts);
    *excerpts = next;
}

static SmBreach place_at(const Excerpts *excerpts, size_t index)
{
    return g_array_index(excerpts->places, SmBreach, index);
}

static char *context_of(const SmEvents *events, SmWord word, size_t position)
{
    enum { WIDTH_BEFORE = 28 };
    if (position > word.length)
        return word_text(events, word);
    const size_t next = MIN(position + 1, word.length);
    g_autofree char *before = word_tail(events, (SmWord){word.events, position}, WIDTH_BEFORE);
    g_autofree char *after = word_text(events, word_from(word, next));
    g_autofree char *marked =
        position < word.length ? word_text(events, (SmWord){word.events + position, 1}) : NULL;
    return g_strdup_printf("%s%s[%s] %s", position ? before : "", position ? " " : "",
                           marked ? marked : "end", next < word.length ? after : "");
}

enum { PLACE_WIDTH = 24 };

static void fill(const void *data, size_t index, Row *row)
{
    const Excerpts *excerpts = data;
    const SmBreach place = place_at(excerpts, index);
    const SmWord word = sm_traces_word(excerpts->traces, place.trace);
    const size_t position = place.position <= word.length ? place.position : 0;
    const char *name = sm_traces_name(excerpts->traces, place.trace);
    g_autofree char *where = place_text(sm_traces_place(excerpts->traces, place.trace, position));
    g_autofree char *context = context_of(sm_traces_events(excerpts->traces), word, place.position);
    g_autofree char *squeezed = text_squeeze(where, PLACE_WIDTH);
    row_add(row, STYLE_ACCENT, "%s", squeezed);
    row_add(row, STYLE_FAINT, "%s", name ? name : "");
    row_add(row, STYLE_PLAIN, "%s", context);
}

static bool matches(const void *data, size_t index, const char *text)
{
    const Excerpts *excerpts = data;
    const size_t trace = place_at(excerpts, index).trace;
    const char *name = sm_traces_name(excerpts->traces, trace);
    return (name && text_matches(name, text)) ||
           word_matches(sm_traces_events(excerpts->traces), sm_traces_word(excerpts->traces, trace),
                        text);
}

Table excerpts_table(Excerpts *excerpts)
{
    static const Column columns[] = {{"file and line", .width = PLACE_WIDTH},
                                     {"case", 16, .needs = WIDE},
                                     {.title = "trace"},
                                     {0}};
    return (Table){
        &excerpts->cursor, columns,           excerpts->places ? excerpts->places->len : 0, fill,
        excerpts,          .matches = matches};
}

static void draw_selected(const Excerpts *excerpts, Area area)
{
    const SmBreach place = place_at(excerpts, excerpts->cursor.row);
    const SmWord word = sm_traces_word(excerpts->traces, place.trace);
    const SmPlace origin = sm_traces_place(excerpts->traces, place.trace,
                                           place.position <= word.length ? place.position : 0);
    const char *name = sm_traces_name(excerpts->traces, place.trace);
    g_autofree char *where = place_text(origin);
    g_autofree char *length = sm_text_count(word.length, "event");
    area_heading(&area, "%s%s%s, %s", where, name ? ", case " : "", name ? name : "", length);
    if (excerpts->checker && sm_checker_position(excerpts->checker, place.trace) != SIZE_MAX) {
        g_autofree char *why =
            sm_explanation_text(sm_checker_explain(excerpts->checker, place.trace));
        Area rows = area_take_bottom(&area, MAX(area.height / 2, 1));
        area_say(&rows, STYLE_BAD, "%s", why);
    }
    word_draw(&area, sm_traces_events(excerpts->traces), word, place.position, area.height);
}

void excerpts_draw(Excerpts *excerpts, Area area)
{
    const Table table = excerpts_table(excerpts);
    if (table.count == 0)
        return;
    const Area below = area_take_bottom(&area, MIN(area.height / 3 + 1, 10));
    table_draw(&table, area);
    draw_selected(excerpts, below);
}

void excerpts_pop_up(const Excerpts *excerpts, Workbench *workbench)
{
    enum { AROUND = 150, PATH_WIDTH = 42 };
    if (!excerpts->places || excerpts->cursor.row >= excerpts->places->len)
        return;
    const SmBreach place = place_at(excerpts, excerpts->cursor.row);
    const SmWord word = sm_traces_word(excerpts->traces, place.trace);
    const size_t first = place.position <= word.length ? MAX(place.position, AROUND) - AROUND : 0;
    const size_t end = MIN(word.length, first + 2 * AROUND);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = first; i < end; i++) {
        const SmPlace origin = sm_traces_place(excerpts->traces, place.trace, i);
        const char *name = sm_events_name(sm_traces_events(excerpts->traces), word.events[i]);
        g_autofree char *shown = text_shorten(name, 200), *where = place_text(origin);
        g_autofree char *squeezed = text_squeeze(where, PLACE_WIDTH);
        g_string_append_printf(text, "%s%s\t%zu. %s\n", i == place.position ? "▶ " : "  ", squeezed,
                               i + 1, shown);
    }
    const char *file = sm_traces_place(excerpts->traces, place.trace, first).file;
    g_autofree char *path = text_squeeze(file ? file : "no file", PATH_WIDTH);
    g_autofree char *title = g_strdup_printf("Events %zu to %zu of %zu in %s", MIN(first + 1, end),
                                             end, word.length, path);
    workbench_popup(workbench, title, text->str);
}
