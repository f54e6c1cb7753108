#ifndef SM_MONITOR_H
#define SM_MONITOR_H
#include "automaton/automaton.h"
#include "rules/rule.h"

enum { SM_ARMS = 1, SM_BANS = 2, SM_RELEASES = 4 };

/* A rule laid out for one alphabet. Free with g_free(). */
typedef struct {
    bool armed_at_start, bans_end;
    uint8_t roles[]; /* for each event */
} SmMonitor;

/* With a partial start the monitor begins unarmed; with a partial end it allows any end. */
SmMonitor *sm_monitor_new(const SmRule *rule, const SmEvents *events, SmPartial partial);

static inline bool sm_monitor_forbids(const SmMonitor *monitor, bool armed, SmEvent event)
{
    return armed && (monitor->roles[event] & SM_BANS);
}

static inline bool sm_monitor_next(const SmMonitor *monitor, bool armed, SmEvent event)
{
    return (monitor->roles[event] & SM_ARMS) || (armed && !(monitor->roles[event] & SM_RELEASES));
}

/* The position of the first violation (word.length for a banned end), or SIZE_MAX. */
size_t sm_monitor_run(const SmMonitor *monitor, SmWord word);

/* The positive traces that break the rule, as SmBreach in trace order. */
GArray *sm_rule_breaches(const SmRule *rule, const SmTraces *traces, SmPartial partial);

/* An accepted sequence, and a run of the automaton on it, that breaks a rule. */
typedef struct {
    GArray *word;    /* of SmEvent */
    GArray *states;  /* of SmState, one more than the events */
    size_t position; /* of the offending event; the length if it is the end */
} SmCounterexample;

void sm_counterexample_free(SmCounterexample *counterexample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmCounterexample, sm_counterexample_free)

/* Model checking: a shortest counterexample, or NULL if the automaton obeys the rule. */
SmCounterexample *sm_rule_check(const SmRule *rule, const SmAutomaton *automaton,
                                SmPartial partial);

/* The product with the rule's monitor: exactly the violating sequences are gone. It is trimmed
 * but not minimised, and deterministic if automaton is. */
SmAutomaton *sm_rule_enforce(const SmRule *rule, const SmAutomaton *automaton, SmPartial partial);
#endif
