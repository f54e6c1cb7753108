#include "model/codecs.h"
#include "model/graph.h"

/* Mermaid reads most punctuation as syntax, HTML or Markdown; an entity code is none of them. */
static void append_literal(GString *text, const char *name)
{
    for (const char *c = name; *c; c++) {
        /* "direction LR" is a statement even in the middle of a line. */
        const bool is_inner_space = *c == ' ' && c != name && c[1] &&
                                    !g_str_has_suffix(text->str + text->len - 1, " ") &&
                                    (c - name < 9 || g_ascii_strncasecmp(c - 9, "direction", 9));
        const bool is_inner_mark =
            strchr("_.-", *c) && c != name && g_ascii_isalnum(c[-1]) && g_ascii_isalnum(c[1]);
        if (g_ascii_isalnum(*c) || (*c & 0x80) || strchr("/,+", *c) || is_inner_space ||
            is_inner_mark)
            g_string_append_c(text, *c);
        else
            g_string_append_printf(text, "#%d;", *c);
    }
}

static void append_state(GString *text, const SmAutomaton *automaton, SmState state)
{
    g_string_append_printf(text, "    s%u : ", state);
    append_literal(text, sm_automaton_state_name(automaton, state));
    g_string_append_c(text, '\n');
    if (sm_automaton_is_start(automaton, state))
        g_string_append_printf(text, "    [*] --> s%u\n", state);
    if (sm_automaton_is_accepting(automaton, state))
        g_string_append_printf(text, "    s%u --> [*]\n", state);
}

GString *sm_model_to_mermaid(const SmModel *model, GError **error)
{
    g_autoptr(SmAutomaton) automaton = sm_model_flatten(model, error);
    if (!automaton)
        return NULL;
    GString *text = g_string_new("stateDiagram-v2\n    direction LR\n");
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        append_state(text, automaton, state);
    g_autoptr(GArray) bundles = sm_automaton_bundles(automaton);
    for (size_t i = 0; i < bundles->len; i++) {
        const SmBundle *bundle = &g_array_index(bundles, SmBundle, i);
        g_string_append_printf(text, "    s%u --> s%u : ", bundle->source, bundle->target);
        for (size_t j = 0; j < bundle->edges.count; j++) {
            append_literal(
                text, sm_events_name(sm_automaton_events(automaton), bundle->edges.items[j].event));
            g_string_append(text, j + 1 < bundle->edges.count ? "<br>" : "\n");
        }
    }
    return text;
}
