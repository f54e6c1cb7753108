#include "automaton.h"
#include "automaton/compare.h"
#include "base/text.h"
#include <math.h>

static void forget_model(AutomatonState *state)
{
    g_clear_pointer(&state->model, sm_model_unref);
    g_clear_pointer(&state->access_words, g_ptr_array_unref);
}

static void clear(void *data)
{
    forget_model(data);
    diagram_clear(&((AutomatonState *)data)->diagram);
}

AutomatonState *automaton_of(Workbench *workbench)
{
    AutomatonState *state = workbench_state(workbench, &automaton_view);
    const SmModel *model = workbench_model(workbench);
    if (!model || sm_automaton_size(model->automaton) == 0)
        return NULL;
    if (state->model != model) {
        if (!state->model ||
            sm_automaton_size(state->model->automaton) != sm_automaton_size(model->automaton))
            state->state = diagram_showing(model->automaton).follow.source;
        forget_model(state);
        state->model = sm_model_ref(model);
        state->access_words = sm_automaton_access_words(model->automaton);
        state->on_edge = false;
        states_fade(workbench, state);
    }
    return state;
}

static void fill_transition(const AutomatonState *state, const SmEdge *edge, Row *row)
{
    const SmAutomaton *automaton = state->model->automaton;
    const Style style = edge->count < state->faint_below ? STYLE_FAINT : STYLE_PLAIN;
    row_add(row, style, "%s", sm_events_name(sm_automaton_events(automaton), edge->event));
    row_add(row, style, "→ %s%s", sm_automaton_state_name(automaton, edge->target),
            edge->target == edge->source ? " ↺" : "");
    row_add_count(row, style, edge->count);
    row_add(row, style, "%s", style == STYLE_FAINT ? "faded" : "");
}

static void fill_all(const void *data, size_t index, Row *row)
{
    const AutomatonState *state = data;
    const SmAutomaton *automaton = state->model->automaton;
    const SmEdge *edge = &sm_automaton_edges(automaton).items[index];
    const bool repeats = index > state->cursor.top && edge[-1].source == edge->source;
    row_add(row, repeats ? STYLE_FAINT : STYLE_BOLD, "%s%s%s",
            sm_automaton_state_name(automaton, edge->source),
            !repeats && sm_automaton_is_start(automaton, edge->source) ? " start" : "",
            !repeats && sm_automaton_is_accepting(automaton, edge->source) ? " end" : "");
    fill_transition(state, edge, row);
}

static void fill_own(const void *data, size_t index, Row *row)
{
    const AutomatonState *state = data;
    fill_transition(
        state, &sm_automaton_edges_from(state->model->automaton, state->state).items[index], row);
}

Table automaton_all_transitions(AutomatonState *state)
{
    static const Column columns[] = {{"state", .width = 16}, {.title = "event"},
                                     {"to", .width = 14},    {"count", 9, .right = true},
                                     {"", .width = 5},       {0}};
    return (Table){&state->cursor, columns, sm_automaton_edges(state->model->automaton).count,
                   fill_all, .data = state};
}

Table automaton_own_transitions(AutomatonState *state)
{
    static const Column columns[] = {
        {.title = "event"}, {"to", .width = 12}, {"count", 8, .right = true}, {0}};
    state->side.row = state->on_edge ? state->cursor.row - automaton_first_edge(state) : 0;
    return (Table){
        &state->side, columns, sm_automaton_edges_from(state->model->automaton, state->state).count,
        fill_own,     state,   .unfocused = !state->on_edge};
}

static void draw_state(const AutomatonState *state, Area row)
{
    static const char *const roles[2][2] = {{"", " (may end)"}, {" (start)", " (start, may end)"}};
    const SmAutomaton *automaton = state->model->automaton;
    const GArray *way = state->access_words->pdata[state->state];
    const int x = area_print(row, 0, 0, STYLE_TITLE, "%s%s ",
                             sm_automaton_state_name(automaton, state->state),
                             roles[sm_automaton_is_start(automaton, state->state)]
                                  [sm_automaton_is_accepting(automaton, state->state)]);
    if (!way) {
        area_print(row, x, 0, STYLE_PLAIN, "cannot be reached");
    } else if (way->len > 0) {
        const int after = area_put(row, x, 0, STYLE_PLAIN, "is reached by: ");
        g_autofree char *tail =
            word_tail(sm_automaton_events(automaton), sm_word_of(way), row.width - after - 1);
        area_print(row, after, 0, STYLE_PLAIN, "%s", tail);
    }
}

static void draw_selection(const AutomatonState *state, Area area)
{
    const SmAutomaton *automaton = state->model->automaton;
    const SmEdge *edge = automaton_selected_edge(state);
    const size_t count = sm_automaton_edges_from(automaton, state->state).count;
    g_autofree char *times =
        sm_text_count(edge ? edge->count : count, edge ? "time" : "transition");
    draw_state(state, area_take_top(&area, 1));
    if (edge)
        area_line(&area, STYLE_PLAIN, "%zu of %zu: %s → %s%s%s",
                  state->cursor.row - automaton_first_edge(state) + 1, count,
                  sm_events_name(sm_automaton_events(automaton), edge->event),
                  sm_automaton_state_name(automaton, edge->target), edge->count ? ", taken " : "",
                  edge->count ? times : "");
    else
        area_line(&area, STYLE_FAINT, "%s out%s", times,
                  count ? "; Left and Right go through them" : "");
}

static void draw_title(const AutomatonState *state, Area *area)
{
    const GPtrArray *side_rules = state->model->side_rules;
    g_autofree char *size = automaton_size_text(state->model->automaton);
    g_autofree char *rules = sm_text_count(side_rules ? side_rules->len : 0, "side rule");
    g_autoptr(GString) text = g_string_new(NULL);
    if (side_rules && side_rules->len)
        g_string_append_printf(text, ", and %s", rules);
    if (state->focused && !automaton_is_table(state))
        g_string_append(text, "; neighbours only");
    else if (state->form == FORM_BY_SIZE && automaton_is_table(state))
        g_string_append(text, "; large, so a table");
    area_line(area, STYLE_BOLD, "Automaton: %s%s", size, text->str);
    if (!state->fading)
        return;
    g_string_printf(text, "%zu transitions taken under %u times are faded", state->faded,
                    state->faint_below);
    if (!isnan(state->covered))
        g_string_append_printf(text, "; the rest cover %.1f%% of traces", 100 * state->covered);
    area_line(area, STYLE_WARNING, "%s", text->str);
}

static void draw_diagram(Workbench *workbench, AutomatonState *state, Area area)
{
    const SmEdge *edge = automaton_selected_edge(state);
    Showing showing = diagram_showing(state->model->automaton);
    showing.follow = edge ? *edge : (SmEdge){state->state, state->state, SM_NO_EVENT, 0};
    showing.emphasis.selected = showing.follow;
    showing.emphasis.faint_below = state->faint_below;
    showing.neighbours_only = state->focused || automaton_is_table(state);
    showing.whole = state->form == FORM_DRAWING;
    diagram_draw(&state->diagram, workbench, &showing, area);
}

static void draw(Workbench *workbench, G_GNUC_UNUSED void *data, Area area)
{
    AutomatonState *state = automaton_of(workbench);
    if (!state) {
        if (view_await_model(workbench, area))
            area_say(&area, STYLE_WARNING, "This automaton has no states: it accepts nothing.");
        return;
    }
    const bool tabled = automaton_is_table(state);
    if (tabled && automaton_selected_edge(state))
        state->state = automaton_selected_edge(state)->source;
    draw_title(state, &area);
    draw_selection(state, area_take_bottom(&area, area.height > 6 ? 2 : 0));
    const int side_width = tabled ? area.width - 76 : 52;
    Area side = area_take_right(&area, area.width >= WIDE ? side_width : 0);
    area_divider(&side);
    const Table table =
        tabled ? automaton_all_transitions(state) : automaton_own_transitions(state);
    table_draw(&table, tabled ? area : side);
    draw_diagram(workbench, state, tabled ? side : area);
}

static Table table(Workbench *workbench, G_GNUC_UNUSED void *data)
{
    AutomatonState *state = automaton_of(workbench);
    return state && automaton_is_table(state) ? automaton_all_transitions(state) : (Table){0};
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *data, Motion motion)
{
    diagram_scroll(&((AutomatonState *)data)->diagram, motion);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *data, GString *text)
{
    const AutomatonState *state = automaton_of(workbench);
    if (!state)
        return;
    g_string_append_printf(
        text,
        "This is the specification. Each of the %zu boxes is a state: all that matters of the "
        "past. "
        "A run begins at ▶, follows one of the %zu transitions for each event, and may end in a "
        "box "
        "with a double border. Events that leave the state as it is are listed inside it, after ↺. "
        "What has no transition is forbidden.\n\nA number says how often the traces take a "
        "transition, so a small one is weak evidence. Enter shows those traces by file and line.",
        sm_automaton_size(state->model->automaton),
        sm_automaton_edges(state->model->automaton).count);
    const GPtrArray *side_rules = state->model->side_rules;
    for (size_t i = 0; side_rules && i < side_rules->len; i++)
        g_string_append_printf(text, "%s\n•\t%s",
                               i ? ""
                                 : "\n\nThese side rules hold too, and would take too many states:",
                               ((const SmRule *)side_rules->pdata[i])->text);
}

static bool shows_table(Workbench *workbench)
{
    const AutomatonState *state = automaton_of(workbench);
    return state && automaton_is_table(state);
}

static const char *vertical_hint(Workbench *workbench)
{
    return shows_table(workbench) ? "edge" : "state";
}

static const char *horizontal_hint(Workbench *workbench)
{
    return shows_table(workbench) ? "state" : "edge";
}

static const char *form_hint(Workbench *workbench)
{
    return shows_table(workbench) ? "draw" : "table";
}

static const Binding bindings[] = {
    {"↑↓ k/j", "move down", .help = "Select a state, as a click does; in the table, a transition",
     .hint_now = vertical_hint},
    {"←→ h/l", "move right", .help = "Select one of its transitions; in the table, another state",
     .hint_now = horizontal_hint},
    {"Tab", "move down", .help = ""},
    {"BTab", "move up", .help = ""},
    {"Enter", "traces", .hint = "traces"},
    {"f", "form neighbours", .hint = "focus", .help = "Draw only the state and its neighbours"},
    {"t", "form", .hint_now = form_hint},
    {"r", "name", .hint = "name"},
    {"z", "fade", .hint = "fade"},
    {"Space", .command = "follow"},
    {"b", "check", .help = "List the traces that break the model"},
    {0},
};

const View automaton_view = {"Automaton",
                             sizeof(AutomatonState),
                             clear,
                             draw,
                             table,
                             selecting_move,
                             selecting_mouse,
                             selecting_search,
                             scroll,
                             explain,
                             .actions = selecting_actions,
                             .bindings = bindings};
