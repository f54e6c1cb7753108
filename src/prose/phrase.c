#include "prose/phrase.h"

struct SmPhrases {
    GHashTable *compiled; /* a pattern's address to its GRegex */
};

SmPhrases *sm_phrases_new(void)
{
    SmPhrases *phrases = g_new(SmPhrases, 1);
    phrases->compiled = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    return phrases;
}

void sm_phrases_free(SmPhrases *phrases)
{
    if (!phrases)
        return;
    g_hash_table_unref(phrases->compiled);
    g_free(phrases);
}

static const GRegex *compile(SmPhrases *phrases, const char *pattern)
{
    GRegex *regex = g_hash_table_lookup(phrases->compiled, pattern);
    if (!regex) {
        g_autoptr(GError) error = NULL;
        regex = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, &error);
        g_assert_no_error(error);
        g_hash_table_insert(phrases->compiled, (void *)pattern, regex);
    }
    return regex;
}

bool sm_phrase_in(SmPhrases *phrases, const char *pattern, const char *text)
{
    return g_regex_match(compile(phrases, pattern), text, 0, NULL);
}

GMatchInfo *sm_phrase_match(SmPhrases *phrases, const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(compile(phrases, pattern), text, 0, &match) ? g_steal_pointer(&match)
                                                                     : NULL;
}

char *sm_phrase_first(SmPhrases *phrases, const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = sm_phrase_match(phrases, pattern, text);
    return match ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *sm_phrase_all(SmPhrases *phrases, const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = sm_phrase_match(phrases, pattern, text);
    for (bool more = match != NULL; more; more = g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

/* The matcher gives up on text that nests past its stack. Such text is left as it is. */
static char *or_unchanged(char *changed, const char *text)
{
    return changed ? changed : g_strdup(text);
}

char *sm_phrase_replace(SmPhrases *phrases, const char *pattern, const char *text,
                        const char *replacement)
{
    const GRegex *regex = compile(phrases, pattern);
    return or_unchanged(g_regex_replace(regex, text, -1, 0, replacement, 0, NULL), text);
}

char *sm_phrase_rewrite(SmPhrases *phrases, const char *pattern, const char *text,
                        GRegexEvalCallback rewrite, void *data)
{
    const GRegex *regex = compile(phrases, pattern);
    return or_unchanged(g_regex_replace_eval(regex, text, -1, 0, 0, rewrite, data, NULL), text);
}

char **sm_phrase_split(SmPhrases *phrases, const char *pattern, const char *text)
{
    char **parts = g_regex_split(compile(phrases, pattern), text, 0);
    return parts ? parts : g_new0(char *, 1);
}

bool sm_phrase_is_stop_word(SmPhrases *phrases, const char *word)
{
    return sm_phrase_in(
        phrases,
        "(?i)^(?:an?|the|this|that|these|those|it|its|they|them|their|we|our|you|your|one|two|both"
        "|each|every|any|all|some|no|none|other|another|such|same|either|neither|which|what|who"
        "|and|or|but|nor|not|if|then|else|when|whenever|while|until|unless|once|so|as|than|because"
        "|of|to|in|into|on|upon|at|by|for|from|with|within|without|before|after|via|only|also"
        "|again|ever|always|never|already|first|twice|here|there|is|are|was|were|be|been|being|has|"
        "have"
        "|had|do|does|must|shall|should|may|might|can|cannot|will|would|note|true|false|null"
        "|required|recommended|optional)$",
        word);
}
