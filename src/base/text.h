#ifndef SM_TEXT_H
#define SM_TEXT_H
#include "base/error.h"

/* A copy in which control characters, direction overrides and invalid bytes read \xHH.
 * Printable UTF-8 stands as it is, so escaping twice changes nothing. Free with g_free(). */
char *sm_text_escape(const char *bytes, size_t length);

/* "1 trace", "4,000 traces": the plural adds an s. An empty noun gives the number alone. */
char *sm_text_count(size_t count, const char *noun);

/* strcmp() for qsort() and bsearch() over an array of strings. */
int sm_text_compare_entries(const void *a, const void *b);

/* Typed text (rules, sequences, prompt commands) is words between spaces. A word with a space
 * in it stands in double quotes, and a double quote inside those is written twice. */
typedef struct {
    char *text;
    bool quoted; /* so that a name can be told from a keyword */
} SmToken;

/* An array of SmToken that owns its texts, or NULL if a quote is left open. */
GArray *sm_text_tokens(const char *text, GError **error);

/* Appends word so that sm_text_tokens() reads it back: in quotes if it needs them or if forced. */
void sm_text_append_word(GString *text, const char *word, bool force_quotes);
#endif
