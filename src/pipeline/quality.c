#include "pipeline/quality.h"
#include "automaton/walk.h"
#include "base/numeric.h"
#include "trace/builder.h"
#include <gsl/gsl_randist.h>
#include <math.h>

enum { FOLDS = 5, SHUFFLES = 2000, SHUFFLED_EVENTS = 1000000 };

double sm_shuffled_rejection(const SmAutomaton *automaton, const SmTraces *traces, size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    size_t changed = 0, rejected = 0;
    for (size_t i = 0, events = 0; i < SHUFFLES && events < SHUFFLED_EVENTS; i++) {
        const SmWord word =
            sm_traces_word(traces, gsl_rng_uniform_int(random, sm_traces_count(traces)));
        if (word.length < 2)
            continue;
        g_autofree SmEvent *order = g_memdup2(word.events, word.length * sizeof *order);
        gsl_ran_shuffle(random, order, word.length, sizeof *order);
        const SmWord shuffled = {order, word.length};
        events += word.length;
        if (sm_word_compare(word, shuffled) != 0) {
            changed++;
            rejected += !sm_walk_accepts(walk, shuffled);
        }
    }
    return changed ? sm_share(rejected, changed) : NAN;
}

static SmTraces *fold_of(const SmTraces *traces, const uint32_t *fold, uint32_t which, bool inside)
{
    g_autofree bool *keep = g_new(bool, sm_traces_count(traces));
    for (size_t t = 0; t < sm_traces_count(traces); t++)
        keep[t] = (fold[t] == which) == inside;
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    sm_trace_builder_copy(builder, traces, (SmTraceCopy){.keep = keep}, NULL);
    return sm_trace_builder_finish(builder, 0, NULL);
}

/* The method alone: of the user's decisions, only those on observers carry over. */
static SmRequest *request_for(const SmRequest *original, const SmTraces *traces)
{
    SmRequest *request = sm_request_new(traces, &original->options);
    request->options.baselines = false;
    if (original->known_observers)
        request->known_observers = g_hash_table_ref(original->known_observers);
    g_autoptr(GPtrArray) decisions = sm_decisions_in_force(original->decisions, SM_DECIDE_OBSERVER);
    for (size_t i = 0; i < decisions->len; i++) {
        const SmDecision *decision = decisions->pdata[i];
        sm_request_decide(request, decision->kind, decision->subject, NULL, decision->on);
    }
    return request;
}

bool sm_held_out_acceptance(const SmSnapshot *snapshot, double *share, const SmProgress *progress,
                            GError **error)
{
    const SmTraces *traces = snapshot->dataset->traces;
    const size_t count = sm_traces_count(traces);
    *share = NAN;
    if (count < 2)
        return true;
    g_autofree uint32_t *fold = g_new(uint32_t, count);
    for (size_t t = 0; t < count; t++)
        fold[t] = (uint32_t)(t % FOLDS);
    g_autoptr(gsl_rng) random = sm_random_new(snapshot->request->options.seed);
    gsl_ran_shuffle(random, fold, count, sizeof *fold);

    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    size_t rejected = 0;
    for (uint32_t which = 0; which < MIN(FOLDS, count); which++) {
        g_autoptr(SmTraces) known = fold_of(traces, fold, which, false);
        g_autoptr(SmTraces) held_out = fold_of(traces, fold, which, true);
        g_autoptr(SmRequest) request = request_for(snapshot->request, known);
        g_autoptr(SmSnapshot) mined =
            sm_pipeline_run(pipeline, request, SM_STAGE_MODEL, progress, error);
        if (!mined)
            return false;
        g_autoptr(GArray) breaches =
            sm_model_breaches(mined->model, held_out, request->options.partial);
        rejected += breaches->len;
    }
    *share = 1 - sm_share(rejected, count);
    return true;
}
