#include "prose/mentions.h"
#include "prose/orders.h"

#define CALLED "(?:called|invoked)\\b"
#define AUXILIARIES                                                                                \
    "(?: (?:is|are|was|were|be|been|has|have|had|must|should|shall|may|can|cannot|will|not|never"  \
    "|only|always|already|first|yet|needs?|to))+"
#define ROUTINE "(?:method|function|call|constructor|operation)"
/* The first group is a name that is certainly a method's. */
#define WRITTEN_AS_CALL "(?|(?<!new )\\b([A-Za-z_]\\w*)\\((?!e?s\\))|#([a-z_]\\w*))"
#define SPOKEN_OF_AS_CALL                                                                          \
    "(?|\\b(?i:call(?:s|ing)? to|(?:invocation|call) of|calling|invoking)(?: the)? `?(\\w+)"       \
    "|(?:^ ?|\\b(?:must|should|to|not|never|always|you|first|then|cannot|may|can) )"               \
    "(?i:call|invoke)(?: either| the)? `?(\\w+)"                                                   \
    "|(?<!\\ba |\\ban |\\bthis |\\bthe )\\b(\\w+)`?(?=" AUXILIARIES " " CALLED ")"                 \
    "|\\b[Tt]he `?(\\w+)`?(?= (?:method|function)\\b)|\\b[Tt]he (?:method|function) (\\w+)\\W*$)"
#define CODE_WORD "(?|\\b([a-z][a-z\\d]*[A-Z_]\\w*|[A-Z]+_[a-z]\\w*)|`([a-z_]\\w*)`)"
#define OF_CALLING                                                                                 \
    "(?i)\\b(?:call|invo[kc]|methods?\\b|functions?\\b|followed|preceded|us(?:e|ing) \\w+ to)"     \
    "|^\\W*(?:an? |the )?\\w+(?:,? (?:or|and) \\w+)*\\W*$"
#define ITSELF                                                                                     \
    "(?i)\\b(?:this " ROUTINE "|the (?:call|method)(?= |$)(?! (?:to|of))"                          \
    "|(?:call|invok)\\w* (?:this|it)\\b(?! \\w+ (?:of|on))|(?:this|it)" AUXILIARIES " " CALLED     \
    ")|^\\W*(?:@throws|@exception|throws|(?:must|should|may|can|cannot)(?: \\w+){1,2} " CALLED ")"
#define ANY_USE                                                                                    \
    "(?i)\\b(?:(?:any|no|all|other|further|subsequent|more)(?: \\w+){0,2} " ROUTINE "s?\\b"        \
    "|(?:be|is|are|being|further|first|any) used?\\b(?! (?:to|as|for|by|in|with)\\b)"              \
    "|(?:using|use) (?:it|th(?:is|e) \\w+)\\W*$|(?:un)?usable|not (?:function|work)"               \
    "|any (?:\\w+ )?attempt|(?:is|becomes) invalid|behaviou?r of|anything else)|^\\W*use\\W*$"
#define ALL_BUT "(?i)\\b(?:a|any|all|every|no)(?: \\w+)? " ROUTINE "s? (?:other than|except|but)\\b"
#define AS_VERB                                                                                    \
    "(?i)(?|(?:^\\W*|\\b(?:is|are|was|be|been|being|already|not|yet|first) "                       \
    ")(?:re-?(?=open|start|connect))?(\\w+ed|\\w+en|set"                                           \
    "|reset|read|sent|shut|bound|put|run)\\b|(?:^\\W*|\\b(?:by|of) )(\\w{2,}ing)\\b"               \
    "|\\b(?:must|should|cannot|can|not|never|always|to)(?: first)? (?!be )(\\w+))"

/* Verbs that name a method in most libraries, for text that names none itself. */
static const char *const usual_methods[] = {
    "close",   "open",    "connect", "disconnect", "start", "stop",   "initialize",
    "dispose", "destroy", "release", "shutdown",   "flush", "commit", "finish",
    "lock",    "unlock",  "bind",    "read",       "write", NULL};

static void add_name(const SmMentionReader *reader, SmNames *calls, const char *name)
{
    sm_names_add(calls, g_string_chunk_insert_const(reader->names, name));
}

static bool can_be_method(const SmMentionReader *reader, const char *word)
{
    return g_hash_table_contains(reader->methods, word) ||
           (sm_phrase_in(reader->phrases, "^(?:[a-z_]|[A-Z]\\w*_[a-z])", word) &&
            !sm_phrase_is_stop_word(reader->phrases, word) &&
            !sm_phrase_in(reader->phrases, "^(?:" ROUTINE "s?|thread|code|program|\\w+ly)$", word));
}

/* With needs_knowing, only the words that are known to be methods. */
static void add_matches(const SmMentionReader *reader, SmNames *calls, const char *pattern,
                        const char *clause, bool needs_knowing)
{
    g_autoptr(GPtrArray) words = sm_phrase_all(reader->phrases, pattern, clause);
    for (size_t i = 0; i < words->len; i++)
        if (needs_knowing ? g_hash_table_contains(reader->methods, words->pdata[i])
                          : can_be_method(reader, words->pdata[i]))
            add_name(reader, calls, words->pdata[i]);
}

static void add_named(const SmMentionReader *reader, SmNames *calls, const char *clause)
{
    const bool of_calling = sm_phrase_in(reader->phrases, OF_CALLING, clause);
    g_autoptr(GPtrArray) written = sm_phrase_all(reader->phrases, WRITTEN_AS_CALL, clause);
    for (size_t i = 0; i < written->len; i++)
        add_name(reader, calls, written->pdata[i]);
    add_matches(reader, calls, CODE_WORD, clause, !of_calling);
    add_matches(reader, calls, SPOKEN_OF_AS_CALL, clause, false);
    /* A plain word is a method where it is listed beside one, or makes up the clause. */
    if (of_calling)
        add_matches(reader, calls,
                    "(?|\\b(\\w+),? (?=(?:or|and) )|\\b(?:or|and|by) (\\w+)"
                    "|^\\W*(?:an? )?(\\w+)\\W*$)",
                    clause, true);
    add_matches(reader, calls, "^\\W*(\\w+) (?:must|should|may|can|cannot|will|throws|fails)\\b",
                clause, true);
}

/* Whether a word is this verb, or one of its participles. */
static bool is_form_of(const char *word, const char *verb)
{
    static const char *const irregular[][2] = {
        {"written", "write"}, {"sent", "send"}, {"bound", "bind"}, {"shut", "shutdown"}};
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++)
        if (g_str_equal(word, irregular[i][0]))
            return g_str_equal(verb, irregular[i][1]);
    const size_t stem = strlen(verb) - (g_str_has_suffix(verb, "e") ? 1 : 0);
    if (stem < 2 || strncmp(word, verb, stem) != 0)
        return false;
    const char *ending = word + stem + (word[stem] == word[stem - 1]);
    return g_str_equal(word, verb) || g_str_equal(ending, "ed") || g_str_equal(ending, "ing");
}

/* The method that a verb stands for, or NULL. "The size must be set" speaks of setSize. */
static const char *method_of_verb(const SmMentionReader *reader, const char *word,
                                  const char *clause)
{
    const char *member = reader->member;
    const size_t verb_length = strspn(member, "abcdefghijklmnopqrstuvwxyz");
    g_autofree char *verb = g_strndup(member, verb_length);
    g_autofree char *noun = g_ascii_strdown(member + verb_length, -1);
    if (*noun && is_form_of(word, verb) && strstr(clause, noun))
        return member;
    if (sm_phrase_in(reader->phrases, "^[gs]et", word))
        return NULL; /* these are only the start of a method's name */
    for (size_t length = strlen(word); length > 1 && length + 5 > strlen(word); length--) {
        for (size_t with_e = 0; with_e < 2; with_e++) {
            g_autofree char *guess =
                g_strdup_printf("%.*s%s", (int)length, word, with_e ? "e" : "");
            const char *known = g_hash_table_lookup(reader->methods, guess);
            if (known && is_form_of(word, known))
                return known;
        }
    }
    for (const char *const *usual = usual_methods; *usual; usual++)
        if (is_form_of(word, *usual))
            return *usual;
    return NULL;
}

static void add_verbs(const SmMentionReader *reader, SmNames *calls, const char *clause)
{
    g_autofree char *folded = g_ascii_strdown(clause, -1);
    g_autoptr(GPtrArray) words = sm_phrase_all(reader->phrases, AS_VERB, folded);
    for (size_t i = 0; i < words->len && !calls->count; i++) {
        const char *method = method_of_verb(reader, words->pdata[i], folded);
        if (method)
            add_name(reader, calls, method);
    }
}

SmMentions sm_mentions_in(const SmMentionReader *reader, const char *clause)
{
    SmMentions mentions = {0};
    SmNames *calls = &mentions.calls;
    add_named(reader, calls, clause);
    mentions.each = calls->count > 1 && strstr(clause, " and ") && !strstr(clause, " or ");
    if (!calls->count && sm_phrase_in(reader->phrases, ITSELF, clause))
        sm_names_add(calls, reader->member);
    if (!calls->count && sm_phrase_in(reader->phrases, ANY_USE, clause))
        sm_names_add(calls, SM_ANY_CALL);
    mentions.guessed = !calls->count;
    if (!calls->count)
        add_verbs(reader, calls, clause);
    if (sm_phrase_in(reader->phrases, ALL_BUT, clause))
        return (SmMentions){.calls = {{SM_ANY_CALL}, 1}, .spared = *calls};
    return mentions;
}

SmMentions sm_mentions_guess(const SmMentionReader *reader, const char *clause)
{
    SmPhrases *phrases = reader->phrases;
    SmMentions mentions = {.guessed = true};
    if (sm_phrase_in(phrases, "^\\W*\\w+(?:,? or \\w+|, \\w+)*\\W*$", clause) &&
        !sm_phrase_in(phrases, "\\w{3}(?:ing|ion)\\b", clause)) {
        add_matches(reader, &mentions.calls, "(\\w+)", clause, false);
        return mentions;
    }
    g_autofree char *stem = sm_phrase_first(
        phrases, "(?|^\\W*([a-z]{3,})ing\\b|\\b(?:is|are|be|been) ([a-z]{3,})ed\\b)", clause);
    if (!stem || sm_phrase_in(phrases, "^(?:call|invok|us|mak|hav|return)$", stem))
        return mentions;
    g_autofree char *single = sm_phrase_replace(phrases, "([bgmnpt])\\1$", stem, "\\1");
    g_autofree char *plain = sm_phrase_replace(
        phrases, "(?:[cvzu]|[^s]s|[^aeiou][aiou][dkr]|[^o]at|[^aeiou]ut|let|[bdgpt]l|[nr]g)\\K$",
        stem, "e");
    g_autofree char *verb =
        sm_phrase_replace(phrases, "i$", g_str_equal(single, stem) ? plain : single, "y");
    add_name(reader, &mentions.calls, verb);
    return mentions;
}
