/* Java source: each documentation comment, as plain sentences about the member that follows it. */
#include "prose/blocks.h"

enum { DECLARATION_BYTES = 2000 }; /* how far past a comment its member's name is looked for */

#define ANNOTATION_OR_COMMENT                                                                      \
    "@[\\w.]+(?:\\s*(\\((?:[^()\"]++|\"[^\"]*+\"|(?1))*+\\)))?|//.*|(?s:/\\*.*?\\*/)"
#define DECLARED_CALL "^(?:(?!\\b(?:class|interface|enum|record)\\b)[^(){};=])*?(\\w+)\\s*\\("
#define RANGE_PARAMETERS "^[^)]* (?:from|start|begin)\\w*,\\s*\\w+ (?:to|end)\\w*[,)]"
#define STARTS_BLOCK "(?i)^\\s*(?:@[a-z]+\\b|<(?:p|li|h\\d|dt|dd|tr)\\b|$)"
/* A code sample, an inline tag, an HTML tag or an entity. */
#define MARKUP                                                                                     \
    "(?is)<pre\\b.*?(?:</pre>|\\z)|\\{@(\\w+)[\\s*]*+((?:[^{}]++|\\{[^{}]*+\\})*+)\\}"             \
    "|</?[a-z]\\w*(?:\\s[^<>]*+)?/?>|&(?:lt|gt|amp|nbsp|quot);"
#define LINKED_METHOD "^[\\w.$]*#([a-z_]\\w*)"
#define LINK_LABEL "(?s)^(?|\\S+\\s+([^()]+)$|(?:[\\w.$]*[.#])?(\\w+))"

static const char *entity_text(const char *entity)
{
    static const char *const texts[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (g_ascii_strcasecmp(entity, texts[i][0]) == 0)
            return texts[i][1];
    return " ";
}

static void append_inline_tag(GString *text, SmPhrases *phrases, const GMatchInfo *match)
{
    g_autofree char *tag = g_match_info_fetch(match, 1);
    g_autofree char *body = g_strdelimit(g_match_info_fetch(match, 2), "\n", ' ');
    if (!g_str_has_prefix(tag, "link")) {
        g_string_append(text, body);
        return;
    }
    g_autofree char *method = sm_phrase_first(phrases, LINKED_METHOD, body);
    g_autofree char *label = sm_phrase_first(phrases, LINK_LABEL, body);
    if (method)
        g_string_append_printf(text, "%s()", method);
    else if (label)
        g_string_append(text, label);
}

/* Writes markup as the words that it shows, keeping the lines where they are. */
static gboolean replace_markup(const GMatchInfo *match, GString *text, void *phrases)
{
    g_autofree char *markup = g_match_info_fetch(match, 0);
    if (*markup == '{')
        append_inline_tag(text, phrases, match);
    else if (*markup == '&')
        g_string_append(text, entity_text(markup));
    else if (sm_phrase_in(phrases, STARTS_BLOCK, markup))
        g_string_append_c(text, '\f');
    for (const char *c = markup; (c = strchr(c, '\n')); c++)
        g_string_append_c(text, '\n');
    return false;
}

static void read_declaration(SmBlockWriter *writer, const char *code)
{
    SmPhrases *phrases = writer->phrases;
    g_autofree char *head = g_utf8_make_valid(code, (gssize)strnlen(code, DECLARATION_BYTES));
    g_autofree char *bare = sm_phrase_replace(phrases, ANNOTATION_OR_COMMENT, head, " ");
    g_autofree char *name = sm_phrase_first(phrases, DECLARED_CALL, bare);
    sm_block_set_member(writer, name && g_ascii_isupper(*name) ? SM_CONSTRUCTOR : name);
    writer->block.takes_range = name && sm_phrase_in(phrases, RANGE_PARAMETERS, bare);
}

static void add_comment(SmBlockWriter *writer, const char *comment, size_t line)
{
    SmPhrases *phrases = writer->phrases;
    g_autofree char *starless = sm_phrase_replace(phrases, "(?m)^ *\\*+", comment, "");
    g_autofree char *text = sm_phrase_rewrite(phrases, MARKUP, starless, replace_markup, phrases);
    for (char *rest = text, *row; (row = strsep(&rest, "\n")); line++) {
        if (sm_phrase_in(phrases, STARTS_BLOCK, row))
            sm_block_end(writer);
        for (char *part; (part = strsep(&row, "\f"));) {
            sm_block_add_line(writer, part, line);
            if (row)
                sm_block_end(writer);
        }
    }
    sm_block_end(writer);
}

/* Just past the first closer that no backslash escapes, or else the end of the text. */
static const char *skip_to(const char *at, const char *closer, bool escapes)
{
    const size_t length = strlen(closer);
    for (; *at; at++) {
        if (strncmp(at, closer, length) == 0)
            return at + length;
        if (escapes && *at == '\\' && at[1])
            at++;
    }
    return at;
}

/* The end of the comment, literal or single character that starts here. */
static const char *token_end(const char *at)
{
    static const struct {
        const char *opener, *closer;
        bool escapes;
    } tokens[] = {{"/*", "*/", false},
                  {"//", "\n", false},
                  {"\"\"\"", "\"\"\"", true},
                  {"\"", "\"", true},
                  {"'", "'", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        const size_t length = strlen(tokens[i].opener);
        if (strncmp(at, tokens[i].opener, length) == 0)
            return skip_to(at + length, tokens[i].closer, tokens[i].escapes);
    }
    return at + 1;
}

void sm_read_javadoc(SmBlockWriter *writer, char *const *lines)
{
    g_autofree char *source = g_strjoinv("\n", (char **)lines);
    size_t line = 1;
    for (const char *at = source; *at;) {
        const char *end = token_end(at);
        if (strncmp(at, "/**", 3) == 0 && end - at > 4) {
            const size_t closer = strncmp(end - 2, "*/", 2) == 0 ? 2 : 0;
            g_autofree char *comment = g_strndup(at + 3, (size_t)(end - at) - 3 - closer);
            read_declaration(writer, end);
            add_comment(writer, comment, line);
        }
        for (; at < end; at++)
            line += *at == '\n';
    }
}
