#include "base/numeric.h"
#include "base/text.h"
#include "trace/events.h"

int sm_word_compare(SmWord a, SmWord b)
{
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (a.events[i] != b.events[i])
            return SM_COMPARE(a.events[i], b.events[i]);
    return SM_COMPARE(a.length, b.length);
}

char *sm_word_text(const SmEvents *events, SmWord word)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < word.length; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        sm_text_append_word(text, sm_events_name(events, word.events[i]), false);
    }
    return g_string_free(text, false);
}

GArray *sm_word_parse(const SmEvents *events, const char *text, GError **error)
{
    g_autoptr(GArray) tokens = sm_text_tokens(text, error);
    if (!tokens)
        return NULL;
    g_autoptr(GArray) word = g_array_new(false, false, sizeof(SmEvent));
    for (size_t i = 0; i < tokens->len; i++) {
        const char *name = g_array_index(tokens, SmToken, i).text;
        const SmEvent event = sm_events_find(events, name);
        if (event == SM_NO_EVENT) {
            sm_fail(error, SM_ERROR_USAGE, "there is no event '%s'", name);
            return NULL;
        }
        g_array_append_val(word, event);
    }
    return g_steal_pointer(&word);
}
