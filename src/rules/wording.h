#ifndef SM_WORDING_H
#define SM_WORDING_H
#include "rules/rule.h"

/* The text that identifies a rule, made from its form and its sets. Free with g_free(). */
char *sm_rule_words(const SmRule *rule);
#endif
