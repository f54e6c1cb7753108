/* Rules as LTL over finite traces, where X is false at the last event. */
#include "base/text.h"
#include "rules/rule.h"

static char *atom(const char *name)
{
    static const char *const operators[] = {"G", "F", "X", "U", "W", "true", "false", NULL};
    const bool plain = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_:.") == strlen(name);
    GString *text = g_string_new(NULL);
    sm_text_append_word(text, name, !plain || g_strv_contains(operators, name));
    return g_string_free(text, false);
}

static char *any_of(char *const *names)
{
    if (!names[0] || !names[1])
        return names[0] ? atom(names[0]) : g_strdup("false");
    GString *text = g_string_new("(");
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *one = atom(names[i]);
        g_string_append_printf(text, "%s%s", i ? " | " : "", one);
    }
    return g_string_free(g_string_append_c(text, ')'), false);
}

/* What an armed guard demands of the rest of the trace. */
static char *obligation(const SmRule *rule)
{
    g_autofree char *bans = any_of(rule->bans.names);
    g_autofree char *releases = any_of(rule->releases.names);
    if (!rule->releases.names[0])
        return rule->bans_end ? g_strdup("false") : g_strdup_printf("G !%s", bans);
    if (!rule->bans.names[0])
        return g_strdup_printf("F %s", releases);
    bool overlap = false;
    for (char **name = rule->releases.names; *name; name++)
        overlap |= g_strv_contains((const char *const *)rule->bans.names, *name);
    const char until = rule->bans_end ? 'U' : 'W';
    return overlap ? g_strdup_printf("(!%s %c (%s & !%s))", bans, until, releases, bans)
                   : g_strdup_printf("(!%s %c %s)", bans, until, releases);
}

static char *guard_ltl(const SmRule *rule)
{
    g_autofree char *arms = any_of(rule->arms.names);
    g_autofree char *owed = obligation(rule);
    if (!rule->arms.names[0])
        return g_steal_pointer(&owed);
    /* Unless the end is banned, a trace may stop right after the trigger: the weak next. */
    g_autofree char *triggered = rule->bans_end ? g_strdup_printf("G(%s -> X %s)", arms, owed)
                                                : g_strdup_printf("G(%s -> !X !%s)", arms, owed);
    return rule->armed_at_start ? g_strdup_printf("%s & %s", owed, triggered)
                                : g_steal_pointer(&triggered);
}

char *sm_rule_ltl(const SmRule *rule)
{
    if (rule->form == SM_RULE_GUARD)
        return guard_ltl(rule);
    g_autofree char *a = atom(sm_rule_first(rule));
    g_autofree char *b = atom(sm_rule_second(rule));
    if (rule->form == SM_RULE_AIP)
        return g_strdup_printf("!%s & G(X %s -> %s)", a, a, b);
    return g_strdup_printf("G(%s -> %sX %s)", a, rule->form == SM_RULE_NIF ? "!" : "", b);
}
