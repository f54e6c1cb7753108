#include "prose/vocabulary.h"
#include "prose/numbers.h"

/* A capital or an underscore past the first letter, or letters and then a digit. */
#define SHAPED "^(?:[A-Za-z].*[A-Z_]|[A-Za-z]+\\d|\\d+[A-Z]{2})"
#define CELL_OF_ONE_WORD "\\| *([A-Za-z][\\w-]+) *(?=\\|)"
#define DEFINED "(?i)\\b(?:the term|the field|is called|known as) \"([A-Za-z][\\w-]+)\""

static void add_all(GHashTable *set, GPtrArray *words)
{
    for (size_t i = 0; i < words->len; i++)
        g_hash_table_add(set, g_strdup(words->pdata[i]));
    g_ptr_array_unref(words);
}

/* The words that are identifiers whatever their shape. */
static GHashTable *listed_words(SmPhrases *phrases, const SmDocument *document,
                                const char *const *added)
{
    GHashTable *listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; added && *added; added++)
        g_hash_table_add(listed, g_strdup(*added));
    for (size_t i = 0; i < document->lines->len; i++) {
        const char *line = g_array_index(document->lines, SmPassage, i).text;
        if (strchr(line, '|'))
            add_all(listed, sm_phrase_all(phrases, CELL_OF_ONE_WORD, line));
    }
    for (size_t i = 0; i < document->sentences->len; i++)
        add_all(listed, sm_phrase_all(phrases, DEFINED, sm_document_sentence(document, i)->text));
    return listed;
}

GHashTable *sm_vocabulary_find(const SmDocument *document, const char *const *added,
                               const char *const *excluded)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    g_autoptr(GHashTable) listed = listed_words(phrases, document, added);
    GHashTable *vocabulary = sm_document_count_words(document);
    for (; excluded && *excluded; excluded++)
        g_hash_table_remove(vocabulary, *excluded);
    GHashTableIter words;
    g_hash_table_iter_init(&words, vocabulary);
    for (void *word; g_hash_table_iter_next(&words, &word, NULL);)
        if (!(g_hash_table_contains(listed, word) || sm_phrase_in(phrases, SHAPED, word)) ||
            sm_phrase_is_stop_word(phrases, word))
            g_hash_table_iter_remove(&words);
    return vocabulary;
}

static int by_use(const void *left, const void *right, void *vocabulary)
{
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    const size_t a_uses = sm_number_at(vocabulary, a);
    const size_t b_uses = sm_number_at(vocabulary, b);
    return a_uses == b_uses ? strcmp(a, b) : a_uses < b_uses ? 1 : -1;
}

GPtrArray *sm_vocabulary_ranked(GHashTable *vocabulary)
{
    GPtrArray *ranked = g_ptr_array_new();
    GHashTableIter words;
    g_hash_table_iter_init(&words, vocabulary);
    for (void *word; g_hash_table_iter_next(&words, &word, NULL);)
        g_ptr_array_add(ranked, word);
    g_ptr_array_sort_with_data(ranked, by_use, vocabulary);
    return ranked;
}
