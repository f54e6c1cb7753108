#include "rules/monitor.h"
#include "automaton/search.h"
#include "automaton/transform.h"

static void give_role(SmMonitor *monitor, const SmEvents *events, SmEventSet set, uint8_t role)
{
    for (size_t e = 0; set.complement && e < sm_events_count(events); e++)
        monitor->roles[e] |= role;
    for (char **name = set.names; *name; name++) {
        const SmEvent event = sm_events_find(events, *name);
        if (event != SM_NO_EVENT)
            monitor->roles[event] ^= role;
    }
}

SmMonitor *sm_monitor_new(const SmRule *rule, const SmEvents *events, SmPartial partial)
{
    SmMonitor *monitor = g_malloc0(sizeof *monitor + sm_events_count(events));
    monitor->armed_at_start = rule->armed_at_start && !(partial & SM_PARTIAL_START);
    monitor->bans_end = rule->bans_end && !(partial & SM_PARTIAL_END);
    give_role(monitor, events, rule->arms, SM_ARMS);
    give_role(monitor, events, rule->bans, SM_BANS);
    give_role(monitor, events, rule->releases, SM_RELEASES);
    return monitor;
}

size_t sm_monitor_run(const SmMonitor *monitor, SmWord word)
{
    bool armed = monitor->armed_at_start;
    for (size_t i = 0; i < word.length; i++) {
        if (sm_monitor_forbids(monitor, armed, word.events[i]))
            return i;
        armed = sm_monitor_next(monitor, armed, word.events[i]);
    }
    return armed && monitor->bans_end ? word.length : SIZE_MAX;
}

static size_t run_monitor(void *monitor, SmWord word)
{
    return sm_monitor_run(monitor, word);
}

GArray *sm_rule_breaches(const SmRule *rule, const SmTraces *traces, SmPartial partial)
{
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, sm_traces_events(traces), partial);
    return sm_traces_breaches(traces, run_monitor, monitor);
}

void sm_counterexample_free(SmCounterexample *counterexample)
{
    g_array_unref(counterexample->word);
    g_array_unref(counterexample->states);
    g_free(counterexample);
}

/* The monitor's two states, and a third for a run that has already broken the rule. */
enum { UNARMED, ARMED, BROKEN, WATCHER_STATES };

static SmSearch *search_from_starts(const SmAutomaton *automaton, const SmMonitor *monitor)
{
    SmSearch *search = sm_search_new();
    for (SmState s = 0; s < sm_automaton_size(automaton); s++)
        if (sm_automaton_is_start(automaton, s))
            sm_search_reach(search, (SmVisit){s, monitor->armed_at_start, SM_NO_VISIT, 0});
    return search;
}

static SmState watch(const SmMonitor *monitor, SmState watcher, SmEvent event)
{
    if (watcher == BROKEN || sm_monitor_forbids(monitor, watcher, event))
        return BROKEN;
    return sm_monitor_next(monitor, watcher, event);
}

static bool may_end(const SmMonitor *monitor, SmState watcher)
{
    return watcher == UNARMED || (watcher == ARMED && !monitor->bans_end);
}

SmCounterexample *sm_rule_check(const SmRule *rule, const SmAutomaton *automaton, SmPartial partial)
{
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, sm_automaton_events(automaton), partial);
    g_autoptr(SmSearch) search = search_from_starts(automaton, monitor);
    /* Thousands of rules are checked, so a plain table spares the search its hashing. */
    g_autofree bool *seen = g_new0(bool, (sm_automaton_size(automaton) + 1) * WATCHER_STATES);
    for (uint32_t i = 0; i < sm_search_count(search); i++) {
        const SmVisit at = sm_search_visit(search, i);
        if (sm_automaton_is_accepting(automaton, at.state) && !may_end(monitor, at.watcher)) {
            SmCounterexample *found = g_new(SmCounterexample, 1);
            found->states = g_array_new(false, false, sizeof(SmState));
            found->word = sm_search_path(search, i, found->states);
            found->position = sm_monitor_run(monitor, sm_word_of(found->word));
            return found;
        }
        const SmEdges edges = sm_automaton_edges_from(automaton, at.state);
        for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
            const SmState next = watch(monitor, at.watcher, edge->event);
            if (!seen[edge->target * WATCHER_STATES + next])
                sm_search_add(search, (SmVisit){edge->target, next, i, edge->event});
            seen[edge->target * WATCHER_STATES + next] = true;
        }
    }
    return NULL;
}

SmAutomaton *sm_rule_enforce(const SmRule *rule, const SmAutomaton *automaton, SmPartial partial)
{
    const SmEvents *events = sm_automaton_events(automaton);
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, events, partial);
    g_autoptr(SmSearch) search = search_from_starts(automaton, monitor);
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    for (uint32_t i = 0; i < sm_search_count(search); i++) {
        const SmVisit at = sm_search_visit(search, i);
        sm_automaton_builder_add_state(builder, at.from == SM_NO_VISIT,
                                       sm_automaton_is_accepting(automaton, at.state) &&
                                           may_end(monitor, at.watcher));
        const SmEdges edges = sm_automaton_edges_from(automaton, at.state);
        for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++) {
            const SmVisit next = {edge->target, watch(monitor, at.watcher, edge->event), i, 0};
            if (next.watcher != BROKEN)
                sm_automaton_builder_add_edge(
                    builder, (SmEdge){i, sm_search_reach(search, next), edge->event, 0});
        }
    }
    g_autoptr(SmAutomaton) product = sm_automaton_builder_finish(builder);
    return sm_automaton_trim(product);
}
