#ifndef SM_PROSE_PHRASE_H
#define SM_PROSE_PHRASE_H
#include "base/error.h"

/* Regular expressions that are compiled on first use, so that each can stand where it is needed.
 * Patterns must be valid and static, and texts valid UTF-8. For one thread at a time. */
typedef struct SmPhrases SmPhrases;

SmPhrases *sm_phrases_new(void);
void sm_phrases_free(SmPhrases *phrases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmPhrases, sm_phrases_free)

bool sm_phrase_in(SmPhrases *phrases, const char *pattern, const char *text);

/* The first match, or NULL. It must not outlive text. */
GMatchInfo *sm_phrase_match(SmPhrases *phrases, const char *pattern, const char *text);

/* What the first group takes in the first match, or NULL. Free with g_free(). */
char *sm_phrase_first(SmPhrases *phrases, const char *pattern, const char *text);

/* What the first group takes in each match. The array owns its strings. */
GPtrArray *sm_phrase_all(SmPhrases *phrases, const char *pattern, const char *text);

/* Free with g_free() and g_strfreev(). A pattern that splits must have no groups. */
char *sm_phrase_replace(SmPhrases *phrases, const char *pattern, const char *text,
                        const char *replacement);
char *sm_phrase_rewrite(SmPhrases *phrases, const char *pattern, const char *text,
                        GRegexEvalCallback rewrite, void *data);
char **sm_phrase_split(SmPhrases *phrases, const char *pattern, const char *text);

/* Whether the word, in any case, is one of English grammar rather than of a subject. */
bool sm_phrase_is_stop_word(SmPhrases *phrases, const char *word);
#endif
