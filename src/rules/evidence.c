#include "rules/evidence.h"
#include "rules/monitor.h"
#include <math.h>

double sm_evidence_strength(const SmCoding *coding, double weight, double banned_share)
{
    return coding->call_trust * weight * -log(MAX(1 - banned_share, 1 / (coding->total + 1)));
}

bool sm_evidence_is_significant(const SmCoding *coding, double strength)
{
    return strength > log(20 * (double)(coding->symbols * coding->symbols));
}

static double armed_weight(const SmMonitor *monitor, const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    g_autofree bool *armed = g_new(bool, tree->size);
    armed[0] = monitor->armed_at_start;
    double weight = armed[0] * coding->end_weight[0];
    for (SmNode node = 1; node < tree->size; node++) {
        const bool before = armed[tree->parent[node]];
        armed[node] = sm_monitor_next(monitor, before, tree->label[node]);
        weight += before * coding->step_weight[node] + armed[node] * coding->end_weight[node];
    }
    return weight;
}

SmEvidence sm_evidence_of(const SmRule *rule, const SmCoding *coding)
{
    const SmTraces *traces = coding->traces;
    g_autofree SmMonitor *monitor = sm_monitor_new(rule, sm_traces_events(traces), coding->partial);
    SmEvidence evidence = {0};
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const SmTraceGroup group = sm_traces_group(traces, g);
        const SmWord word = sm_traces_word(traces, group.first);
        bool armed = monitor->armed_at_start, broken = false;
        size_t support = 0;
        for (size_t i = 0; i < word.length; i++) {
            support += armed;
            broken |= sm_monitor_forbids(monitor, armed, word.events[i]);
            armed = sm_monitor_next(monitor, armed, word.events[i]);
        }
        evidence.support += (support + armed) * group.count;
        evidence.exceptions += broken || (armed && monitor->bans_end) ? group.count : 0;
    }
    double banned = monitor->bans_end * coding->share[coding->symbols - 1];
    for (SmEvent e = 0; e + 1U < coding->symbols; e++)
        banned += sm_monitor_forbids(monitor, true, e) * coding->share[e];
    evidence.strength = sm_evidence_strength(coding, armed_weight(monitor, coding), banned);
    evidence.significant =
        evidence.exceptions == 0 && sm_evidence_is_significant(coding, evidence.strength);
    evidence.vacuous = evidence.exceptions == 0 && (evidence.support == 0 || banned == 0);
    return evidence;
}
