/* Reads subjects and objects off link-grammar's links. Sets of words are bit masks. */
#include "prose/relations.h"
#include "prose/clauses.h"
#include <stdint.h>

typedef uint64_t Words;
enum { MAX_WORDS = 64 };

static const SmParsedWord *word_at(const SmParse *parse, size_t index)
{
    return &g_array_index(parse->words, SmParsedWord, index);
}

static Words just(size_t word)
{
    return (Words)1 << word;
}

/* A type "S" takes "Ss" and "Sp" but not "SJ", and "Mv" takes "Mv*x" but not "Mp". */
static bool has_type(const SmLink *link, const char *types)
{
    for (const char *type = types; *type; type += strspn(type, " ")) {
        const size_t length = strcspn(type, " ");
        if (strncmp(link->label, type, length) == 0 && !g_ascii_isupper(link->label[length]))
            return true;
        type += length;
    }
    return false;
}

/* The words that links of these types, given between spaces, reach from any of the words. */
static Words follow(const SmParse *parse, Words from, const char *types, bool rightward)
{
    Words reached = 0;
    for (size_t i = 0; i < parse->links->len; i++) {
        const SmLink *link = &g_array_index(parse->links, SmLink, i);
        if ((from & just(rightward ? link->left : link->right)) && has_type(link, types))
            reached |= just(rightward ? link->right : link->left);
    }
    return reached;
}

static Words left_of(const SmParse *parse, Words from, const char *types)
{
    return follow(parse, from, types, false);
}

static Words right_of(const SmParse *parse, Words from, const char *types)
{
    return follow(parse, from, types, true);
}

/* The words, and all that some links to the left and others to the right lead to in turn. */
static Words spread(const SmParse *parse, Words words, const char *leftward, const char *rightward)
{
    for (Words before = 0; before != words;) {
        before = words;
        words |= left_of(parse, words, leftward) | right_of(parse, words, rightward);
    }
    return words;
}

static Words spelt(const SmParse *parse, const char *text)
{
    Words words = 0;
    for (size_t i = 0; i < parse->words->len; i++)
        if (g_ascii_strcasecmp(word_at(parse, i)->text, text) == 0)
            words |= just(i);
    return words;
}

/* The placeholders among the nouns, and among the members of those that are lists. */
static Words identifiers_among(const SmParse *parse, Words nouns)
{
    const Words members = spread(parse, nouns, "SJl", "SJr");
    return members & spelt(parse, SM_PLACEHOLDER) & ~right_of(parse, spelt(parse, "no"), "D");
}

typedef struct {
    const SmParse *parse;
    size_t verb;
    GArray *relations;
} Reader;

static size_t placeholders_before(const SmParse *parse, size_t word)
{
    return (size_t)__builtin_popcountll(spelt(parse, SM_PLACEHOLDER) & (just(word) - 1));
}

static void relate(const Reader *reader, Words subjects, const char *preposition, Words objects)
{
    const SmParse *parse = reader->parse;
    for (size_t s = 0; s < parse->words->len; s++) {
        for (size_t o = 0; (subjects & just(s)) && o < parse->words->len; o++) {
            if (!(objects & just(o)))
                continue;
            const SmRelation relation = {placeholders_before(parse, s),
                                         placeholders_before(parse, o),
                                         g_strdup(word_at(parse, reader->verb)->text), preposition};
            g_array_append_val(reader->relations, relation);
        }
    }
}

/* The identifiers after a preposition that belongs to the verb. The parser is free with where
 * one attaches, so it must come straight after the verb, or after its object. */
static Words complements(const Reader *reader, Words objects, const char *preposition)
{
    const SmParse *parse = reader->parse;
    const Words own = right_of(parse, just(reader->verb) | objects, "MV Mp");
    const Words next = (objects ? objects : just(reader->verb)) << 1;
    return identifiers_among(parse, right_of(parse, own & next & spelt(parse, preposition), "J"));
}

static void read_verb(const Reader *reader, const SmVerb *listed)
{
    const SmParse *parse = reader->parse;
    const Words joined = spread(parse, just(reader->verb), "VJr", "VJl");
    const Words chain = spread(parse, joined, "I PP Pv Pa Pg VJr", "VJl");
    if (right_of(parse, chain, "N") || (right_of(parse, chain, "EB") & spelt(parse, "not")) ||
        (left_of(parse, chain, "E") & (spelt(parse, "not") | spelt(parse, "never"))))
        return;
    const Words relative = left_of(parse, chain, "RS") ? left_of(parse, chain, "B") : 0;
    const Words described = left_of(parse, joined, "Mv Mg");
    const Words subjects =
        identifiers_among(parse, left_of(parse, chain, "S") | relative | described);
    const bool passive = left_of(parse, joined, "Pv Pa Mv") != 0;
    const Words nouns = right_of(parse, joined & ~(just(reader->verb) - 1), "O");
    const Words objects = passive ? 0 : identifiers_among(parse, nouns);
    relate(reader, subjects, NULL, objects);

    const Words affected = nouns ? objects : subjects;
    if (passive)
        relate(reader, complements(reader, 0, "by"), NULL, subjects);
    if (listed && g_str_equal(listed->property, "belong") && (passive || objects))
        relate(reader, complements(reader, objects, "in") | complements(reader, objects, "within"),
               NULL, affected);
    relate(reader, affected, "to", complements(reader, objects, "to"));
    relate(reader, affected, "with", complements(reader, objects, "with"));
}

static void clear_relation(void *relation)
{
    g_free(((SmRelation *)relation)->verb);
}

GArray *sm_relations_find(const SmParse *parse, const SmVerbs *verbs)
{
    Reader reader = {.parse = parse, .relations = g_array_new(false, false, sizeof(SmRelation))};
    g_array_set_clear_func(reader.relations, clear_relation);
    for (; parse->words->len <= MAX_WORDS && reader.verb < parse->words->len; reader.verb++) {
        const SmParsedWord *word = word_at(parse, reader.verb);
        if (word->is_verb)
            read_verb(&reader, sm_verbs_find(verbs, word->text));
    }
    return reader.relations;
}
