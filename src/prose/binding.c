/* Orders of calls as rules over the events of some traces. */
#include "prose/orders.h"

enum { SHORTEST_STEM = 4 };

typedef struct {
    const SmEvents *events; /* or NULL */
    GPtrArray *methods;     /* for each of their calls */
} Alphabet;

static char *method_in(const char *call)
{
    const char *end = call + strcspn(call, "("), *start = end;
    while (start > call && !strchr(".#:", start[-1]))
        start--;
    return g_strndup(start, (size_t)(end - start));
}

GPtrArray *sm_methods_of(const SmEvents *events)
{
    GPtrArray *methods = g_ptr_array_new_with_free_func(g_free);
    size_t capitalised = 0;
    for (size_t call = 0; call < sm_events_call_count(events); call++) {
        char *method = method_in(sm_events_call_name(events, call));
        capitalised += g_ascii_isupper(*method) ? 1 : 0;
        g_ptr_array_add(methods, method);
    }
    for (size_t call = 0; call < methods->len; call++) {
        char *method = methods->pdata[call];
        if (g_str_equal(method, "new") ||
            (g_ascii_isupper(*method) && capitalised == 1 && methods->len > 1)) {
            methods->pdata[call] = g_strdup(SM_CONSTRUCTOR);
            g_free(method);
        }
    }
    return methods;
}

/* Text and traces often differ in case: flush(), Flush(), FLUSH. */
static bool lists(char **names, const char *name)
{
    for (; *names; names++)
        if (g_ascii_strcasecmp(*names, name) == 0)
            return true;
    return false;
}

/* Whether the method's first word is the verb or short for it, as initSign is for initialize. */
static bool does(const char *method, const char *verb)
{
    const size_t length = *method ? 1 + strspn(method + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return length >= MIN(strlen(verb), SHORTEST_STEM) &&
           g_ascii_strncasecmp(method, verb, length) == 0;
}

static bool stands_for(const SmOrder *order, const char *name, const Alphabet *alphabet,
                       SmEvent event)
{
    const size_t call = sm_events_call(alphabet->events, event);
    const char *method = alphabet->methods->pdata[call];
    const char *spelt = sm_events_call_name(alphabet->events, call);
    if (g_str_equal(name, SM_ANY_CALL))
        return !g_str_equal(method, SM_CONSTRUCTOR) && !lists(order->arms, method) &&
               !lists(order->releases, method) && !lists(order->spared, method) &&
               !(order->guessed && does(method, order->releases[0]));
    if (order->guessed && lists(order->releases, name))
        return does(method, name);
    const char *outcome = sm_events_outcome(alphabet->events, event);
    g_autofree char *answer = g_strjoin(":", method, outcome, NULL);
    return g_ascii_strcasecmp(name, method) == 0 || g_ascii_strcasecmp(name, answer) == 0 ||
           g_ascii_strcasecmp(name, spelt) == 0;
}

/* The events that these names of the order stand for, NULL-terminated. The array borrows them. */
static GPtrArray *events_for(const SmOrder *order, char **names, const Alphabet *alphabet)
{
    GPtrArray *bound = g_ptr_array_new_null_terminated(1, NULL, true);
    const size_t count = alphabet->events ? sm_events_count(alphabet->events) : 0;
    for (; *names; names++) {
        const size_t before = bound->len;
        for (size_t event = 0; event < count; event++)
            if (stands_for(order, *names, alphabet, (SmEvent)event))
                g_ptr_array_add(bound, (void *)sm_events_name(alphabet->events, (SmEvent)event));
        if (bound->len == before)
            g_ptr_array_add(bound, *names);
    }
    return bound;
}

static const char *const *names_of(const GPtrArray *bound)
{
    return bound->len ? (const char *const *)bound->pdata : NULL;
}

static void add_rule(GPtrArray *rules, SmRule *rule, const SmOrder *order)
{
    rule->origin = SM_RULE_DOCUMENTED;
    rule->sentence = g_strdup(order->sentence->text);
    rule->source = sm_passage_source(order->sentence);
    g_ptr_array_add(rules, rule);
}

static GPtrArray *rules_over(const SmOrder *order, const Alphabet *alphabet)
{
    g_autoptr(GPtrArray) arms = events_for(order, order->arms, alphabet);
    g_autoptr(GPtrArray) bans = events_for(order, order->bans, alphabet);
    g_autoptr(GPtrArray) releases = events_for(order, order->releases, alphabet);
    GPtrArray *rules = sm_rule_list_new();
    if (!order->next_only)
        add_rule(rules,
                 sm_rule_new_guard(order->armed_at_start, names_of(arms), names_of(bans),
                                   order->bans_end, names_of(releases)),
                 order);
    for (size_t a = 0; order->next_only && a < arms->len; a++)
        for (size_t b = 0; b < bans->len; b++)
            add_rule(rules, sm_rule_new_pair(SM_RULE_NIF, arms->pdata[a], bans->pdata[b]), order);
    return rules;
}

GPtrArray *sm_order_rules(const SmOrder *order)
{
    return rules_over(order, &(Alphabet){0});
}

static bool occurs(const SmOrder *order, const char *name, const Alphabet *alphabet)
{
    for (size_t event = 0; event < sm_events_count(alphabet->events); event++)
        if (stands_for(order, name, alphabet, (SmEvent)event))
            return true;
    return false;
}

/* A rule that waits for a call which the traces cannot show would seem to be broken by all. */
static bool can_be_tested(const SmOrder *order, const Alphabet *alphabet)
{
    if ((order->guessed || lists(order->releases, SM_CONSTRUCTOR)) &&
        !occurs(order, order->releases[0], alphabet))
        return false;
    return !order->per_argument && !lists(order->arms, SM_UNNAMED_CALL) &&
           !lists(order->bans, SM_UNNAMED_CALL) && !lists(order->releases, SM_UNNAMED_CALL);
}

GPtrArray *sm_documented_rules(const SmDocument *document, const SmEvents *events)
{
    g_autoptr(GPtrArray) orders = sm_orders_extract(document, events);
    g_autoptr(GPtrArray) methods = sm_methods_of(events);
    const Alphabet alphabet = {events, methods};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *rules = sm_rule_list_new();
    for (size_t i = 0; i < orders->len; i++) {
        if (!can_be_tested(orders->pdata[i], &alphabet))
            continue;
        g_autoptr(GPtrArray) bound = rules_over(orders->pdata[i], &alphabet);
        for (size_t k = 0; k < bound->len; k++) {
            const SmRule *rule = bound->pdata[k];
            if (g_hash_table_contains(seen, rule->text))
                continue;
            g_hash_table_add(seen, rule->text);
            g_ptr_array_add(rules, sm_rule_ref(rule));
        }
    }
    return rules;
}
