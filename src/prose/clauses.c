#include "prose/clauses.h"

#define ASIDE                                                                                      \
    " ?\\([^()]*\\)| ?\\[[^][]*\\]|(?i:,? (?:as (?:specified|defined|described) in"                \
    "|in accordance with|according to|see) (?:sub-?)?(?:clause|section|figure|table|annex|TS|RFC"  \
    "|\\d)[^,;:]*?(?=[,;:]|\\.?$| and | or | with | if | for | to ))"
#define CLAUSE_BREAK                                                                               \
    "(?i)[;:] ?|^[a-z]\\) |,? \\b(?:and |or |else |even )?(?:if|when|unless|while|whether|because" \
    "|whereas|for which|in which|upon which|then|otherwise|i\\.e\\.|e\\.g\\.)(?: |, )"             \
    "|, (?:and |or |but )?(?=the \\S+ (?:shall|must|should|may)\\b)"
#define FRINGE "(?i)^(?:\\W|(?:and|or|else|if|when|unless|while|note(?: \\d\\w*)?)\\b)+|\\W+$"
/* Between two names alone: in a formula, the sign relates more than its neighbours. */
#define EQUATION "((?:^|, |\\b[Ii]f )" SM_WORD ") = (?=" SM_WORD "(?:[,;]|\\.?$| then))"
#define ACTOR "(?i)\\b(" SM_WORD ") (?:shall|must|should|may)(?: [^:]{0,40})?:$"
#define NO_COMMAND "(?i)^(?:[a-z]+(?:ing|ed|[^s]s)\\b|(?-i:[A-Z]))"
/* The words that only say what kind of thing an identifier names. */
#define NAMED_THING                                                                                \
    "((?:(?:values?|contents?) of (?:the )?|(?:field|IE|parameter|variable|timer) )?)"             \
    "(" SM_WORD ")((?: (?:message|field|IE|packet|segment|chunk|parameter|option|variable|element" \
    "|attribute|header|bit|flag|value|entity)s?\\b)?)"

typedef struct {
    SmPhrases *phrases;
    GHashTable *vocabulary;
    GPtrArray *clauses;
    const char *actor; /* who carries out the steps of the current list, or NULL */
    SmClause *clause;  /* being masked */
} Reader;

static void clause_free(void *data)
{
    SmClause *clause = data;
    g_free(clause->text);
    g_ptr_array_unref(clause->identifiers);
    g_free(clause);
}

static char *identifier_of(const Reader *reader, const char *word)
{
    void *identifier = NULL;
    g_hash_table_lookup_extended(reader->vocabulary, word, &identifier, NULL);
    return identifier;
}

static gboolean mask_word(const GMatchInfo *match, GString *text, void *data)
{
    const Reader *reader = data;
    GPtrArray *identifiers = reader->clause->identifiers;
    g_autofree char *word = g_match_info_fetch(match, 2);
    char *identifier = identifier_of(reader, word);
    if (!identifier && g_str_is_ascii(word) && g_ascii_strcasecmp(word, SM_PLACEHOLDER) != 0) {
        g_autofree char *whole = g_match_info_fetch(match, 0);
        g_string_append(text, whole);
    } else if (identifiers->len && g_str_has_suffix(text->str, SM_PLACEHOLDER " ")) {
        /* Of several names in a row, the last is the one that the others qualify. */
        identifiers->pdata[identifiers->len - 1] = identifier;
        g_string_truncate(text, text->len - 1);
    } else {
        g_ptr_array_add(identifiers, identifier);
        g_string_append(text, SM_PLACEHOLDER);
    }
    return false;
}

static bool is_command(const Reader *reader, const char *text)
{
    g_autofree char *word = g_strndup(text, strcspn(text, " "));
    return !identifier_of(reader, word) && !sm_phrase_is_stop_word(reader->phrases, word) &&
           !sm_phrase_in(reader->phrases, NO_COMMAND, word);
}

static void add_clause(Reader *reader, const char *part, bool is_step, const SmPassage *sentence)
{
    SmPhrases *phrases = reader->phrases;
    g_autofree char *core = sm_phrase_replace(phrases, FRINGE, part, "");
    const bool commands = is_step && reader->actor && is_command(reader, core);
    g_autofree char *whole = commands ? g_strdup_printf("the %s shall %s.", reader->actor, core)
                                      : g_strconcat(core, ".", NULL);
    SmClause *clause = reader->clause = g_new0(SmClause, 1);
    clause->identifiers = g_ptr_array_new();
    clause->sentence = sentence;
    g_autofree char *masked = sm_phrase_rewrite(phrases, NAMED_THING, whole, mask_word, reader);
    clause->text = sm_phrase_replace(phrases, "(?:[^A-Za-z0-9,.'-]|(?<![a-z])')+", masked, " ");
    for (const char *c = clause->text; *c; c++)
        clause->words += *c == ' ' || *c == ',' || *c == '.';
    if (clause->identifiers->len >= 2)
        g_ptr_array_add(reader->clauses, clause);
    else
        clause_free(clause);
}

static void read_sentence(Reader *reader, const SmPassage *sentence, bool is_item)
{
    SmPhrases *phrases = reader->phrases;
    g_autofree char *bare = sm_phrase_replace(phrases, ASIDE, sentence->text, "");
    g_autofree char *worded = sm_phrase_replace(phrases, EQUATION, bare, "\\1 equals ");
    g_autofree char *text = sm_phrase_replace(phrases, "(?<=[A-Za-z]-) (?=[A-Z])", worded, "");
    g_auto(GStrv) parts = sm_phrase_split(phrases, CLAUSE_BREAK, text);
    for (char **part = parts; *part; part++)
        add_clause(reader, *part, is_item && part == parts, sentence);
    g_autofree char *actor = sm_phrase_first(phrases, ACTOR, text);
    if (actor)
        reader->actor = identifier_of(reader, actor);
}

GPtrArray *sm_clauses_find(const SmDocument *document, GHashTable *vocabulary)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    Reader reader = {.phrases = phrases,
                     .vocabulary = vocabulary,
                     .clauses = g_ptr_array_new_with_free_func(clause_free)};
    for (size_t b = 0; b < document->blocks->len; b++) {
        const SmBlock *block = &g_array_index(document->blocks, SmBlock, b);
        if (block->title)
            reader.actor = NULL;
        for (size_t i = block->first; i < block->end && !block->title; i++)
            read_sentence(&reader, sm_document_sentence(document, i), block->item);
    }
    return reader.clauses;
}
