#include "alike/lexicon.h"
#include "alike/wordnet.h"
#include <libstemmer.h>
#include <math.h>
#include <stdint.h>

static const double synonym_likeness = 0.9, abbreviation_likeness = 0.9, kind_likeness = 0.8;
enum { SHORTEST_ABBREVIATION = 3, LONGEST_ABBREVIATION = 5, MOST_WORDS = 32 };

/* All the spellings of one stem. */
typedef struct Word Word;
struct Word {
    char *stem;
    size_t uses; /* in different names */
    double rarity;
    GArray *relatives;
    uint64_t bit; /* one of 64, to rule out most pairs of names at a glance */
};

typedef struct {
    const Word *word;
    double likeness;
} Relative;

struct SmName {
    uint64_t own_bits, related_bits;
    size_t length;
    Word *words[];
};

struct SmLexicon {
    struct sb_stemmer *stemmer;
    GHashTable *names, *stems, *spellings; /* by text; the last two hold Words */
};

static void free_word(void *data)
{
    Word *word = data;
    g_free(word->stem);
    g_array_unref(word->relatives);
    g_free(word);
}

SmLexicon *sm_lexicon_new(void)
{
    SmLexicon *lexicon = g_new(SmLexicon, 1);
    lexicon->stemmer = sb_stemmer_new("english", NULL);
    lexicon->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    lexicon->stems = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_word);
    lexicon->spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return lexicon;
}

void sm_lexicon_free(SmLexicon *lexicon)
{
    if (!lexicon)
        return;
    sb_stemmer_delete(lexicon->stemmer);
    g_hash_table_unref(lexicon->names);
    g_hash_table_unref(lexicon->stems);
    g_hash_table_unref(lexicon->spellings);
    g_free(lexicon);
}

static Word *add_word(SmLexicon *lexicon, const char *text, size_t length)
{
    char *spelling = g_utf8_strdown(text, (gssize)length);
    const char *stem = (const char *)sb_stemmer_stem(lexicon->stemmer, (const sb_symbol *)spelling,
                                                     (int)strlen(spelling));
    Word *word = g_hash_table_lookup(lexicon->stems, stem);
    if (!word) {
        word = g_new(Word, 1);
        *word = (Word){.stem = g_strdup(stem),
                       .relatives = g_array_new(false, false, sizeof(Relative)),
                       .bit = (uint64_t)1 << g_hash_table_size(lexicon->stems) % 64};
        g_hash_table_insert(lexicon->stems, word->stem, word);
    }
    g_hash_table_insert(lexicon->spellings, spelling, word);
    word->uses++;
    return word;
}

static bool is_letter(const char *at)
{
    return g_unichar_isalpha(g_utf8_get_char(at));
}

static bool is_capital(const char *at)
{
    return g_unichar_isupper(g_utf8_get_char(at));
}

/* A word ends before a capital that follows a small letter, or that starts one: HTTP|Header. */
static const char *end_of_word(const char *at)
{
    for (const char *next = g_utf8_next_char(at);; at = next, next = g_utf8_next_char(at)) {
        if (!is_letter(next))
            return next;
        const char *after = g_utf8_next_char(next);
        if (is_capital(next) && (!is_capital(at) || (is_letter(after) && !is_capital(after))))
            return next;
    }
}

const SmName *sm_lexicon_add(SmLexicon *lexicon, const char *identifier)
{
    SmName *name = g_hash_table_lookup(lexicon->names, identifier);
    if (name)
        return name;
    Word *words[MOST_WORDS];
    size_t length = 0;
    for (const char *at = identifier, *end; *at && length < MOST_WORDS; at = end) {
        end = is_letter(at) ? end_of_word(at) : g_utf8_next_char(at);
        if (is_letter(at))
            words[length++] = add_word(lexicon, at, (size_t)(end - at));
    }
    name = g_malloc0(sizeof *name + length * sizeof *words);
    name->length = length;
    memcpy(name->words, words, length * sizeof *words);
    g_hash_table_insert(lexicon->names, g_strdup(identifier), name);
    return name;
}

static void relate(Word *a, Word *b, double likeness)
{
    if (a == b)
        return;
    g_array_append_vals(a->relatives, &(Relative){b, likeness}, 1);
    g_array_append_vals(b->relatives, &(Relative){a, likeness}, 1);
}

/* Relates a word to those that are filed under any of these meanings. */
static void relate_all(Word *word, GHashTable *filed, const GArray *meanings, double likeness)
{
    for (size_t i = 0; i < meanings->len; i++) {
        const GPtrArray *others =
            g_hash_table_lookup(filed, GUINT_TO_POINTER(g_array_index(meanings, unsigned, i)));
        for (size_t k = 0; others && k < others->len; k++)
            relate(word, others->pdata[k], likeness);
    }
}

static void file_under(Word *word, GHashTable *filed, const GArray *meanings)
{
    for (size_t i = 0; i < meanings->len; i++) {
        void *key = GUINT_TO_POINTER(g_array_index(meanings, unsigned, i));
        if (!g_hash_table_contains(filed, key))
            g_hash_table_insert(filed, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(filed, key), word);
    }
}

/* A spelling that is no English word stands for those that start with it: "buf", "iter". */
static void relate_abbreviation(const SmLexicon *lexicon, const char *spelling, Word *word)
{
    const size_t length = strlen(spelling);
    if (length < SHORTEST_ABBREVIATION || length > LONGEST_ABBREVIATION)
        return;
    GHashTableIter spellings;
    g_hash_table_iter_init(&spellings, lexicon->spellings);
    for (void *longer, *other; g_hash_table_iter_next(&spellings, &longer, &other);)
        if (strncmp(longer, spelling, length) == 0)
            relate(word, other, abbreviation_likeness);
}

static bool relate_words(const SmLexicon *lexicon, GError **error)
{
    const GDestroyNotify free_array = (GDestroyNotify)g_ptr_array_unref;
    g_autoptr(GHashTable) by_meaning = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    g_autoptr(GHashTable) by_broader = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    GHashTableIter spellings;
    g_hash_table_iter_init(&spellings, lexicon->spellings);
    for (void *spelling, *word; g_hash_table_iter_next(&spellings, &spelling, &word);) {
        g_autoptr(GArray) meanings = g_array_new(false, false, sizeof(unsigned));
        g_autoptr(GArray) broader = g_array_new(false, false, sizeof(unsigned));
        if (!sm_wordnet_look_up(spelling, &(SmSenses){meanings, broader}, error))
            return false;
        if (meanings->len == 0)
            relate_abbreviation(lexicon, spelling, word);
        relate_all(word, by_meaning, meanings, synonym_likeness);
        relate_all(word, by_meaning, broader, kind_likeness);
        relate_all(word, by_broader, meanings, kind_likeness);
        file_under(word, by_meaning, meanings);
        file_under(word, by_broader, broader);
    }
    return true;
}

bool sm_lexicon_link(SmLexicon *lexicon, GError **error)
{
    if (!relate_words(lexicon, error))
        return false;
    const double name_count = g_hash_table_size(lexicon->names);
    GHashTableIter names;
    g_hash_table_iter_init(&names, lexicon->names);
    for (SmName *name; g_hash_table_iter_next(&names, NULL, (void **)&name);)
        for (size_t i = 0; i < name->length; i++) {
            Word *word = name->words[i];
            word->rarity = log1p(name_count / (double)word->uses);
            name->own_bits |= word->bit;
            for (size_t k = 0; k < word->relatives->len; k++)
                name->related_bits |= g_array_index(word->relatives, Relative, k).word->bit;
        }
    return true;
}

size_t sm_name_length(const SmName *name)
{
    return name->length;
}

const char *sm_name_stem(const SmName *name, size_t index)
{
    return name->words[index]->stem;
}

static double best_match(const Word *word, const SmName *name)
{
    double best = 0;
    for (size_t i = 0; i < name->length; i++) {
        if (name->words[i] == word)
            return 1;
        for (size_t k = 0; k < word->relatives->len; k++) {
            const Relative relative = g_array_index(word->relatives, Relative, k);
            if (relative.word == name->words[i])
                best = MAX(best, relative.likeness);
        }
    }
    return best;
}

static double coverage(const SmName *name, const SmName *by)
{
    double matched = 0, whole = 0;
    for (size_t i = 0; i < name->length; i++) {
        matched += name->words[i]->rarity * best_match(name->words[i], by);
        whole += name->words[i]->rarity;
    }
    return matched / whole;
}

double sm_name_similarity(const SmName *a, const SmName *b)
{
    if (a == b)
        return 1;
    if (!((a->own_bits | a->related_bits) & b->own_bits))
        return 0;
    return (coverage(a, b) + coverage(b, a)) / 2;
}
