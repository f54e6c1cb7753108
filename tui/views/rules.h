#ifndef VIEWS_RULES_H
#define VIEWS_RULES_H
#include "rules/monitor.h"
#include "views.h"

/* The Rules view: rule_rows.c keeps the list, rules.c draws it, and ruling.c has its commands. */

typedef enum { OBEYS_UNKNOWN, OBEYS_YES, OBEYS_NO, OBEYS_BESIDE } Obedience;

typedef struct {
    const SmRule *rule; /* borrowed from the snapshot or the model */
    bool enabled;
    Obedience obeyed; /* worked out when the row is first seen */
} RuleRow;

typedef struct {
    SmSnapshot *snapshot; /* NULL for a model without traces */
    SmModel *model;       /* or NULL */
    GArray *rows;         /* of RuleRow */
    size_t hidden;
    bool with_vacuous, stale;
    char *wanted; /* the text of a rule for the cursor to find */
    Cursor cursor;

    SmRule *examined; /* the rule that the next is about */
    GArray *breaches; /* of SmBreach */
} Rules;

/* Brings the list up to date. NULL if there is none yet. */
Rules *rules_of(Workbench *workbench);
const RuleRow *rules_selected(const Rules *rules); /* or NULL */

void rules_clear(void *state);
RuleRow *rules_row(const Rules *rules, size_t index);
Obedience rules_obedience(const Rules *rules, RuleRow *row);
SmPartial rules_partial(const Rules *rules);

/* For the key that sets blocking traces aside. */
const char *rules_unblock_hint(Workbench *workbench);

extern const Action ruling_actions[];
#endif
