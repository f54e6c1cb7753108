#include "rules/pair_rules.h"
#include "base/numeric.h"
#include "rules/evidence.h"

enum { MAX_NIF_EVENTS = 200 };

typedef struct {
    const SmCoding *coding;
    GPtrArray *found;
    const double *after; /* for each event, the weight of the steps that follow it */
} Miner;

/* The one symbol that stands after (or before) an event, or SIZE_MAX if there are several. */
static size_t only_neighbour(const SmPairs *pairs, SmEvent event, bool after, size_t symbols)
{
    size_t only = SIZE_MAX;
    for (size_t other = 0; other < symbols; other++) {
        if (after ? sm_pairs_has(pairs, event, other) : sm_pairs_has(pairs, other, event)) {
            if (only != SIZE_MAX)
                return SIZE_MAX;
            only = other;
        }
    }
    return only;
}

static void add_rule(const Miner *miner, SmRuleForm form, size_t first, size_t second, bool vacuous)
{
    const SmCoding *coding = miner->coding;
    const SmTraces *traces = coding->traces;
    const SmEvent a = (SmEvent)first, b = (SmEvent)second;
    const SmEvents *events = sm_traces_events(traces);
    SmRule *rule = sm_rule_new_pair(form, sm_events_name(events, a), sm_events_name(events, b));
    SmEvidence *evidence = &rule->evidence;
    if (form == SM_RULE_AIP) {
        const size_t starts = coding->partial & SM_PARTIAL_START ? 0 : sm_traces_count(traces);
        evidence->support =
            starts + sm_traces_total_length(traces) - sm_traces_occurrences(traces, b);
        evidence->strength =
            sm_evidence_strength(coding, coding->total - miner->after[b], coding->share[a]);
    } else {
        evidence->support = sm_traces_occurrences(traces, a);
        evidence->strength = sm_evidence_strength(
            coding, miner->after[a], form == SM_RULE_NIF ? coding->share[b] : 1 - coding->share[b]);
    }
    evidence->significant = sm_evidence_is_significant(coding, evidence->strength);
    evidence->vacuous = vacuous;
    g_ptr_array_add(miner->found, rule);
}

static int more_frequent(const void *a, const void *b, void *traces)
{
    return SM_COMPARE(sm_traces_occurrences(traces, *(const SmEvent *)b),
                      sm_traces_occurrences(traces, *(const SmEvent *)a));
}

static int stronger(const void *a, const void *b)
{
    return SM_COMPARE((*(SmRule *const *)b)->evidence.strength,
                      (*(SmRule *const *)a)->evidence.strength);
}

static double *weights_after(const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    double *after = g_new0(double, coding->symbols);
    for (SmNode node = 1; node < tree->size; node++) {
        after[tree->label[node]] += coding->end_weight[node];
        if (tree->parent[node])
            after[tree->label[tree->parent[node]]] += coding->step_weight[node];
    }
    return after;
}

bool sm_mine_pair_rules(const SmCoding *coding, const SmPairs *pairs, bool enabled, GArray *rules)
{
    const size_t count = coding->symbols - 1;
    g_autofree double *after = weights_after(coding);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    const Miner miner = {coding, found, after};
    g_autofree size_t *next = g_new(size_t, count + 1);
    g_autofree size_t *previous = g_new(size_t, count + 1);
    g_autofree SmEvent *frequent = g_new(SmEvent, count + 1);
    for (SmEvent a = 0; a < count; a++) {
        frequent[a] = a;
        /* The end, or the start, is a neighbour too, unless the traces are cut there. */
        next[a] = only_neighbour(pairs, a, true, count + !(coding->partial & SM_PARTIAL_END));
        previous[a] =
            only_neighbour(pairs, a, false, count + !(coding->partial & SM_PARTIAL_START));
        if (next[a] < count)
            add_rule(&miner, SM_RULE_AIF, a, next[a], false);
        if (previous[a] < count)
            add_rule(&miner, SM_RULE_AIP, a, previous[a], false);
    }
    g_qsort_with_data(frequent, (int)count, sizeof *frequent, more_frequent, coding->traces);
    const size_t listed = MIN(count, MAX_NIF_EVENTS);
    for (const SmEvent *a = frequent; a < frequent + listed; a++)
        for (const SmEvent *b = frequent; b < frequent + listed; b++)
            if (!sm_pairs_has(pairs, *a, *b))
                add_rule(&miner, SM_RULE_NIF, *a, *b,
                         next[*a] != SIZE_MAX || previous[*b] != SIZE_MAX);
    g_ptr_array_sort(found, stronger);
    for (size_t i = 0; i < found->len; i++)
        sm_listed_rules_add(rules, found->pdata[i], enabled);
    return listed == count;
}
