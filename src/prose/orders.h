#ifndef SM_PROSE_ORDERS_H
#define SM_PROSE_ORDERS_H
#include "prose/document.h"
#include "rules/rule.h"

/* Names that stand among the calls of an order. */
#define SM_ANY_CALL "<ANY>"      /* every call that the order does not name, but the constructor */
#define SM_UNNAMED_CALL "<THIS>" /* "this method", where the text does not say which that is */

/* An order of calls that a sentence states. It reads as a guard of rule.h does: after any of arms,
 * never any of bans until one of releases. The lists are NULL-terminated. */
typedef struct {
    bool armed_at_start, bans_end;
    bool next_only;    /* the ban holds for the very next call alone; it may name an outcome */
    bool per_argument; /* it holds among calls with the same argument, which no trace shows */
    bool guessed;      /* releases comes from a verb, which may be no method's name */
    char **arms, **bans, **releases;
    char **spared;      /* further calls that SM_ANY_CALL leaves out */
    const char *member; /* whose documentation the sentence is, or NULL */
    const SmPassage *sentence;
} SmOrder;

/* The SmOrders of a document, in the order of its text. They must not outlive it. The calls of
 * known, which may be NULL, are recognised even as plain words: "once closed", "before write". */
GPtrArray *sm_orders_extract(const SmDocument *document, const SmEvents *known);

/* The order as documented rules in the document's own names. The array owns them. */
GPtrArray *sm_order_rules(const SmOrder *order);

/* The distinct rules of all the orders that traces can put to the test, over these events. A call
 * stands for all its outcomes, and one that is not among the events keeps its name. */
GPtrArray *sm_documented_rules(const SmDocument *document, const SmEvents *events);

/* For each call, its method: "add" for "java.util.List.add(Object)". It is SM_CONSTRUCTOR for "new"
 * and for the only capitalised name, which is the class's. The array owns them. */
GPtrArray *sm_methods_of(const SmEvents *events);
#endif
