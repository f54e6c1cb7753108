#include "try.h"

static void clear(void *state)
{
    try_forget_model(state);
    diagram_clear(&((Try *)state)->diagram);
}

static void fill_next(const void *data, size_t index, Row *row)
{
    const Try *try = data;
    const SmAutomaton *automaton = try->model->automaton;
    const SmEdge edge = g_array_index(try->allowed, SmEdge, index);
    row_add(row, STYLE_PLAIN, "%s", sm_events_name(sm_automaton_events(automaton), edge.event));
    row_add(row, STYLE_FAINT, "%s", sm_automaton_state_name(automaton, edge.target));
    row_add_count(row, STYLE_FAINT, edge.count);
}

static void fill_unseen(const void *data, size_t index, Row *row)
{
    const Try *try = data;
    g_autofree char *text = word_text(sm_automaton_events(try->model->automaton),
                                      sm_word_of(try->unseen->pdata[index]));
    row_add(row, STYLE_PLAIN, "%s", text);
}

static Table table_of(Try *try, bool unseen)
{
    static const Column next[] = {
        {.title = "may come next"}, {"to", .width = 6}, {"count", 7, true, 44}, {0}};
    static const Column plain[] = {{.title = ""}, {0}};
    if (unseen)
        return (Table){&try->unseen_cursor, plain, try->unseen ? try->unseen->len : 0,
                       fill_unseen,         try,   .unfocused = !try->on_unseen};
    return (Table){&try->next_cursor, next, try->allowed->len,
                   fill_next,         try,  .unfocused = try->on_unseen};
}

static Table table(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    Try *try = try_of(workbench);
    return try ? table_of(try, try->on_unseen) : (Table){0};
}

static void draw_walk(const Try *try, Area *area)
{
    const SmAutomaton *automaton = try->model->automaton;
    g_autoptr(GString) states = g_string_new(NULL);
    for (SmState state = 0; state < sm_automaton_size(automaton) && states->len < 60; state++)
        if (try->lit[state])
            g_string_append_printf(states, "%s%s", states->len ? " or " : "",
                                   sm_automaton_state_name(automaton, state));
    g_autofree char *tail =
        word_tail(sm_automaton_events(automaton), sm_word_of(try->walked), area->width - 6);
    area_line(area, STYLE_BOLD, "Try: %s", try->walked->len ? tail : "press t and type events");
    area_line(area, try->may_end ? STYLE_GOOD : STYLE_WARNING, "now in %s: %s",
              states->len ? states->str : "no state",
              try->may_end ? "accepted, it may end here" : "it may not end here");
}

static void draw_unseen(const Workbench *workbench, Try *try, Area area)
{
    const Table unseen = table_of(try, true);
    area_heading(&area, "%s%s",
                 view_traces(workbench) ? "accepted, but in no trace"
                                        : "the shortest accepted sequences",
                 view_mined(workbench) ? ": right (y) or wrong (n)?" : "");
    table_draw(&unseen, area);
    if (unseen.count == 0)
        area_line(&area, STYLE_FAINT, try->unseen ? "  There are none." : "  searching…");
}

static void draw(Workbench *workbench, G_GNUC_UNUSED void *state, Area area)
{
    if (!view_await_model(workbench, area))
        return;
    Try *try = try_of(workbench);
    draw_walk(try, &area);
    const bool wide = area.width >= WIDE;
    if (!wide)
        draw_unseen(workbench, try, area_take_bottom(&area, area.height / 3));
    Area left = area_take_left(&area, wide ? area.width * 2 / 5 : area.width * 3 / 8);
    if (wide)
        draw_unseen(workbench, try, area_take_bottom(&left, left.height / 2));
    const Table next = table_of(try, false);
    table_draw(&next, left);
    area_divider(&area);

    const bool previews =
        try->on_unseen && try->unseen && try->unseen_cursor.row < try->unseen->len;
    g_autoptr(GArray) run = previews
                                ? word_run(try->model->automaton,
                                           sm_word_of(try->unseen->pdata[try->unseen_cursor.row]))
                                : g_array_ref(try->run);
    Showing showing = diagram_showing_run(try->model->automaton, edges_of(run));
    showing.emphasis.lit = previews ? NULL : try->lit;
    showing.neighbours_only = !previews && diagram_overflows(try->model->automaton, area);
    diagram_draw(&try->diagram, workbench, &showing, area);
}

static bool mouse(Workbench *workbench, G_GNUC_UNUSED void *state, Mouse mouse)
{
    Try *try = try_of(workbench);
    if (!try || mouse.kind != MOUSE_PRESS)
        return false;
    const Table other = table_of(try, !try->on_unseen);
    const bool clicked = table_click(&other, mouse.x, mouse.y);
    try->on_unseen ^= clicked;
    return clicked;
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *state, Motion motion)
{
    diagram_scroll(&((Try *)state)->diagram, motion);
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    const Try *try = try_of(workbench);
    if (!try)
        return;
    g_string_append_printf(
        text,
        "Here you play the system's user. After the %u events so far, the model allows %u of its "
        "%zu events next and forbids the others.\n\nA model must generalise: it accepts sequences "
        "that no trace shows, and the shortest are listed. They are its guesses, and only someone "
        "who knows the system can judge them. One marked right becomes a positive example, like a "
        "trace. One marked wrong becomes a negative example, which refinement makes the model "
        "reject.",
        try->walked->len, try->allowed->len,
        sm_events_count(sm_automaton_events(try->model->automaton)));
}

static const Binding bindings[] = {
    {"t i Space", "type", .hint = "type"},  {"Enter", "step", .hint = "step"},
    {"Tab BTab", "unseen", .hint = "list"}, {"y +", "right", .hint = "right"},
    {"n -", "wrong", .hint = "wrong"},      {"BSpace", "unstep", .hint = "back"},
    {"r", "restart", .hint = "restart"},    {0},
};

const View try_view = {"Try",
                       sizeof(Try),
                       clear,
                       draw,
                       table,
                       .mouse = mouse,
                       .scroll = scroll,
                       .explain = explain,
                       .actions = trying_actions,
                       .bindings = bindings};
