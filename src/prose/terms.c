#include "prose/terms.h"
#include "prose/frames.h"
#include "prose/numbers.h"

enum { SHORTEST_ABBREVIATION = 3 };

struct SmTerms {
    SmPhrases *phrases;
    GPtrArray *states, *messages; /* of names */
    GHashTable *state_marks;      /* each spelling to its index + 1 */
    GHashTable *message_marks;    /* likewise; a message's number counts as a spelling */
};

/* "P-Request" is also written "Request", where several names share the stem. */
static void add_short_spellings(SmTerms *terms, const GPtrArray *spellings)
{
    g_autoptr(GHashTable) stems = sm_numbers_new();
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < spellings->len; i++) {
            const char *name = spellings->pdata[i], *dash = strchr(name, '-');
            if (!dash || !g_ascii_isupper(dash[1]) || !g_ascii_islower(dash[2]))
                continue;
            g_autofree char *stem = g_strndup(name, (size_t)(dash - name));
            if (pass == 0)
                sm_number_set(stems, stem, sm_number_at(stems, stem) + 1);
            else if (sm_number_at(stems, stem) >= 3)
                sm_number_set(terms->message_marks, dash + 1,
                              sm_number_at(terms->message_marks, name));
        }
    }
}

static void add_messages(SmTerms *terms, const GPtrArray *spellings)
{
    g_autoptr(GHashTable) numbers = sm_numbers_new();
    for (size_t i = 0; i < spellings->len; i++) {
        const char *spelling = spellings->pdata[i];
        g_autofree char *name = g_strdelimit(g_ascii_strup(spelling, -1), " ", '-');
        if (!sm_number_at(numbers, name)) {
            g_ptr_array_add(terms->messages, g_strdup(name));
            sm_number_set(numbers, name, terms->messages->len);
        }
        sm_number_set(terms->message_marks, spelling, sm_number_at(numbers, name));
    }
    add_short_spellings(terms, spellings);
}

static void add_numbers(SmTerms *terms, const SmDocument *document)
{
    for (size_t i = 0; i < document->sentences->len; i++) {
        g_autoptr(GMatchInfo) match =
            sm_phrase_match(terms->phrases, "^Event (\\d+): (" SM_NAME ")",
                            sm_document_sentence(document, i)->text);
        if (!match)
            continue;
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        if (!sm_number_at(terms->message_marks, number))
            sm_number_set(terms->message_marks, number, sm_number_at(terms->message_marks, name));
    }
}

SmTerms *sm_terms_new(const SmDocument *document)
{
    SmTerms *terms = g_new(SmTerms, 1);
    SmPhrases *phrases = sm_phrases_new();
    g_autoptr(GHashTable) words = sm_document_count_words(document);
    *terms = (SmTerms){.phrases = phrases,
                       .states = sm_frames_find_states(document, words),
                       .messages = g_ptr_array_new_with_free_func(g_free),
                       .state_marks = sm_numbers_new(),
                       .message_marks = sm_numbers_new()};
    for (size_t i = 0; i < terms->states->len; i++)
        sm_number_set(terms->state_marks, terms->states->pdata[i], i + 1);
    g_autoptr(GPtrArray) spellings = sm_frames_find_messages(document, words);
    add_messages(terms, spellings);
    add_numbers(terms, document);
    return terms;
}

void sm_terms_free(SmTerms *terms)
{
    if (!terms)
        return;
    sm_phrases_free(terms->phrases);
    g_ptr_array_unref(terms->states);
    g_ptr_array_unref(terms->messages);
    g_hash_table_unref(terms->state_marks);
    g_hash_table_unref(terms->message_marks);
    g_free(terms);
}

size_t sm_terms_state_count(const SmTerms *terms)
{
    return terms->states->len;
}

SmNames sm_terms_family(const SmTerms *terms, const char *message)
{
    SmNames family = {0};
    const size_t stem = strcspn(message, "-") + 1;
    for (size_t i = 0; i < terms->messages->len; i++)
        if (strncmp(terms->messages->pdata[i], message, stem) == 0)
            sm_names_add(&family, terms->messages->pdata[i]);
    return family;
}

SmNames sm_terms_numbered(const SmTerms *terms, const char *text)
{
    SmNames cited = {0};
    g_autoptr(GPtrArray) numbers = sm_phrase_all(terms->phrases, "\\bEvent (\\d+)\\b(?!:)", text);
    for (size_t i = 0; i < numbers->len; i++) {
        const size_t message = sm_number_at(terms->message_marks, numbers->pdata[i]);
        if (message)
            sm_names_add(&cited, terms->messages->pdata[message - 1]);
    }
    return cited;
}

/* The mark of the message whose name is the word less its vowels, or the start of it; or 0. */
static size_t abbreviation_of(const SmTerms *terms, const char *word)
{
    g_autofree char *start = g_ascii_strup(word, -1);
    g_autofree char *consonants = sm_phrase_replace(terms->phrases, "[AEIOU]", start, "");
    size_t mark = strlen(consonants) < SHORTEST_ABBREVIATION
                      ? 0
                      : sm_number_at(terms->message_marks, consonants);
    for (size_t length = strlen(start); !mark && length >= SHORTEST_ABBREVIATION; length--) {
        start[length] = '\0';
        mark = sm_number_at(terms->message_marks, start);
    }
    return mark;
}

static gboolean mark_noun(const GMatchInfo *match, GString *text, void *terms)
{
    g_autofree char *verb = g_match_info_fetch(match, 1);
    g_autofree char *noun = g_match_info_fetch(match, 2);
    const size_t mark = abbreviation_of(terms, noun);
    if (mark)
        g_string_append_printf(text, "%s¤%zu", verb, mark - 1);
    else
        g_string_append_printf(text, "%s%s", verb, noun);
    return false;
}

/* Marks the longest name that the words start with, and returns how many bytes that took. */
static size_t mark_longest(const SmTerms *terms, const char *words, bool carried, GString *text)
{
    g_autofree char *name = g_strdup(words);
    for (;;) {
        const size_t state = sm_number_at(terms->state_marks, name);
        const size_t message = sm_number_at(terms->message_marks, name);
        char *space = strrchr(name, ' ');
        if (message && (!state || carried))
            g_string_append_printf(text, "¤%zu", message - 1);
        else if (state)
            g_string_append_printf(text, "§%zu", state - 1);
        else if (!space)
            g_string_append(text, name);
        if (message || state || !space)
            return strlen(name);
        *space = '\0';
    }
}

static gboolean mark_names(const GMatchInfo *match, GString *text, void *terms)
{
    g_autofree char *before = g_match_info_fetch(match, 1);
    g_autofree char *words = g_match_info_fetch(match, 2);
    g_autofree char *carrier = g_match_info_fetch(match, 3);
    g_string_append(text, before);
    for (const char *at = words; *at;) {
        at += mark_longest(terms, at, *before || (carrier && *carrier), text);
        if (*at)
            g_string_append_c(text, *at++);
    }
    return false;
}

char *sm_terms_mark(SmTerms *terms, const char *text)
{
    g_autofree char *plain = sm_frames_unquote(terms->phrases, text);
    g_autofree char *clean = sm_phrase_replace(terms->phrases, "[§¤]", plain, "");
    /* A name with "=" behind it is a field of a message. */
    g_autofree char *named =
        sm_phrase_rewrite(terms->phrases,
                          "((?:" SM_SENDS "|" SM_RECEIVES "|\\b(?:[Oo]n|[Uu]pon))" SM_DETERMINERS
                          " )?\\b(" SM_WORDS "|" SM_TERM ")(?!=)(?=( " SM_CARRIER ")?)",
                          clean, mark_names, terms);
    return sm_phrase_rewrite(terms->phrases, "(" SM_SENDS " an? )([a-z]+)\\b", named, mark_noun,
                             terms);
}

static SmNames names_in(const GPtrArray *names, const char *sign, const char *marked, size_t length)
{
    SmNames found = {0};
    for (const char *at = marked; (at = strstr(at, sign)) && at < marked + length;) {
        at += strlen(sign);
        const size_t index = strtoul(at, NULL, 10);
        if (index < names->len)
            sm_names_add(&found, names->pdata[index]);
    }
    return found;
}

SmNames sm_terms_states_in(const SmTerms *terms, const char *marked, size_t length)
{
    return names_in(terms->states, "§", marked, length);
}

SmNames sm_terms_messages_in(const SmTerms *terms, const char *marked, size_t length)
{
    return names_in(terms->messages, "¤", marked, length);
}
