#include "rules/rule.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever parses has a text that parses to the same rule. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(SmRule) rule = sm_rule_parse(text, NULL, NULL);
    if (rule) {
        g_autoptr(SmRule) again = sm_rule_parse(rule->text, NULL, NULL);
        if (!again || strcmp(again->text, rule->text) != 0)
            abort();
        g_free(sm_rule_ltl(rule));
    }
    return 0;
}
