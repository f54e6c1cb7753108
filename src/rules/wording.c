/* Rules to words, and back. */
#include "rules/wording.h"
#include "base/text.h"

static const char start_mark[] = "<START>", end_mark[] = "<END>";
static const char *const keywords[] = {"after", "never",    "until",  "or",  "AIF",
                                       "AIP",   start_mark, end_mark, "NIF", NULL};
static const char *const phrases[] = {[SM_RULE_AIF] = "is always immediately followed by",
                                      [SM_RULE_AIP] = "is always immediately preceded by",
                                      [SM_RULE_NIF] = "is never immediately followed by"};

static void append_name(GString *text, const char *name)
{
    sm_text_append_word(text, name, g_strv_contains(keywords, name));
}

static void append_list(GString *text, const char *keyword, const char *mark, char *const *names)
{
    g_string_append_printf(text, "%s%s%s", keyword, mark ? " " : "", mark ? mark : "");
    for (size_t i = 0; names[i]; i++) {
        g_string_append(text, mark || i ? " or " : " ");
        append_name(text, names[i]);
    }
}

char *sm_rule_words(const SmRule *rule)
{
    GString *text = g_string_new(NULL);
    if (rule->form == SM_RULE_GUARD) {
        append_list(text, "after", rule->armed_at_start ? start_mark : NULL, rule->arms.names);
        append_list(text, " never", rule->bans_end ? end_mark : NULL, rule->bans.names);
        if (rule->releases.names[0])
            append_list(text, " until", NULL, rule->releases.names);
    } else {
        append_name(text, sm_rule_first(rule));
        g_string_append_printf(text, " %s ", phrases[rule->form]);
        append_name(text, sm_rule_second(rule));
    }
    return g_string_free(text, false);
}

typedef struct {
    const GArray *tokens;
    size_t at;
    const SmEvents *known;
} Parser;

static const SmToken *peek(const Parser *parser)
{
    return parser->at < parser->tokens->len ? &g_array_index(parser->tokens, SmToken, parser->at)
                                            : NULL;
}

static bool accept(Parser *parser, const char *keyword)
{
    const SmToken *token = peek(parser);
    const bool found = token && !token->quoted && strcmp(token->text, keyword) == 0;
    parser->at += found;
    return found;
}

static bool fail_syntax(GError **error)
{
    return sm_fail(error, SM_ERROR_USAGE,
                   "a rule reads 'after A or B never C until D' (until is optional), or "
                   "'A is always|never immediately followed|preceded by B'");
}

/* Adds the next name, or with known events all that have it as their name or their call. */
static bool take_name(Parser *parser, bool with_outcomes, GPtrArray *names, GError **error)
{
    const SmToken *token = peek(parser);
    if (!token || !*token->text || (!token->quoted && g_strv_contains(keywords, token->text)))
        return fail_syntax(error);
    parser->at++;
    const SmEvents *known = parser->known;
    if (!known || sm_events_find(known, token->text) != SM_NO_EVENT) {
        g_ptr_array_add(names, token->text);
        return true;
    }
    const size_t before = names->len;
    for (SmEvent e = 0; with_outcomes && e < sm_events_count(known); e++)
        if (strcmp(sm_events_call_name(known, sm_events_call(known, e)), token->text) == 0)
            g_ptr_array_add(names, (char *)sm_events_name(known, e));
    return names->len > before ||
           sm_fail(error, SM_ERROR_USAGE, "there is no event '%s'", token->text);
}

static bool take_list(Parser *parser, const char *mark, bool *marked, GPtrArray *names,
                      GError **error)
{
    do {
        if (mark && accept(parser, mark))
            *marked = true;
        else if (!take_name(parser, true, names, error))
            return false;
    } while (accept(parser, "or"));
    return true;
}

static SmRule *parse_guard(Parser *parser, GError **error)
{
    g_autoptr(GPtrArray) arms = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) bans = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) releases = g_ptr_array_new_null_terminated(1, NULL, true);
    bool at_start = false, at_end = false;
    if (!take_list(parser, start_mark, &at_start, arms, error) ||
        !(accept(parser, "never") || fail_syntax(error)) ||
        !take_list(parser, end_mark, &at_end, bans, error) ||
        (accept(parser, "until") && !take_list(parser, NULL, NULL, releases, error)))
        return NULL;
    return sm_rule_new_guard(at_start, (const char *const *)arms->pdata,
                             (const char *const *)bans->pdata, at_end,
                             (const char *const *)releases->pdata);
}

static bool accept_phrase(Parser *parser, const char *phrase)
{
    g_auto(GStrv) words = g_strsplit(phrase, " ", 0);
    Parser ahead = *parser;
    for (char **word = words; *word; word++)
        if (!accept(&ahead, *word))
            return false;
    *parser = ahead;
    return true;
}

static SmRule *parse_pair(Parser *parser, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    SmRuleForm form = SM_RULE_GUARD;
    for (SmRuleForm f = SM_RULE_AIF; f <= SM_RULE_NIF && form == SM_RULE_GUARD; f++)
        if (accept(parser, sm_rule_form_name(f)))
            form = f;
    if (!take_name(parser, false, names, error))
        return NULL;
    for (SmRuleForm f = SM_RULE_AIF; f <= SM_RULE_NIF && form == SM_RULE_GUARD; f++)
        if (accept_phrase(parser, phrases[f]))
            form = f;
    if (!(form != SM_RULE_GUARD || fail_syntax(error)) || !take_name(parser, false, names, error))
        return NULL;
    return sm_rule_new_pair(form, names->pdata[0], names->pdata[1]);
}

SmRule *sm_rule_parse(const char *text, const SmEvents *known, GError **error)
{
    g_autoptr(GArray) tokens = sm_text_tokens(text, error);
    if (!tokens)
        return NULL;
    Parser parser = {tokens, 0, known};
    g_autoptr(SmRule) rule =
        accept(&parser, "after") ? parse_guard(&parser, error) : parse_pair(&parser, error);
    if (!rule || !(!peek(&parser) || fail_syntax(error)))
        return NULL;
    rule->origin = SM_RULE_TYPED;
    return g_steal_pointer(&rule);
}
