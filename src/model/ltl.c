#include "model/codecs.h"

static void append_rules(GString *text, const GPtrArray *rules)
{
    for (size_t i = 0; i < rules->len; i++) {
        const SmRule *rule = rules->pdata[i];
        g_autofree char *formula = sm_rule_ltl(rule);
        g_string_append_printf(text, "\n# %s\n%s\n", rule->text, formula);
    }
}

GString *sm_model_to_ltl(const SmModel *model, G_GNUC_UNUSED GError **error)
{
    GString *text = g_string_new(model->rules->len || model->side_rules->len
                                     ? "# The model's rules, in LTL over finite traces.\n"
                                     : "# The model holds no rules.\n");
    append_rules(text, model->rules);
    append_rules(text, model->side_rules);
    return text;
}
