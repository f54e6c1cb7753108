/* Moving the selection of the Automaton view. */
#include "automaton.h"

bool automaton_is_table(const AutomatonState *state)
{
    return state->form == FORM_TABLE || (state->form == FORM_BY_SIZE && !state->focused &&
                                         diagram_is_large(state->model->automaton));
}

const SmEdge *automaton_selected_edge(const AutomatonState *state)
{
    const SmEdges edges = sm_automaton_edges(state->model->automaton);
    const bool selected = state->on_edge || automaton_is_table(state);
    return selected && state->cursor.row < edges.count ? &edges.items[state->cursor.row] : NULL;
}

size_t automaton_first_edge(const AutomatonState *state)
{
    const SmAutomaton *automaton = state->model->automaton;
    return (size_t)(sm_automaton_edges_from(automaton, state->state).items -
                    sm_automaton_edges(automaton).items);
}

static void select_state(AutomatonState *state, SmState selected)
{
    state->state = selected;
    state->on_edge = false;
    state->cursor.row = automaton_first_edge(state);
}

static void select_edge(AutomatonState *state, size_t index)
{
    state->state = sm_automaton_edges(state->model->automaton).items[index].source;
    state->on_edge = true;
    state->cursor.row = index;
}

/* Through the state's transitions, and round to the state itself. */
static void step_edge(AutomatonState *state, bool forwards)
{
    const size_t count = sm_automaton_edges_from(state->model->automaton, state->state).count;
    const size_t now = state->on_edge ? state->cursor.row - automaton_first_edge(state) : count;
    const size_t next = (now + (forwards ? 1 : count)) % (count + 1);
    if (next == count)
        select_state(state, state->state);
    else
        select_edge(state, automaton_first_edge(state) + next);
}

/* To the first row of the next state that has any, or of the one before. */
static void step_rows(AutomatonState *state, bool forwards)
{
    const SmAutomaton *automaton = state->model->automaton;
    const SmEdges edges = sm_automaton_edges(automaton);
    const SmEdge *edge = automaton_selected_edge(state);
    if (!edge)
        return;
    const SmEdges own = sm_automaton_edges_from(automaton, edge->source);
    const size_t first = (size_t)(own.items - edges.items);
    const size_t next = (first + (forwards ? own.count : edges.count - 1)) % edges.count;
    select_state(state, edges.items[next].source);
}

bool selecting_move(Workbench *workbench, G_GNUC_UNUSED void *data, Motion motion)
{
    AutomatonState *state = automaton_of(workbench);
    const bool sideways = motion == MOVE_LEFT || motion == MOVE_RIGHT;
    if (!state || (automaton_is_table(state) && !sideways))
        return false;
    const SmState size = (SmState)sm_automaton_size(state->model->automaton);
    if (automaton_is_table(state))
        step_rows(state, motion == MOVE_RIGHT);
    else if (motion == MOVE_UP || motion == MOVE_DOWN)
        select_state(state, (state->state + (motion == MOVE_DOWN ? 1 : size - 1)) % size);
    else if (sideways)
        step_edge(state, motion == MOVE_RIGHT);
    else
        diagram_scroll(&state->diagram, motion);
    return true;
}

static void select_shape(AutomatonState *state, const Shape *shape)
{
    const SmAutomaton *automaton = state->model->automaton;
    select_state(state, shape->source);
    const SmEdges edges = sm_automaton_edges_from(automaton, shape->source);
    for (size_t i = edges.count; shape->source != shape->target && i-- > 0;)
        if (edges.items[i].target == shape->target)
            select_edge(state, automaton_first_edge(state) + i);
}

bool selecting_mouse(Workbench *workbench, G_GNUC_UNUSED void *data, Mouse mouse)
{
    AutomatonState *state = automaton_of(workbench);
    if (!state || automaton_is_table(state))
        return false;
    const Shape *shape = diagram_shape_at(&state->diagram, mouse.x, mouse.y);
    const Table own = automaton_own_transitions(state);
    if (mouse.kind == MOUSE_DRAG) {
        state->diagram.left -= mouse.x - state->grip.x;
        state->diagram.top -= mouse.y - state->grip.y;
    } else if (mouse.kind == MOUSE_PRESS && table_click(&own, mouse.x, mouse.y)) {
        select_edge(state, automaton_first_edge(state) + state->side.row);
    } else if (mouse.kind == MOUSE_PRESS && shape &&
               state->diagram.automaton == state->model->automaton) {
        select_shape(state, shape);
    }
    state->grip = mouse;
    return true;
}

bool selecting_search(Workbench *workbench, G_GNUC_UNUSED void *data, const char *text,
                      bool backwards)
{
    AutomatonState *state = automaton_of(workbench);
    const SmAutomaton *automaton = state ? state->model->automaton : NULL;
    for (SmState named = 0; state && named < sm_automaton_size(automaton); named++) {
        if (strcmp(sm_automaton_state_name(automaton, named), text) == 0) {
            select_state(state, named);
            return true;
        }
    }
    const Table all = state ? automaton_all_transitions(state) : (Table){0};
    if (!table_search(&all, text, backwards))
        return false;
    select_edge(state, state->cursor.row);
    return true;
}

static bool run_form(Workbench *workbench, const Arguments *arguments, GError **error)
{
    enum { DRAWING, TABLE, NEIGHBOURS };
    AutomatonState *state = automaton_of(workbench);
    if (!state)
        return true;
    const int choice = arguments->count ? action_choice("form", arguments->words[0], error)
                       : automaton_is_table(state) ? DRAWING
                                                   : TABLE;
    const SmEdge *edge = automaton_selected_edge(state);
    if (edge)
        select_edge(state, state->cursor.row);
    else
        select_state(state, state->state);
    if (choice >= 0) {
        state->focused = choice == NEIGHBOURS && !state->focused;
        state->form = choice == NEIGHBOURS ? FORM_BY_SIZE
                      : choice == TABLE    ? FORM_TABLE
                                           : FORM_DRAWING;
    }
    return choice >= 0;
}

static bool run_follow(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    AutomatonState *state = automaton_of(workbench);
    const SmEdge *edge = state ? automaton_selected_edge(state) : NULL;
    if (edge)
        select_state(state, edge->target);
    else
        workbench_say(workbench, "select a transition with Left or Right first");
    return true;
}

const Action selecting_actions[] = {
    {"form", "[drawing|table|neighbours]", "Switch between the drawing and the table", run_form, 0,
     1, COMPLETE_CHOICES, .needs = NEEDS_MODEL},
    {"follow", "", "Go to where the selected transition leads", run_follow, .passive = true},
    {0},
};
