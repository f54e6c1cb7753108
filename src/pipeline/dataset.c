#include "pipeline/dataset.h"
#include "base/shared.h"
#include "base/text.h"
#include "trace/builder.h"
#include "trace/copies.h"
#include "trace/dependence.h"
#include "trace/selection.h"

enum { TREE_EVENTS = 250000 }; /* more traces than this are only replayed */

static SmTraces *copy_of(const SmTraces *traces, SmTraceCopy how)
{
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    sm_trace_builder_copy(builder, traces, how, NULL); /* a part stays within the limits */
    return sm_trace_builder_finish(builder, 0, NULL);
}

static bool add_example(SmTraceBuilder *builder, const SmDecision *example, GError **error)
{
    g_autoptr(GArray) words = sm_text_tokens(example->subject, error);
    const size_t trace =
        words ? sm_trace_builder_open(builder, 0, !example->on, error) : SM_NO_TRACE;
    bool added = trace != SM_NO_TRACE;
    for (size_t i = 0; added && i < words->len; i++) {
        const char *name = g_array_index(words, SmToken, i).text;
        added = sm_trace_builder_add(builder, trace, name, strlen(name), 0, SM_NO_TIME, error);
    }
    return added;
}

/* The traces as read, with events hidden and renamed, and with the user's own examples. */
static SmTraces *shaped_traces(const SmRequest *request, GError **error)
{
    const SmEvents *events = sm_traces_events(request->traces);
    g_autofree const char **names = g_new(const char *, sm_events_count(events) + 1);
    g_autoptr(GPtrArray) examples = sm_decisions_in_force(request->decisions, SM_DECIDE_EXAMPLE);
    bool changed = examples->len > 0;
    for (SmEvent e = 0; e < sm_events_count(events); e++) {
        const char *name = sm_events_name(events, e);
        const SmDecision *hide = sm_decision_find(request->decisions, SM_DECIDE_HIDE, name);
        const SmDecision *rename = sm_decision_find(request->decisions, SM_DECIDE_RENAME, name);
        names[e] = hide && hide->on                        ? NULL
                   : rename && rename->on && rename->value ? rename->value
                                                           : name;
        changed |= names[e] != name;
    }
    if (!changed)
        return sm_traces_ref(request->traces);
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    if (!sm_trace_builder_copy(builder, request->traces, (SmTraceCopy){.names = names}, error))
        return NULL;
    sm_trace_builder_set_file(builder, "your verdict");
    for (size_t i = 0; i < examples->len; i++)
        if (!add_example(builder, examples->pdata[i], error))
            return NULL;
    return sm_trace_builder_finish(builder, 0, NULL);
}

typedef enum { POSITIVE, NEGATIVE, CONFLICT, SET_ASIDE } Part;

/* The part of the dataset that each group of traces goes to. */
static Part *sort_groups(const SmTraces *all, const SmDecision *decisions)
{
    g_autoptr(GPtrArray) aside = sm_decisions_in_force(decisions, SM_DECIDE_SET_ASIDE);
    const size_t groups = sm_traces_group_count(all);
    Part *part = g_new0(Part, groups + 1);
    if (aside->len == 0 && sm_traces_negative_count(all) == 0)
        return part;
    g_autoptr(GHashTable) positives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t g = 0; g < groups; g++) {
        if (sm_traces_is_negative(all, sm_traces_group(all, g).first))
            part[g] = NEGATIVE;
        else
            g_hash_table_insert(positives,
                                sm_word_text(sm_traces_events(all), sm_traces_group_word(all, g)),
                                &part[g]);
    }
    for (size_t i = 0; i < aside->len; i++) {
        const SmDecision *decision = aside->pdata[i];
        Part *own = g_hash_table_lookup(positives, decision->subject);
        if (own && decision->on)
            *own = SET_ASIDE;
    }
    for (size_t g = 0; g < groups; g++) {
        g_autofree char *text =
            part[g] == NEGATIVE ? sm_word_text(sm_traces_events(all), sm_traces_group_word(all, g))
                                : NULL;
        const Part *twin = text ? g_hash_table_lookup(positives, text) : NULL;
        if (twin && *twin == POSITIVE)
            part[g] = CONFLICT;
    }
    return part;
}

static SmTraces *traces_in(const SmTraces *all, const Part *part, Part wanted)
{
    g_autofree bool *keep = g_new(bool, sm_traces_count(all) + 1);
    for (size_t t = 0; t < sm_traces_count(all); t++)
        keep[t] = part[sm_traces_group_of(all, t)] == wanted;
    return memchr(keep, false, sm_traces_count(all)) ? copy_of(all, (SmTraceCopy){.keep = keep})
                                                     : sm_traces_ref(all);
}

static SmObserver *choose_observers(const SmTree *tree, const SmRequest *request)
{
    SmObserver *observers = sm_observers_guess(tree, request->known_observers);
    const bool guessing =
        !request->options.no_observers && request->options.method != SM_METHOD_PAPER;
    for (size_t call = 0; call < sm_events_call_count(tree->events); call++) {
        const SmDecision *decision = sm_decision_find(request->decisions, SM_DECIDE_OBSERVER,
                                                      sm_events_call_name(tree->events, call));
        if (decision)
            observers[call] = (SmObserver){decision->on, SM_BY_USER};
        else if (!guessing)
            observers[call] = (SmObserver){false, SM_BY_USER};
    }
    return observers;
}

/* Among copies, legal behaviour can be rarer than stray events, but it comes more than once. */
static SmTree *tree_for(const SmTraces *traces, const SmMineOptions *options, SmNoise *noise)
{
    g_autoptr(SmTree) tree = sm_select_sample(traces, NULL, TREE_EVENTS, options->seed);
    g_autofree bool *sound = options->noise > 0 && sm_doubt_shows_habits(sm_doubt(tree))
                                 ? sm_confirmed_by_copies(traces, options->noise)
                                 : NULL;
    *noise = (SmNoise){options->noise, sound ? 0 : options->noise};
    return sound ? sm_select_sample(traces, sound, TREE_EVENTS, options->seed)
                 : g_steal_pointer(&tree);
}

SmDataset *sm_dataset_new(const SmRequest *request, GError **error)
{
    g_autoptr(SmTraces) all = shaped_traces(request, error);
    if (!all)
        return NULL;
    g_autofree Part *part = sort_groups(all, request->decisions);
    g_autoptr(SmTraces) positive = traces_in(all, part, POSITIVE);
    if (sm_traces_count(positive) == 0) {
        sm_fail(error, SM_ERROR_INPUT, "there is no positive trace to mine");
        return NULL;
    }
    SmNoise noise;
    SmDataset *dataset = g_atomic_rc_box_new(SmDataset);
    *dataset = (SmDataset){.traces = sm_traces_ref(positive),
                           .negatives = traces_in(all, part, NEGATIVE),
                           .conflicts = traces_in(all, part, CONFLICT),
                           .set_aside = sm_traces_count(all) - sm_traces_negative_count(all) -
                                        sm_traces_count(positive),
                           .tree = tree_for(positive, &request->options, &noise),
                           .pairs = sm_pairs_of_traces(positive)};
    dataset->observers = choose_observers(dataset->tree, request);
    dataset->coding =
        sm_coding_new(positive, dataset->tree, dataset->observers, noise, request->options.partial);
    return dataset;
}

static void clear_dataset(void *data)
{
    SmDataset *dataset = data;
    sm_traces_unref(dataset->traces);
    sm_traces_unref(dataset->negatives);
    sm_traces_unref(dataset->conflicts);
    sm_tree_unref(dataset->tree);
    g_free(dataset->observers);
    g_free(dataset->pairs);
    sm_coding_unref(dataset->coding);
}

SM_DEFINE_SHARED(SmDataset, sm_dataset, clear_dataset)
