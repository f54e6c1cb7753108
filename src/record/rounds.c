#include "record/rounds.h"
#include "base/text.h"
#include "pipeline/pipeline.h"
#include "record/challenge.h"
#include "record/probe.h"

enum { MAX_RULES = 12 };     /* the strongest; probing the automaton tests the rest more briefly */
enum { NOTABLE_GROWTH = 4 }; /* traces that grew by less than this fraction give the same model */

#define GUESSED_MINING_SHARE 0.15 /* of the budget, until one mining has been timed */

typedef struct {
    size_t rounds, broken_rules, missing_transitions;
    bool out_of_time;
} Tally;

static SmSnapshot *mine(const SmRecording *recording, const SmRequest *request, GError **error)
{
    g_autoptr(SmRequest) own = sm_request_copy(request);
    g_clear_pointer(&own->traces, sm_traces_unref);
    g_clear_pointer(&own->reference, sm_automaton_unref);
    own->traces = sm_recording_traces(recording, 0, error);
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    return own->traces
               ? sm_pipeline_run(pipeline, own, SM_STAGE_MODEL, recording->subject->progress, error)
               : NULL;
}

static void challenge(SmExplorer *explorer, const SmSnapshot *snapshot, Tally *tally)
{
    tally->rounds++;
    tally->missing_transitions += sm_probe_automaton(explorer, snapshot->model->automaton);
    size_t tried = 0;
    for (size_t i = 0; snapshot->rules && i < snapshot->rules->len && tried < MAX_RULES; i++) {
        const SmListedRule *listed = &g_array_index(snapshot->rules, SmListedRule, i);
        if (!listed->enabled || listed->rule->bans_end)
            continue;
        g_auto(SmVerdict) verdict = sm_challenge_rule(explorer, listed->rule, NULL);
        tally->broken_rules += verdict.breach != NULL;
        tried++;
    }
}

static char *summary(const Tally *tally, size_t added)
{
    if (!tally->rounds)
        return g_strdup("No time was left to challenge the model; raise --budget.");
    g_autofree char *rounds = sm_text_count(tally->rounds, "round");
    g_autofree char *rules = sm_text_count(tally->broken_rules, "rule");
    g_autofree char *transitions = sm_text_count(tally->missing_transitions, "missing transition");
    g_autofree char *traces = sm_text_count(added, "trace");
    return g_strdup_printf("%s of challenges broke %s, found %s and added %s%s.", rounds, rules,
                           transitions, traces, tally->out_of_time ? "; then time ran out" : "");
}

char *sm_challenge_rounds(SmRecording *recording, const SmRequest *request, size_t rounds,
                          GError **error)
{
    SmSubject *subject = recording->subject;
    const GPtrArray *runs = recording->explorer->runs;
    const size_t recorded = runs->len;
    Tally tally = {0};
    const gint64 end = subject->deadline;
    gint64 mining_time = (gint64)(GUESSED_MINING_SHARE * subject->options.budget * G_USEC_PER_SEC);
    while (tally.rounds < rounds) {
        const gint64 start = g_get_monotonic_time();
        /* A round is worth starting if this mining and the next both fit. */
        if ((tally.out_of_time = start + 2 * mining_time >= end))
            break;
        g_autoptr(SmSnapshot) snapshot = mine(recording, request, error);
        if (!snapshot)
            return NULL;
        mining_time = g_get_monotonic_time() - start;
        subject->deadline = end - mining_time;
        const size_t mined = runs->len;
        const size_t found = tally.broken_rules + tally.missing_transitions;
        challenge(recording->explorer, snapshot, &tally);
        tally.out_of_time = !sm_subject_has_time(subject);
        if (!sm_recording_check(recording, error))
            return NULL;
        if (tally.broken_rules + tally.missing_transitions == found &&
            runs->len - mined < mined / NOTABLE_GROWTH)
            break;
    }
    return summary(&tally, runs->len - recorded);
}
