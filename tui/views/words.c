/* Sequences of events on the screen. */
#include "automaton/walk.h"
#include "base/text.h"
#include "views.h"

enum { MOST_EVENTS = 400, MOST_BYTES = 4000 };

/* In quotes if it has a space, or a sequence could not be told into its events. */
static char *name_text(const SmEvents *events, SmEvent event, int width)
{
    g_autofree char *name = text_shorten(sm_events_name(events, event), width);
    GString *text = g_string_new(NULL);
    sm_text_append_word(text, name, false);
    return g_string_free(text, false);
}

static int name_width(const SmEvents *events, SmEvent event)
{
    g_autofree char *name = name_text(events, event, MOST_BYTES);
    return text_width(name);
}

char *word_text(const SmEvents *events, SmWord word)
{
    GString *text = g_string_new(word.length ? "" : "(empty)");
    size_t i = 0;
    for (; i < MIN(word.length, MOST_EVENTS) && text->len < MOST_BYTES; i++) {
        g_autofree char *name = name_text(events, word.events[i], MOST_BYTES);
        g_string_append_printf(text, "%s%s", i ? " " : "", name);
    }
    g_string_append(text, i < word.length ? " …" : "");
    return g_string_free(text, false);
}

char *word_tail(const SmEvents *events, SmWord word, int width)
{
    size_t first = word.length;
    for (width -= 1; first > 0; first--) {
        width -= name_width(events, word.events[first - 1]) + 1;
        if (width < 0 && first < word.length)
            break;
    }
    g_autofree char *tail = word_text(events, word_from(word, first));
    return g_strconcat(first ? "… " : "", tail, NULL);
}

char *place_text(SmPlace place)
{
    if (!place.file || !*place.file || place.line == 0)
        return g_strdup(place.file && *place.file ? place.file : "added");
    const char *slash = strrchr(place.file, '/');
    return g_strdup_printf("%s:%zu", slash ? slash + 1 : place.file, place.line);
}

bool word_matches(const SmEvents *events, SmWord word, const char *text)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < word.length; i++)
        g_string_append_c(g_string_append(names, sm_events_name(events, word.events[i])), ' ');
    return text_matches(names->str, text);
}

static char *marked_name(const SmEvents *events, SmWord word, size_t i, size_t position, int width)
{
    enum { MARKS = 4 }; /* brackets and quotes */
    g_autofree char *name =
        i < word.length ? name_text(events, word.events[i], width - MARKS) : g_strdup("end");
    return i == position ? g_strdup_printf("[%s]", name) : g_steal_pointer(&name);
}

/* Starts late enough for the marked event to be seen, with room for some that follow it. */
static size_t first_shown(const SmEvents *events, SmWord word, size_t position, int cells)
{
    size_t first = position <= word.length ? position : 0;
    while (first > 0 && (cells -= name_width(events, word.events[first - 1]) + 1) > 0)
        first--;
    return first;
}

void word_draw(Area *area, const SmEvents *events, SmWord word, size_t position, int most_rows)
{
    const int rows = MIN(most_rows, area->height);
    const size_t first = first_shown(events, word, position, rows * area->width * 3 / 5);
    const size_t end = word.length + (position == word.length);
    Area row = area_take_top(area, rows > 0);
    int x = area_put(row, 0, 0, STYLE_FAINT, first ? "… " : end ? "" : "(empty)"), used = 1;
    for (size_t i = first; i < end; i++) {
        g_autofree char *name = marked_name(events, word, i, position, row.width - 2);
        if (x > 0 && x + text_width(name) > row.width - 2 * (i + 1 < end)) {
            if (used++ >= rows) {
                area_put(row, x, 0, STYLE_FAINT, "…");
                return;
            }
            row = area_take_top(area, 1);
            x = 0;
        }
        x = area_put(row, x, 0, i == position ? STYLE_BAD | STYLE_BOLD : STYLE_PLAIN, name) + 1;
    }
}

static const SmEdge *edge_into(const SmAutomaton *automaton, const GArray *sources, SmEvent event,
                               SmState target)
{
    for (size_t i = 0; i < sources->len; i++) {
        const SmEdges edges =
            sm_automaton_edges_on(automaton, g_array_index(sources, SmState, i), event);
        for (size_t j = 0; j < edges.count; j++)
            if (edges.items[j].target == target || target == SM_NO_STATE)
                return &edges.items[j];
    }
    g_assert_not_reached();
}

GArray *word_run(const SmAutomaton *automaton, SmWord word)
{
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    size_t length = 0;
    for (; length < word.length; length++) {
        size_t count;
        const SmState *states = sm_walk_states(walk, &count);
        GArray *copy = g_array_new(false, false, sizeof(SmState));
        g_ptr_array_add(sources, g_array_append_vals(copy, states, (guint)count));
        if (!sm_walk_step(walk, word.events[length]))
            break;
    }
    GArray *run = g_array_new(false, false, sizeof(SmEdge));
    for (SmState target = SM_NO_STATE; length-- > 0; target = g_array_index(run, SmEdge, 0).source)
        g_array_prepend_vals(
            run, edge_into(automaton, sources->pdata[length], word.events[length], target), 1);
    return run;
}
