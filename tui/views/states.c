/* What can be done with the selection of the Automaton view. */
#include "automaton.h"
#include "automaton/transform.h"
#include "automaton/walk.h"
#include "base/numeric.h"
#include "base/text.h"
#include <math.h>

/* Of the traces: a transition taken less often than this fades. */
static const double fading_shares[] = {0, 0.01, 0.05, 0.2, 0.5};

typedef struct {
    SmAutomaton *automaton;
    SmTraces *traces;
    SmEdge wanted; /* a transition, or with SM_NO_EVENT a state */
    uint32_t faint_below;
    GArray *places;
    SmWalk *walk;
    SmEvent *map;
} Replay;

static void replay_free(void *data)
{
    Replay *replay = data;
    sm_automaton_unref(replay->automaton);
    sm_traces_unref(replay->traces);
    g_clear_pointer(&replay->places, g_array_unref);
    g_free(replay);
}

static void start_replay(Workbench *workbench, const Job *job, const AutomatonState *state,
                         SmEdge wanted)
{
    const Replay replay = {sm_automaton_ref(state->model->automaton),
                           sm_traces_ref(view_traces(workbench)), wanted,
                           .faint_below = state->faint_below};
    job_start(workbench, job, g_memdup2(&replay, sizeof replay));
}

static size_t find_passage(void *data, SmWord word)
{
    const Replay *replay = data;
    sm_walk_restart(replay->walk);
    for (size_t position = 0;; position++) {
        const SmEvent event =
            position < word.length ? replay->map[word.events[position]] : SM_NO_EVENT;
        size_t count;
        const SmState *states = sm_walk_states(replay->walk, &count);
        for (size_t i = 0; i < count; i++)
            if (states[i] == replay->wanted.source &&
                (replay->wanted.event == SM_NO_EVENT || replay->wanted.event == event))
                return position;
        if (!sm_walk_step(replay->walk, event))
            return SIZE_MAX;
    }
}

static bool find_passages(void *data, G_GNUC_UNUSED const SmProgress *progress,
                          G_GNUC_UNUSED GError **error)
{
    Replay *replay = data;
    G_GNUC_UNUSED g_autoptr(SmWalk) walk = replay->walk = sm_walk_new(replay->automaton);
    G_GNUC_UNUSED g_autofree SmEvent *map = replay->map =
        sm_events_map(sm_traces_events(replay->traces), sm_automaton_events(replay->automaton));
    replay->places = sm_traces_breaches(replay->traces, find_passage, replay);
    return true;
}

static void show_passages(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    Replay *replay = data;
    const SmEdge wanted = replay->wanted;
    const char *source = sm_automaton_state_name(replay->automaton, wanted.source);
    if (wanted.event == SM_NO_EVENT)
        evidence_show(workbench, replay->traces, g_steal_pointer(&replay->places), NULL,
                      "through %s, with what came next", source);
    else
        evidence_show(workbench, replay->traces, g_steal_pointer(&replay->places), NULL,
                      "with %s in %s",
                      sm_events_name(sm_automaton_events(replay->automaton), wanted.event), source);
}

static bool run_traces(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       GError **error)
{
    static const Job job = {"replaying", find_passages, show_passages, replay_free, true};
    const AutomatonState *state = automaton_of(workbench);
    if (!state || !view_traces(workbench))
        return sm_fail(error, SM_ERROR_USAGE, "no traces are open; :open MODEL FILE opens both");
    const SmEdge *edge = automaton_selected_edge(state);
    start_replay(workbench, &job, state,
                 edge ? *edge : (SmEdge){state->state, state->state, SM_NO_EVENT, 0});
    return true;
}

static bool find_uncovered(void *data, G_GNUC_UNUSED const SmProgress *progress,
                           G_GNUC_UNUSED GError **error)
{
    Replay *replay = data;
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_with_states(replay->automaton);
    const SmEdges edges = sm_automaton_edges(replay->automaton);
    for (size_t i = 0; i < edges.count; i++)
        if (edges.items[i].count >= replay->faint_below)
            sm_automaton_builder_add_edge(builder, edges.items[i]);
    g_autoptr(SmAutomaton) bright = sm_automaton_builder_finish(builder);
    replay->places = sm_automaton_breaches(bright, replay->traces);
    return true;
}

static void take_coverage(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    AutomatonState *state = workbench_state(workbench, &automaton_view);
    const Replay *replay = data;
    state->covered =
        1 - sm_share(replay->places->len,
                     sm_traces_count(replay->traces) - sm_traces_negative_count(replay->traces));
}

/* Without traces, the transitions out of the start tell how many there were. */
static void count_faded(AutomatonState *state, const SmTraces *traces)
{
    const SmAutomaton *automaton = state->model->automaton;
    const SmEdges edges = sm_automaton_edges(automaton);
    double runs = 0;
    for (size_t i = 0; i < edges.count; i++)
        runs += sm_automaton_is_start(automaton, edges.items[i].source) ? edges.items[i].count : 0;
    state->faint_below =
        (uint32_t)ceil((traces ? fmin(runs, (double)sm_traces_count(traces)) : runs) *
                       fading_shares[state->fading]);
    state->faded = 0;
    for (size_t i = 0; i < edges.count; i++)
        state->faded += edges.items[i].count < state->faint_below;
}

void states_fade(Workbench *workbench, AutomatonState *state)
{
    static const Job job = {NULL, find_uncovered, take_coverage, replay_free, false};
    const SmTraces *traces = view_traces(workbench);
    count_faded(state, traces);
    state->covered = NAN;
    if (state->fading && traces)
        start_replay(workbench, &job, state, (SmEdge){0});
    else
        job_drop(workbench, &job);
}

/* Shares that would fade nothing further are passed over. */
static bool run_fade(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    AutomatonState *state = automaton_of(workbench);
    if (!state)
        return true;
    const size_t before = state->faded;
    do {
        state->fading = (state->fading + 1) % G_N_ELEMENTS(fading_shares);
        count_faded(state, view_traces(workbench));
    } while (state->fading && state->faded == before);
    states_fade(workbench, state);
    if (!state->fading && before == 0)
        workbench_say(workbench, "no transition is rare enough to fade");
    return true;
}

static SmState state_named(const SmAutomaton *automaton, const char *name)
{
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        if (strcmp(sm_automaton_state_name(automaton, state), name) == 0)
            return state;
    return SM_NO_STATE;
}

static void name_in_opened_model(Workbench *workbench, const SmModel *model, SmState state,
                                 const char *name)
{
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_edit(model->automaton);
    sm_automaton_builder_set_name(builder, state, name);
    g_autoptr(SmAutomaton) automaton = sm_automaton_builder_finish(builder);
    g_autoptr(SmModel) named = sm_model_new(automaton, model->side_rules, model->rules);
    workbench_use_model(workbench, named, workbench_model_name(workbench));
}

static bool run_name(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const AutomatonState *state = automaton_of(workbench);
    if (!state)
        return sm_fail(error, SM_ERROR_USAGE, "the model has no states");
    const SmAutomaton *automaton = state->model->automaton;
    const SmEdge *edge = automaton_selected_edge(state);
    const SmState named = arguments->count == 2 ? state_named(automaton, arguments->words[0])
                          : edge                ? edge->source
                                                : state->state;
    if (arguments->count == 0) {
        g_autoptr(GString) line = g_string_new("name ");
        sm_text_append_word(line, sm_automaton_state_name(automaton, named), false);
        workbench_prompt(workbench, g_string_append_c(line, ' ')->str);
        return true;
    }
    const char *name = arguments->words[arguments->count - 1];
    if (named == SM_NO_STATE)
        return sm_fail(error, SM_ERROR_USAGE, "there is no state '%s'", arguments->words[0]);
    if (!*name || state_named(automaton, name) != SM_NO_STATE)
        return sm_fail(error, SM_ERROR_USAGE, "a state needs a name that none has yet");
    const GArray *way = state->access_words->pdata[named];
    if (workbench_model_name(workbench) || !way) {
        name_in_opened_model(workbench, state->model, named, name);
        return true;
    }
    g_autofree char *subject = sm_word_text(sm_automaton_events(automaton), sm_word_of(way));
    view_decide(workbench, SM_DECIDE_STATE_NAME, subject, name, true, "named %s %s",
                sm_automaton_state_name(automaton, named), name);
    return true;
}

const WorkbenchPart states_part = {
    .actions =
        (const Action[]){
            {"traces", "", "Show the traces behind the selected state or transition", run_traces,
             .needs = NEEDS_MODEL},
            {"fade", "", "Fade rare transitions, more with each use, and show what the rest cover",
             run_fade, .needs = NEEDS_MODEL},
            {"name", "[[STATE] NAME]", "Name a state", run_name, 0, 2, .needs = NEEDS_MODEL},
            {0},
        },
};
