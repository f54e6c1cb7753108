#ifndef SM_RULE_H
#define SM_RULE_H
#include "trace/traces.h"

/* Events by name, so that a rule means the same over any alphabet. */
typedef struct {
    bool complement; /* every event but those named */
    char **names;    /* sorted, NULL-terminated */
} SmEventSet;

typedef enum {
    SM_RULE_GUARD, /* after any of D, never any of B until one of N */
    SM_RULE_AIF,   /* a is always immediately followed by b */
    SM_RULE_AIP,   /* a is always immediately preceded by b */
    SM_RULE_NIF    /* a is never immediately followed by b */
} SmRuleForm;

typedef enum { SM_RULE_MINED, SM_RULE_TYPED, SM_RULE_DOCUMENTED } SmRuleOrigin;

/* What positive traces say about a rule. Repeated traces count each time. */
typedef struct {
    size_t support;    /* steps, ends included, taken while the rule was armed */
    size_t exceptions; /* traces that break it */
    double strength;   /* nats of description that the rule saves; chance gives about e^-strength */
    bool significant;  /* strong enough to be no accident, given how many rules were tried */
    bool vacuous;      /* never put to the test, or implied by a stronger rule in the list */
} SmEvidence;

/* A two-state monitor. While it is armed, an event of bans is a violation, and so is the trace's
 * end if bans_end. After each event it is armed if the event is in arms, or if it was armed and
 * the event is not in releases. Its maker fills in the last four members before sharing it. */
typedef struct {
    SmRuleForm form;
    bool armed_at_start, bans_end;
    SmEventSet arms, bans, releases;
    char *text; /* in words: the rule's identity, which sm_rule_parse() reads back */
    SmRuleOrigin origin;
    SmEvidence evidence;
    char *sentence; /* of a document that states it, or NULL; freed with the rule */
    char *source;   /* that sentence's "FILE:LINE", likewise */
} SmRule;

/* The lists are NULL-terminated; NULL is an empty list. */
SmRule *sm_rule_new_guard(bool armed_at_start, const char *const *arms, const char *const *bans,
                          bool bans_end, const char *const *releases);
SmRule *sm_rule_new_pair(SmRuleForm form, const char *a, const char *b);
const char *sm_rule_first(const SmRule *rule);  /* a, of a rule in one of the pair forms */
const char *sm_rule_second(const SmRule *rule); /* and b */

/* Reads "after D never B [until N]", where each list is names joined by "or", D may hold <START>
 * and B <END>; or "a is always|never immediately followed|preceded by b"; or "AIF|AIP|NIF a b".
 * If known is not NULL, a name outside it is an error, and a call stands for all its outcomes. */
SmRule *sm_rule_parse(const char *text, const SmEvents *known, GError **error);

SmRule *sm_rule_copy(const SmRule *rule); /* to give other evidence or another origin */
SmRule *sm_rule_ref(const SmRule *rule);
void sm_rule_unref(SmRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmRule, sm_rule_unref)
GPtrArray *sm_rule_list_new(void); /* an array that owns its rules */

char *sm_rule_ltl(const SmRule *rule);                /* over finite traces; free with g_free() */
const char *sm_rule_form_name(SmRuleForm form);       /* "guard", "AIF", ... */
const char *sm_rule_origin_name(SmRuleOrigin origin); /* "mined", ... */
#endif
