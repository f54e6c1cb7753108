#include "model/draft.h"
#include "base/limits.h"
#include "base/text.h"

enum { MAX_STATES = 5000000 };

SmDraft sm_draft(const char *file)
{
    SmEvents *events = sm_events_new();
    return (SmDraft){file, events, sm_automaton_builder_new(events),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void sm_draft_clear(SmDraft *draft)
{
    g_hash_table_unref(draft->states);
    sm_automaton_builder_free(draft->builder);
    sm_events_unref(draft->events);
}

static void add_place(const SmDraft *draft, size_t line, GError **error)
{
    g_autofree char *file = sm_text_escape(draft->file, strlen(draft->file));
    if (line)
        g_prefix_error(error, "%s:%zu: ", file, line);
    else
        g_prefix_error(error, "%s: ", file);
}

SmState sm_draft_state(SmDraft *draft, SmSpan name, size_t line, GError **error)
{
    if (name.length > SM_MAX_WORD_BYTES || g_hash_table_size(draft->states) > MAX_STATES) {
        sm_fail(error, SM_ERROR_LIMIT, "more than %d states, or a state's name of over %zu MiB",
                MAX_STATES, SM_MAX_WORD_BYTES >> 20);
        add_place(draft, line, error);
        return SM_NO_STATE;
    }
    g_autofree char *key = sm_text_escape(name.text, name.length);
    void *found;
    if (g_hash_table_lookup_extended(draft->states, key, NULL, &found))
        return GPOINTER_TO_UINT(found);
    const SmState state = sm_automaton_builder_add_state(draft->builder, false, false);
    sm_automaton_builder_set_name(draft->builder, state, key);
    g_hash_table_insert(draft->states, g_steal_pointer(&key), GUINT_TO_POINTER(state));
    return state;
}

SmEvent sm_draft_event(SmDraft *draft, SmSpan name, size_t line, GError **error)
{
    const SmEvent event = sm_events_intern(draft->events, name.text, name.length, error);
    if (event == SM_NO_EVENT)
        add_place(draft, line, error);
    return event;
}

SmModel *sm_draft_finish(SmDraft *draft, const GPtrArray *side_rules, const GPtrArray *rules)
{
    g_autoptr(SmAutomaton) automaton = sm_automaton_builder_finish(draft->builder);
    return sm_model_new(automaton, side_rules, rules);
}
