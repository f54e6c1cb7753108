/* A protocol's transitions as an automaton. */
#include "prose/protocol.h"

typedef struct {
    SmAutomatonBuilder *builder;
    GHashTable *numbers;   /* a state's name to its number + 1 */
    GPtrArray *successors; /* for each state, a GArray of SmState */
} Machine;

static char *label_of(const SmTransition *transition)
{
    GString *label = g_string_new(*transition->events ? NULL : "-");
    for (char **event = transition->events; *event; event++) {
        if (label->len) {
            const bool answers = g_str_has_suffix(*event, "!") && !g_str_has_suffix(event[-1], "!");
            g_string_append_c(label, answers ? '/' : '+');
        }
        g_string_append(label, *event);
    }
    return g_string_free(label, false);
}

static SmState state_named(Machine *machine, char *name)
{
    const SmState known = GPOINTER_TO_UINT(g_hash_table_lookup(machine->numbers, name));
    if (known)
        return known - 1;
    const SmState state = sm_automaton_builder_add_state(machine->builder, false, true);
    sm_automaton_builder_set_name(machine->builder, state, name);
    g_hash_table_insert(machine->numbers, name, GUINT_TO_POINTER(state + 1));
    g_ptr_array_add(machine->successors, g_array_new(false, false, sizeof(SmState)));
    return state;
}

/* A text may describe several machines, or leave out how a state is reached. */
static void mark_starts(const Machine *machine)
{
    g_autofree bool *reached = g_new0(bool, machine->successors->len);
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(SmState));
    size_t next = 0;
    for (SmState start = 0; start < machine->successors->len; start++) {
        if (reached[start])
            continue;
        sm_automaton_builder_set_start(machine->builder, start, true);
        for (g_array_append_val(queue, start); next < queue->len; next++) {
            const SmState state = g_array_index(queue, SmState, next);
            const GArray *successors = machine->successors->pdata[state];
            if (!reached[state])
                g_array_append_vals(queue, successors->data, successors->len);
            reached[state] = true;
        }
    }
}

SmAutomaton *sm_protocol_automaton(const SmProtocol *protocol, GError **error)
{
    g_autoptr(SmEvents) events = sm_events_new();
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) successors = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Machine machine = {builder, numbers, successors};
    if (protocol->initial)
        state_named(&machine, protocol->initial);
    for (size_t i = 0; i < protocol->transitions->len; i++) {
        const SmTransition *transition = protocol->transitions->pdata[i];
        g_autofree char *label = label_of(transition);
        SmEdge edge = {.event = sm_events_intern(events, label, strlen(label), error)};
        if (edge.event == SM_NO_EVENT)
            return NULL;
        edge.source = state_named(&machine, transition->from);
        edge.target = state_named(&machine, transition->to);
        sm_automaton_builder_add_edge(builder, edge);
        g_array_append_val(successors->pdata[edge.source], edge.target);
    }
    mark_starts(&machine);
    return sm_automaton_builder_finish(builder);
}
