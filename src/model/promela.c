/* A process for Spin whose runs are the model's sequences. */
#include "model/codecs.h"

enum { IDENTIFIER_BYTES = 48 };

/* Identifiers for the events. mtype would hold only 255 of them, so they are macros. */
static GPtrArray *identifiers_of(const SmEvents *events)
{
    GPtrArray *identifiers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (SmEvent event = 0; event < sm_events_count(events); event++) {
        g_autofree char *stem = g_strndup(sm_events_name(events, event), IDENTIFIER_BYTES);
        g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
        char *identifier = g_strdup_printf("e_%s", stem);
        if (g_hash_table_contains(taken, identifier)) {
            g_free(identifier);
            identifier = g_strdup_printf("e%u_%s", event + 1U, stem);
        }
        g_hash_table_add(taken, identifier);
        g_ptr_array_add(identifiers, identifier);
    }
    return identifiers;
}

/* Spin runs the C preprocessor, so a name must not close its comment. */
static void append_comment(GString *text, const char *name)
{
    g_autoptr(GString) safe = g_string_new(name);
    g_string_replace(safe, "*/", "*\\/", 0);
    g_string_replace(safe, "/*", "/\\*", 0);
    g_string_append_printf(text, " /* %s */\n", safe->str);
}

static void append_choices_end(GString *text, bool any)
{
    g_string_append(text, any ? "    fi;\n" : "    :: false\n    fi;\n");
}

static void append_start(GString *text, const SmAutomaton *automaton)
{
    bool any = false;
    g_string_append(text, "    if\n");
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        if (sm_automaton_is_start(automaton, state)) {
            g_string_append_printf(text, "    :: true -> goto s%u\n", state);
            any = true;
        }
    append_choices_end(text, any);
}

static void append_state(GString *text, const SmAutomaton *automaton, SmState state,
                         const GPtrArray *identifiers)
{
    g_string_append_printf(text, "s%u:", state);
    append_comment(text, sm_automaton_state_name(automaton, state));
    g_string_append(text, "    if\n");
    const SmEdges edges = sm_automaton_edges_from(automaton, state);
    for (size_t i = 0; i < edges.count; i++)
        g_string_append_printf(text, "    :: event = %s; goto s%u\n",
                               (char *)identifiers->pdata[edges.items[i].event],
                               edges.items[i].target);
    const bool accepting = sm_automaton_is_accepting(automaton, state);
    if (accepting)
        g_string_append(text, "    :: event = END; goto finished\n");
    append_choices_end(text, edges.count || accepting);
}

GString *sm_model_to_promela(const SmModel *model, GError **error)
{
    g_autoptr(SmAutomaton) automaton = sm_model_flatten(model, error);
    if (!automaton)
        return NULL;
    const SmEvents *events = sm_automaton_events(automaton);
    g_autoptr(GPtrArray) identifiers = identifiers_of(events);
    GString *text = g_string_new("/* event holds the latest event: START before the first, and END "
                                 "after an accepted sequence. */\n"
                                 "#define START 0\n");
    for (SmEvent event = 0; event < identifiers->len; event++) {
        g_string_append_printf(text, "#define %s %u", (char *)identifiers->pdata[event],
                               event + 1U);
        append_comment(text, sm_events_name(events, event));
    }
    g_string_append_printf(text, "#define END %u\n\nshort event = START;\n\n",
                           identifiers->len + 1);
    g_string_append(text, "active proctype model()\n{\n");
    append_start(text, automaton);
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        append_state(text, automaton, state, identifiers);
    return g_string_append(text, "finished:\n    skip\n}\n");
}
