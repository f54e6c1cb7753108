#include "prose/grammar.h"
#include <link-grammar/link-includes.h>
#include <locale.h>
#include <stdint.h>

enum {
    PARSES_RANKED = 100,
    PARSES_COMPARED = 12,
    SKIPPING_WORDS = 20, /* skipping a word costs several parses, so only short clauses may */
};

struct SmGrammar {
    Dictionary dictionary;
};

static void ignore_message(G_GNUC_UNUSED lg_errinfo *message, G_GNUC_UNUSED void *data)
{
}

SmGrammar *sm_grammar_open(GError **error)
{
    lg_error_set_handler(ignore_message, NULL);
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    const SmGrammar grammar = {dictionary_create_lang("en")};
    setlocale(LC_CTYPE, locale);
    if (!grammar.dictionary) {
        sm_fail(error, SM_ERROR_UNAVAILABLE,
                "link-grammar has no English dictionary (Debian: link-grammar-dictionaries-en)");
        return NULL;
    }
    return g_memdup2(&grammar, sizeof grammar);
}

void sm_grammar_close(SmGrammar *grammar)
{
    if (grammar)
        dictionary_delete(grammar->dictionary);
    g_free(grammar);
}

static void clear_word(void *word)
{
    g_free(((SmParsedWord *)word)->text);
}

static void clear_link(void *link)
{
    g_free(((SmLink *)link)->label);
}

void sm_parse_free(SmParse *parse)
{
    if (!parse)
        return;
    g_array_unref(parse->words);
    g_array_unref(parse->links);
    g_free(parse);
}

/* The parser writes "set.v-d" for a verb, "foo[?].n" for a guess and "[foo]" for a skipped word. */
static SmParsedWord word_of(const char *written)
{
    const char *text = written + (*written == '[');
    const char *tag = strrchr(text, '.');
    return (SmParsedWord){.text = g_strndup(text, MAX(strcspn(text, ".[]"), 1)),
                          .is_verb = tag && tag[1] && strchr("vwqg", tag[1])};
}

static SmParse *parse_of(Linkage linkage)
{
    SmParse *parse = g_new(SmParse, 1);
    parse->words = g_array_new(false, false, sizeof(SmParsedWord));
    parse->links = g_array_new(false, false, sizeof(SmLink));
    g_array_set_clear_func(parse->words, clear_word);
    g_array_set_clear_func(parse->links, clear_link);
    for (size_t i = 0; i < linkage_get_num_words(linkage); i++) {
        const SmParsedWord word = word_of(linkage_get_word(linkage, i));
        g_array_append_val(parse->words, word);
    }
    for (size_t i = 0; i < linkage_get_num_links(linkage); i++) {
        const SmLink link = {linkage_get_link_lword(linkage, i), linkage_get_link_rword(linkage, i),
                             g_strdup(linkage_get_link_label(linkage, i))};
        g_array_append_val(parse->links, link);
    }
    return parse;
}

/* How many of the table's verbs the parse takes for something else. */
static size_t verbs_missed(const SmParse *parse, const SmVerbs *verbs)
{
    size_t missed = 0;
    for (size_t i = 0; i < parse->words->len; i++) {
        const SmParsedWord *word = &g_array_index(parse->words, SmParsedWord, i);
        missed += !word->is_verb && sm_verbs_find(verbs, word->text);
    }
    return missed;
}

static SmParse *best_parse(Sentence sentence, Parse_Options options, int count,
                           const SmVerbs *verbs)
{
    SmParse *best = NULL;
    size_t fewest = SIZE_MAX;
    for (int i = 0; i < MIN(count, PARSES_COMPARED) && fewest > 0; i++) {
        Linkage linkage = linkage_create((LinkageIdx)i, sentence, options);
        if (!linkage)
            break;
        g_autoptr(SmParse) parse = parse_of(linkage);
        linkage_delete(linkage);
        const size_t missed = verbs_missed(parse, verbs);
        if (missed < fewest) {
            fewest = missed;
            sm_parse_free(best);
            best = g_steal_pointer(&parse);
        }
    }
    return best;
}

SmParse *sm_grammar_parse(const SmGrammar *grammar, const char *clause, const SmVerbs *verbs)
{
    lg_error_set_handler(ignore_message, NULL); /* each thread has its own */
    Parse_Options options = parse_options_create();
    parse_options_set_verbosity(options, 0);
    parse_options_set_spell_guess(options, 0);
    parse_options_set_repeatable_rand(options, true);
    parse_options_set_linkage_limit(options, PARSES_RANKED);
    Sentence sentence = sentence_create(clause, grammar->dictionary);
    SmParse *parse = NULL;
    if (sentence_split(sentence, options) == 0) {
        parse_options_set_max_null_count(options, sentence_length(sentence) <= SKIPPING_WORDS);
        parse = best_parse(sentence, options, sentence_parse(sentence, options), verbs);
    }
    sentence_delete(sentence);
    parse_options_delete(options);
    return parse;
}
