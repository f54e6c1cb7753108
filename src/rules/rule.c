#include "rules/rule.h"
#include "base/shared.h"
#include "base/text.h"
#include "rules/wording.h"

static SmEventSet set_of(const char *const *names, bool complement)
{
    const size_t count = names ? g_strv_length((char **)names) : 0;
    char **sorted = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        sorted[i] = sm_text_escape(names[i], strlen(names[i]));
    qsort(sorted, count, sizeof *sorted, sm_text_compare_entries);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        char *name = g_steal_pointer(&sorted[i]);
        if (kept > 0 && strcmp(sorted[kept - 1], name) == 0)
            g_free(name);
        else
            sorted[kept++] = name;
    }
    return (SmEventSet){complement, sorted};
}

static SmRule *share(SmRule rule)
{
    rule.text = sm_rule_words(&rule);
    return g_atomic_rc_box_dup(sizeof rule, &rule);
}

SmRule *sm_rule_new_guard(bool armed_at_start, const char *const *arms, const char *const *bans,
                          bool bans_end, const char *const *releases)
{
    return share((SmRule){.form = SM_RULE_GUARD,
                          .armed_at_start = armed_at_start,
                          .bans_end = bans_end,
                          .arms = set_of(arms, false),
                          .bans = set_of(bans, false),
                          .releases = set_of(releases, false)});
}

SmRule *sm_rule_new_pair(SmRuleForm form, const char *a, const char *b)
{
    const char *const just_a[] = {a, NULL}, *const just_b[] = {b, NULL};
    /* Every event decides afresh whether the monitor is armed. */
    SmRule rule = {.form = form, .releases = set_of(NULL, true)};
    if (form == SM_RULE_AIP) {
        rule.armed_at_start = true;
        rule.arms = set_of(just_b, true);
        rule.bans = set_of(just_a, false);
    } else {
        rule.bans_end = form == SM_RULE_AIF;
        rule.arms = set_of(just_a, false);
        rule.bans = set_of(just_b, form == SM_RULE_AIF);
    }
    return share(rule);
}

const char *sm_rule_first(const SmRule *rule)
{
    return (rule->form == SM_RULE_AIP ? rule->bans : rule->arms).names[0];
}

const char *sm_rule_second(const SmRule *rule)
{
    return (rule->form == SM_RULE_AIP ? rule->arms : rule->bans).names[0];
}

SmRule *sm_rule_copy(const SmRule *rule)
{
    SmRule *copy = g_atomic_rc_box_dup(sizeof *rule, (SmRule *)rule);
    copy->arms.names = g_strdupv(rule->arms.names);
    copy->bans.names = g_strdupv(rule->bans.names);
    copy->releases.names = g_strdupv(rule->releases.names);
    copy->text = g_strdup(rule->text);
    copy->sentence = g_strdup(rule->sentence);
    copy->source = g_strdup(rule->source);
    return copy;
}

static void clear_rule(void *data)
{
    SmRule *rule = data;
    g_strfreev(rule->arms.names);
    g_strfreev(rule->bans.names);
    g_strfreev(rule->releases.names);
    g_free(rule->text);
    g_free(rule->sentence);
    g_free(rule->source);
}

SM_DEFINE_SHARED(SmRule, sm_rule, clear_rule)

GPtrArray *sm_rule_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sm_rule_unref);
}

const char *sm_rule_form_name(SmRuleForm form)
{
    return (const char *const[]){"guard", "AIF", "AIP", "NIF"}[form];
}

const char *sm_rule_origin_name(SmRuleOrigin origin)
{
    return (const char *const[]){"mined", "typed", "documented"}[origin];
}
