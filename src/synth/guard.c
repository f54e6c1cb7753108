#include "synth/guard.h"
#include "base/limits.h"

static const char operators[] = "=>+|&"; /* loosest first */

typedef struct {
    SmBooleans *store;
    const char *text, *at;
    size_t depth;
    GError **error;
} Parser;

static const SmBoolean *parse_level(Parser *parser, const char *level);

static bool take(Parser *parser, char symbol)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    if (*parser->at != symbol)
        return false;
    parser->at++;
    return true;
}

static const SmBoolean *expected(Parser *parser, const char *what)
{
    if (*parser->at)
        sm_fail(parser->error, SM_ERROR_INPUT, "the guard [%.80s] needs %s before \"%.20s\"",
                parser->text, what, parser->at);
    else
        sm_fail(parser->error, SM_ERROR_INPUT, "the guard [%.80s] needs %s at its end",
                parser->text, what);
    return NULL;
}

static const SmBoolean *negate(SmBooleans *store, const SmBoolean *function)
{
    return sm_boolean_choose(store, function, &sm_false, &sm_true);
}

static const SmBoolean *combine(SmBooleans *store, char symbol, const SmBoolean *a,
                                const SmBoolean *b)
{
    switch (symbol) {
    case '&':
        return sm_boolean_choose(store, a, b, &sm_false);
    case '|':
        return sm_boolean_choose(store, a, &sm_true, b);
    case '+':
        return sm_boolean_choose(store, a, negate(store, b), b);
    case '>':
        return sm_boolean_choose(store, a, b, &sm_true);
    default:
        return sm_boolean_choose(store, a, b, negate(store, b));
    }
}

static const SmBoolean *parse_nested(Parser *parser, const char *level)
{
    if (++parser->depth > SM_MAX_NESTING) {
        sm_fail(parser->error, SM_ERROR_LIMIT, "a guard is nested more than %zu levels deep",
                SM_MAX_NESTING);
        return NULL;
    }
    const SmBoolean *inner = parse_level(parser, level);
    parser->depth--;
    return inner;
}

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '.' || (unsigned char)byte >= 0x80;
}

static const SmBoolean *parse_atom(Parser *parser)
{
    if (take(parser, '(')) {
        const SmBoolean *inner = parse_nested(parser, operators);
        return !inner || take(parser, ')') ? inner : expected(parser, "an operator or )");
    }
    size_t length = 0;
    while (is_name_byte(parser->at[length]))
        length++;
    g_autofree char *name = g_strndup(parser->at, length);
    const bool is_constant = strcmp(name, "0") == 0 || strcmp(name, "1") == 0;
    if (!length || (g_ascii_isdigit(*name) && !is_constant))
        return expected(parser, "a variable, 0 or 1");
    parser->at += length;
    if (is_constant)
        return *name == '1' ? &sm_true : &sm_false;
    return sm_boolean_variable(parser->store, name);
}

static const SmBoolean *parse_negation(Parser *parser)
{
    bool negated = false;
    while (take(parser, '~') || take(parser, '!'))
        negated = !negated;
    const SmBoolean *atom = parse_atom(parser);
    return atom && negated ? negate(parser->store, atom) : atom;
}

/* level points into operators: at the loosest one that may occur here. */
static const SmBoolean *parse_level(Parser *parser, const char *level)
{
    if (!*level)
        return parse_negation(parser);
    const SmBoolean *left = parse_level(parser, level + 1);
    while (left && take(parser, *level)) {
        const SmBoolean *right =
            *level == '>' ? parse_nested(parser, level) : parse_level(parser, level + 1);
        left = right ? combine(parser->store, *level, left, right) : NULL;
    }
    return left;
}

const SmBoolean *sm_guard_parse(SmBooleans *store, const char *text, GError **error)
{
    Parser parser = {store, text, text, 0, error};
    const SmBoolean *guard = parse_level(&parser, operators);
    if (guard && !take(&parser, '\0'))
        return expected(&parser, "an operator");
    return guard && sm_booleans_check(store, error) ? guard : NULL;
}
