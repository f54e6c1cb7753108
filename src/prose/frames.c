#include "prose/frames.h"
#include "prose/numbers.h"

#define MESSAGE_NAME "\\b(" SM_WORDS "|" SM_NAME ")"
#define STATE_NOUN "(?i:states?)\\b"

/* A name that seldom stands where a state or a message would, such as the protocol's, is none. */
static const double least_share = 0.08;
enum { OPENING_WEIGHT = 10 }; /* a frame that opens a sentence or makes a heading is a surer sign */

static const char *const state_frames[] = {
    "^In state (" SM_TERM "),",
    "^In state .*" SM_ENTERS "(?: state)? (" SM_TERM ")\\.$",
    "\\b(?i:mov|go|transition|switch)\\w* from " SM_NAME " to (" SM_NAME ")",
    "(?:\\b(?i:in|from|to|leaves?)|" SM_ENTERS ")(?: the)? (" SM_NAME ") " STATE_NOUN,
    "\\b(?i:in|from)(?: the)? (" SM_NAME ")(?:, " SM_NAME ")*,? (?:or|and) " SM_NAME " " STATE_NOUN,
    SM_ENTERS " " SM_NAME " from (" SM_NAME ")",
    "(?|state (" SM_NAME ")|(" SM_NAME ") state) is entered",
    "\\bleaves?(?: the)? " SM_NAME " state for (" SM_NAME ")",
    "\\b(?:or|and|the|holds?) (" SM_CAPITALS ") states?\\b",
    "(?:\\b(?i:in|from|to|leaves?)|" SM_ENTERS ")(?: the)? states? (" SM_NAME ")",
    SM_ENTERS " the (" SM_TERM ") " STATE_NOUN,
    SM_ENTERS "(?: the)? (" SM_NAME ")(?=[.,;]|$| (?:and|when|if|on|upon|after|as|from)\\b)",
    "\\b(?i:state (?:is|to|becomes)|(?:remains?|stays?) in) (" SM_NAME ")(?=[.,;]|$| then| and)",
    "^(?:When in|While in|In|From) (" SM_NAME "),? (?:on|upon|when|if)\\b",
    "\\b(?i:mov|go|transition|switch)\\w* from (" SM_NAME ") to\\b",
    "^(" SM_NAME ") " STATE_NOUN ":?$",
    "(?|\\((" SM_CAPITALS ")\\) " STATE_NOUN "|" STATE_NOUN " \\((" SM_CAPITALS ")\\))",
};

static const char *const message_frames[] = {
    "^In state \\S+ (?:on|upon) (" SM_TERM "),",
    "^In state .* send (" SM_TERM ")(?: and |\\.$)",
    "(?:" SM_SENDS "|" SM_RECEIVES ")" SM_DETERMINERS " " MESSAGE_NAME,
    SM_SENDS " an? " SM_NAME "(?: " SM_CARRIER ")? and an? " MESSAGE_NAME,
    "(?<=\\w )" MESSAGE_NAME " " SM_CARRIER,
    "^(" SM_CAPITALS ") " SM_CARRIER "$",
    "^Event \\d+: (" SM_NAME ")",
    MESSAGE_NAME " (?:arrives|(?:is|be|was|been) (?:received|sent))\\b",
    "(?:^|, |" STATE_NOUN " |[A-Z] )(?i:on|upon)(?: an?)? " MESSAGE_NAME
    "(?=,| or | in\\b| (?:send|enter|go|move))",
    "\\b(?i:on|upon) " SM_NAME " or " MESSAGE_NAME ",",
    "(?:" SM_ENTERS "| to) [^,.]{1,40} (?:on|upon) " MESSAGE_NAME "[.,]",
};

typedef struct {
    const char *const *frames;
    size_t frame_count;
    GPtrArray *names;   /* in order of first use */
    GHashTable *counts; /* how often each stands in a frame */
} Candidates;

static bool is_plural_of_one(GHashTable *words, const char *name)
{
    g_autofree char *singular = g_strndup(name, strlen(name) - 1);
    return g_str_has_suffix(name, "s") && sm_number_at(words, singular) > sm_number_at(words, name);
}

static bool can_be_name(SmPhrases *phrases, const char *name)
{
    return !strchr(name, '.') &&
           !(g_ascii_islower(name[1]) && sm_phrase_is_stop_word(phrases, name)) &&
           !sm_phrase_in(
               phrases,
               "\\b(?:MUST|SHOULD|MAY|SHALL|NOT|AND|OR|THE)\\b|^(?:Section|Figure|Table|Step|Event"
               "|(?i:state)|new|next|previous|initial|final|following|current|time-?out|expiry)$",
               name);
}

char *sm_frames_unquote(SmPhrases *phrases, const char *text)
{
    return sm_phrase_replace(phrases, "(?:[`\"“]|\\*{1,2})(" SM_WORD ")(?:[`\"”]|\\*{1,2})", text,
                             "\\1");
}

static void add_candidates(SmPhrases *phrases, Candidates *candidates, const char *sentence)
{
    g_autofree char *text = sm_frames_unquote(phrases, sentence);
    for (size_t f = 0; f < candidates->frame_count; f++) {
        g_autoptr(GPtrArray) found = sm_phrase_all(phrases, candidates->frames[f], text);
        for (size_t k = 0; k < found->len; k++) {
            const size_t count = sm_number_at(candidates->counts, found->pdata[k]);
            const size_t weight = *candidates->frames[f] == '^' ? OPENING_WEIGHT : 1;
            if (!count)
                g_ptr_array_add(candidates->names, g_strdup(found->pdata[k]));
            sm_number_set(candidates->counts, found->pdata[k], count + weight);
        }
    }
}

/* The names that stand in these frames often enough. The array owns them. */
static GPtrArray *find_names(const SmDocument *document, GHashTable *words,
                             const char *const *frames, size_t frame_count)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) counts = sm_numbers_new();
    Candidates candidates = {frames, frame_count, names, counts};
    for (size_t i = 0; i < document->sentences->len; i++)
        add_candidates(phrases, &candidates, sm_document_sentence(document, i)->text);
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (can_be_name(phrases, name) && !is_plural_of_one(words, name) &&
            (double)sm_number_at(counts, name) >= least_share * (double)sm_number_at(words, name))
            g_ptr_array_add(kept, g_strdup(name));
    }
    return kept;
}

GPtrArray *sm_frames_find_states(const SmDocument *document, GHashTable *words)
{
    return find_names(document, words, state_frames, G_N_ELEMENTS(state_frames));
}

GPtrArray *sm_frames_find_messages(const SmDocument *document, GHashTable *words)
{
    return find_names(document, words, message_frames, G_N_ELEMENTS(message_frames));
}
