#include "prose/terms.h"

#define WORD "(?=[A-Za-z])" SM_WORD
#define CAPITALS "[A-Z][A-Z\\d]*+(?:[-_][A-Z\\d]++)*+(?![\\w.-]*\\w)"
/* Plain English in lower case is not taken for a name unless the sentence says that it is one. */
#define NAME "(?=[A-Z]|[a-z]+[_A-Z])" WORD
#define WORDS CAPITALS "(?: " CAPITALS "){1,2}|[A-Z][a-z]+(?: [A-Z][a-z]++){1,3}(?![\\w-])"
#define MESSAGE_NAME "\\b(" WORDS "|" NAME ")"
#define STATE_NOUN "(?i:states?)\\b"

/* A name that seldom stands where a state or a message would, such as the protocol's, is none. */
static const double least_share = 0.08;
enum { OPENING_WEIGHT = 10 }; /* a frame that opens a sentence or makes a heading is a surer sign */

static const char *const state_frames[] = {
    "(?:\\b(?i:in|from|to|leaves?)|" SM_ENTERS ")(?: the)? (" NAME ") " STATE_NOUN,
    "\\b(?:or|and|holds?) (" CAPITALS ") states?\\b",
    "(?:\\b(?i:in|from|to|leaves?)|" SM_ENTERS ")(?: the)? states? (" NAME ")",
    SM_ENTERS " the (" WORD ") " STATE_NOUN,
    SM_ENTERS "(?: the)? (" NAME ")(?=[.,;]|$| (?:and|when|if|on|upon|after|as)\\b)",
    "\\b(?i:state (?:is|to|becomes)|(?:remains?|stays?) in) (" NAME ")(?=[.,;]|$| then| and)",
    "^(?:When in|While in|In|From) (" NAME "),? (?:on|upon|when|if)\\b",
    "\\b(?i:mov|go|transition|switch)\\w* from (" NAME ") to\\b",
    "^(" NAME ") " STATE_NOUN ":?$",
    "(?|\\((" CAPITALS ")\\) " STATE_NOUN "|" STATE_NOUN " \\((" CAPITALS ")\\))",
};

static const char *const message_frames[] = {
    "(?:" SM_SENDS "|" SM_RECEIVES ")" SM_DETERMINERS " " MESSAGE_NAME,
    "(?<=\\w )" MESSAGE_NAME " " SM_CARRIER,
    "^(" CAPITALS ") " SM_CARRIER "$",
    "^Event \\d+: (" NAME ")",
    MESSAGE_NAME " (?:arrives|(?:is|be|was|been) (?:received|sent))\\b",
    "(?:^|, |" STATE_NOUN " |[A-Z] )(?i:on|upon)(?: an?)? " MESSAGE_NAME
    "(?=,| or | in\\b| (?:send|enter|go|move))",
    "\\b(?i:on|upon) " NAME " or " MESSAGE_NAME ",",
    SM_ENTERS " [^,.]{1,40} (?:on|upon) " MESSAGE_NAME "[.,]",
};

struct SmTerms {
    SmPhrases *phrases;
    GPtrArray *states, *messages; /* of names */
    GHashTable *state_marks;      /* each spelling to its index + 1 */
    GHashTable *message_marks;    /* likewise; a message's number counts as a spelling */
};

typedef struct {
    const char *const *frames;
    size_t frame_count;
    GPtrArray *names;   /* in order of first use */
    GHashTable *counts; /* how often each stands in a frame */
} Candidates;

static size_t number_at(GHashTable *table, const char *key)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(table, key));
}

static void set_number(GHashTable *table, const char *key, size_t number)
{
    g_hash_table_insert(table, g_strdup(key), GSIZE_TO_POINTER(number));
}

static GHashTable *number_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool can_be_name(SmPhrases *phrases, const char *name)
{
    return !strchr(name, '.') && (!name[1] || !sm_phrase_is_stop_word(phrases, name)) &&
           !sm_phrase_in(phrases,
                         "\\b(?:MUST|SHOULD|MAY|SHALL|NOT)\\b|^(?:Section|Figure|Table|Step|Event"
                         "|(?i:state)|new|next|previous|initial|final|following|current)$",
                         name);
}

static void add_candidates(SmPhrases *phrases, Candidates *candidates, const char *text)
{
    for (size_t f = 0; f < candidates->frame_count; f++) {
        g_autoptr(GPtrArray) found = sm_phrase_all(phrases, candidates->frames[f], text);
        for (size_t k = 0; k < found->len; k++) {
            const size_t count = number_at(candidates->counts, found->pdata[k]);
            const size_t weight = *candidates->frames[f] == '^' ? OPENING_WEIGHT : 1;
            if (!count)
                g_ptr_array_add(candidates->names, g_strdup(found->pdata[k]));
            set_number(candidates->counts, found->pdata[k], count + weight);
        }
    }
}

/* The names that stand in these frames often enough. The array owns them. */
static GPtrArray *find_names(SmPhrases *phrases, const SmDocument *document, GHashTable *words,
                             const char *const *frames, size_t frame_count)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) counts = number_table();
    Candidates candidates = {frames, frame_count, names, counts};
    for (size_t i = 0; i < document->sentences->len; i++)
        add_candidates(phrases, &candidates, sm_document_sentence(document, i)->text);
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (can_be_name(phrases, name) &&
            (double)number_at(counts, name) >= least_share * (double)number_at(words, name))
            g_ptr_array_add(kept, g_strdup(name));
    }
    return kept;
}

/* "P-Request" is also written "Request", where several names share the stem. */
static void add_short_spellings(SmTerms *terms, const GPtrArray *spellings)
{
    g_autoptr(GHashTable) stems = number_table();
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < spellings->len; i++) {
            const char *name = spellings->pdata[i], *dash = strchr(name, '-');
            if (!dash || !g_ascii_isupper(dash[1]) || !g_ascii_islower(dash[2]))
                continue;
            g_autofree char *stem = g_strndup(name, (size_t)(dash - name));
            if (pass == 0)
                set_number(stems, stem, number_at(stems, stem) + 1);
            else if (number_at(stems, stem) >= 3)
                set_number(terms->message_marks, dash + 1, number_at(terms->message_marks, name));
        }
    }
}

static bool is_plural_of_one(GHashTable *words, const char *name)
{
    g_autofree char *singular = g_strndup(name, strlen(name) - 1);
    return g_str_has_suffix(name, "s") && number_at(words, singular) > number_at(words, name);
}

static void add_messages(SmTerms *terms, const GPtrArray *spellings, GHashTable *words)
{
    g_autoptr(GHashTable) numbers = number_table();
    for (size_t i = 0; i < spellings->len; i++) {
        const char *spelling = spellings->pdata[i];
        if (is_plural_of_one(words, spelling))
            continue;
        g_autofree char *name = g_strdelimit(g_ascii_strup(spelling, -1), " ", '-');
        if (!number_at(numbers, name)) {
            g_ptr_array_add(terms->messages, g_strdup(name));
            set_number(numbers, name, terms->messages->len);
        }
        set_number(terms->message_marks, spelling, number_at(numbers, name));
    }
    add_short_spellings(terms, spellings);
}

static void add_numbers(SmTerms *terms, const SmDocument *document)
{
    for (size_t i = 0; i < document->sentences->len; i++) {
        g_autoptr(GMatchInfo) match = sm_phrase_match(terms->phrases, "^Event (\\d+): (" NAME ")",
                                                      sm_document_sentence(document, i)->text);
        if (!match)
            continue;
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        if (!number_at(terms->message_marks, number))
            set_number(terms->message_marks, number, number_at(terms->message_marks, name));
    }
}

SmTerms *sm_terms_new(const SmDocument *document)
{
    SmTerms *terms = g_new(SmTerms, 1);
    SmPhrases *phrases = sm_phrases_new();
    g_autoptr(GHashTable) words = sm_document_count_words(document);
    *terms = (SmTerms){
        .phrases = phrases,
        .states = find_names(phrases, document, words, state_frames, G_N_ELEMENTS(state_frames)),
        .messages = g_ptr_array_new_with_free_func(g_free),
        .state_marks = number_table(),
        .message_marks = number_table()};
    for (size_t i = 0; i < terms->states->len; i++)
        set_number(terms->state_marks, terms->states->pdata[i], i + 1);
    g_autoptr(GPtrArray) spellings =
        find_names(phrases, document, words, message_frames, G_N_ELEMENTS(message_frames));
    add_messages(terms, spellings, words);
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
        const size_t message = number_at(terms->message_marks, numbers->pdata[i]);
        if (message)
            sm_names_add(&cited, terms->messages->pdata[message - 1]);
    }
    return cited;
}

/* Whether a name is the start of a word, or the word less its vowels. */
static bool abbreviates(const char *name, const char *word)
{
    const size_t length = strlen(name);
    if (length < 3)
        return false;
    if (g_ascii_strncasecmp(name, word, length) == 0)
        return true;
    for (; *word; word++)
        if (!strchr("aeiou", *word) && g_ascii_toupper(*word) != *name++)
            return false;
    return !*name;
}

static gboolean mark_noun(const GMatchInfo *match, GString *text, void *data)
{
    const SmTerms *terms = data;
    g_autofree char *verb = g_match_info_fetch(match, 1);
    g_autofree char *noun = g_match_info_fetch(match, 2);
    for (size_t i = 0; i < terms->messages->len; i++) {
        if (abbreviates(terms->messages->pdata[i], noun)) {
            g_string_append_printf(text, "%s¤%zu", verb, i);
            return false;
        }
    }
    g_string_append_printf(text, "%s%s", verb, noun);
    return false;
}

/* Marks the longest name that the words start with, and returns how many bytes that took. */
static size_t mark_longest(const SmTerms *terms, const char *words, bool carried, GString *text)
{
    g_autofree char *name = g_strdup(words);
    for (;;) {
        const size_t state = number_at(terms->state_marks, name);
        const size_t message = number_at(terms->message_marks, name);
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
    g_autofree char *clean = sm_phrase_replace(terms->phrases, "[§¤]", text, "");
    /* A name with "=" behind it is a field of a message. */
    g_autofree char *named =
        sm_phrase_rewrite(terms->phrases,
                          "((?:" SM_SENDS "|" SM_RECEIVES "|\\b(?i:on|upon))" SM_DETERMINERS
                          " )?\\b(" WORDS "|" WORD ")(?!=)(?=( " SM_CARRIER ")?)",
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
