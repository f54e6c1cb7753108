/* The events as read, and what the user decides about them: hidden, renamed, an observer. */
#include "base/text.h"
#include "traces.h"

static const SmEvents *events_as_read(const Workbench *workbench)
{
    return sm_traces_events(workbench_request(workbench)->traces);
}

static const SmDecision *in_force(const Workbench *workbench, SmDecisionKind kind, const char *name)
{
    const SmDecision *found = sm_decision_find(workbench_request(workbench)->decisions, kind, name);
    return found && found->on ? found : NULL;
}

static const char *mined_name(const Workbench *workbench, const char *name)
{
    const SmDecision *renamed = in_force(workbench, SM_DECIDE_RENAME, name);
    return renamed && renamed->value ? renamed->value : name;
}

/* Of an event or a call. NULL if the dataset has neither; otherwise *call is set. */
static const SmObserver *observer_of(const Workbench *workbench, const char *name,
                                     const char **call)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_TRACES);
    if (!snapshot)
        return NULL;
    const SmEvents *events = sm_traces_events(snapshot->dataset->traces);
    const SmEvent event = sm_events_find(events, mined_name(workbench, name));
    size_t index = event == SM_NO_EVENT ? 0 : sm_events_call(events, event);
    while (event == SM_NO_EVENT && index < sm_events_call_count(events) &&
           strcmp(sm_events_call_name(events, index), name) != 0)
        index++;
    if (index == sm_events_call_count(events))
        return NULL;
    *call = sm_events_call_name(events, index);
    return &snapshot->dataset->observers[index];
}

static void fill(const void *data, size_t index, Row *row)
{
    const Workbench *workbench = data;
    const char *name = sm_events_name(events_as_read(workbench), (SmEvent)index), *call;
    const char *renamed = mined_name(workbench, name);
    const bool hidden = in_force(workbench, SM_DECIDE_HIDE, name);
    const SmObserver *observer = observer_of(workbench, name, &call);
    row_add_count(row, STYLE_ACCENT,
                  sm_traces_occurrences(workbench_request(workbench)->traces, (SmEvent)index));
    if (renamed == name)
        row_add(row, hidden ? STYLE_FAINT : STYLE_PLAIN, "%s", name);
    else
        row_add(row, hidden ? STYLE_FAINT : STYLE_PLAIN, "%s (%s)", renamed, name);
    if (hidden)
        row_add(row, STYLE_WARNING, "hidden");
    else if (observer && observer->observes)
        row_add(row, STYLE_GOOD, "observer");
}

static bool any_is_marked(const Workbench *workbench)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_TRACES);
    const size_t calls =
        snapshot ? sm_events_call_count(sm_traces_events(snapshot->dataset->traces)) : 0;
    for (size_t call = 0; call < calls; call++)
        if (snapshot->dataset->observers[call].observes)
            return true;
    g_autoptr(GPtrArray) hidings =
        sm_decisions_in_force(workbench_request(workbench)->decisions, SM_DECIDE_HIDE);
    return hidings->len > 0;
}

Table event_list_table(Workbench *workbench, TracesState *state)
{
    static const Column columns[2][4] = {
        {{"count", 7, .right = true}, {.title = "event"}},
        {{"count", 7, .right = true}, {.title = "event"}, {"", .width = 8}}};
    return (Table){&state->event_cursor,
                   columns[any_is_marked(workbench)],
                   sm_events_count(events_as_read(workbench)),
                   fill,
                   workbench,
                   .unfocused = !state->on_events};
}

static const char *selected_name(const Workbench *workbench, const TracesState *state)
{
    const SmEvents *events = events_as_read(workbench);
    const size_t row = state->event_cursor.row;
    return row < sm_events_count(events) ? sm_events_name(events, (SmEvent)row) : NULL;
}

void event_list_draw_selected(Workbench *workbench, const TracesState *state, Area area)
{
    static const char *const grounds[] = {[SM_BY_NAME] = "a guess from its name",
                                          [SM_BY_BYTECODE] = "read from its bytecode",
                                          [SM_BY_TRACES] = "as the traces show",
                                          [SM_BY_USER] = "as you decided"};
    const char *name = selected_name(workbench, state), *call;
    const SmObserver *observer = name ? observer_of(workbench, name, &call) : NULL;
    area_heading(&area, "%s", name ? name : "");
    if (name && in_force(workbench, SM_DECIDE_HIDE, name))
        area_say(&area, STYLE_PLAIN,
                 "Hidden: it is left out of every trace. Space shows it again.");
    else if (observer)
        area_say(&area, STYLE_PLAIN, "%s %s: %s. If that is wrong, o corrects it.", call,
                 observer->observes ? "is an observer, which leaves the state as it is"
                                    : "may change the state",
                 grounds[observer->basis]);
}

static size_t find_event(void *data, SmWord word)
{
    for (size_t position = 0; position < word.length; position++)
        if (word.events[position] == *(const size_t *)data)
            return position;
    return SIZE_MAX;
}

void event_list_show_places(Workbench *workbench, const TracesState *state)
{
    const SmTraces *traces = workbench_request(workbench)->traces;
    const char *name = selected_name(workbench, state);
    size_t event = state->event_cursor.row;
    if (name)
        evidence_show(workbench, traces, sm_traces_breaches(traces, find_event, &event), NULL,
                      "with %s", name);
}

static bool has_traces(const Workbench *workbench, GError **error)
{
    return workbench_request(workbench) ||
           sm_fail(error, SM_ERROR_USAGE, "this needs traces; :open FILE reads some");
}

/* The event that a command without a name means. The first press only moves to the list. */
static const char *implied_name(Workbench *workbench)
{
    TracesState *state = workbench_state(workbench, &traces_view);
    if (state->on_events && workbench_view(workbench) == &traces_view)
        return selected_name(workbench, state);
    state->on_events = true;
    workbench_show(workbench, &traces_view);
    workbench_say(workbench, "select an event, then press the key again");
    return NULL;
}

/* Decides on each event that has this name as read, as renamed, or as its call. */
static bool decide_on_events(Workbench *workbench, SmRequest *request, const char *name,
                             SmDecision decision, GError **error)
{
    const SmEvents *events = events_as_read(workbench);
    const bool is_exact = sm_events_find(events, name) != SM_NO_EVENT;
    const SmDecision *before = request->decisions;
    for (size_t index = 0; index < sm_events_count(events); index++) {
        const SmEvent event = (SmEvent)index;
        const char *own = sm_events_name(events, event);
        const char *call = sm_events_call_name(events, sm_events_call(events, event));
        if (is_exact ? strcmp(own, name) == 0
                     : strcmp(mined_name(workbench, own), name) == 0 || strcmp(call, name) == 0)
            sm_request_decide(request, decision.kind, own, decision.value, decision.on);
    }
    return request->decisions != before ||
           sm_fail(error, SM_ERROR_USAGE, "there is no event '%s'", name);
}

static bool set_hidden(Workbench *workbench, const char *const *names, bool hidden, GError **error)
{
    g_autoptr(SmRequest) request = sm_request_copy(workbench_request(workbench));
    for (const char *const *name = names; *name; name++)
        if (!decide_on_events(workbench, request, *name,
                              (SmDecision){.kind = SM_DECIDE_HIDE, .on = hidden}, error))
            return false;
    g_autofree char *all = g_strjoinv(" ", (char **)names);
    view_change(workbench, g_steal_pointer(&request), "%s %s", hidden ? "hid" : "put back", all);
    return true;
}

static bool run_hide(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (!has_traces(workbench, error))
        return false;
    if (arguments->count)
        return set_hidden(workbench, arguments->words, true, error);
    const char *name = implied_name(workbench);
    return !name || set_hidden(workbench, (const char *const[]){name, NULL},
                               !in_force(workbench, SM_DECIDE_HIDE, name), error);
}

static bool run_unhide(Workbench *workbench, const Arguments *arguments, GError **error)
{
    return has_traces(workbench, error) && set_hidden(workbench, arguments->words, false, error);
}

static bool run_rename(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (!has_traces(workbench, error))
        return false;
    const char *name = arguments->count ? arguments->words[0] : implied_name(workbench);
    if (name && arguments->count == 0) {
        g_autoptr(GString) line = g_string_new("rename ");
        sm_text_append_word(line, name, false);
        workbench_prompt(workbench, g_string_append_c(line, ' ')->str);
    }
    if (arguments->count == 0)
        return true;
    const char *new_name =
        arguments->count == 2 && *arguments->words[1] ? arguments->words[1] : NULL;
    g_autoptr(SmRequest) request = sm_request_copy(workbench_request(workbench));
    const SmDecision renaming = {
        .kind = SM_DECIDE_RENAME, .value = (char *)new_name, .on = new_name};
    if (!decide_on_events(workbench, request, name, renaming, error))
        return false;
    view_change(workbench, g_steal_pointer(&request), "renamed %s to %s", name,
                new_name ? new_name : "what was read");
    return true;
}

static bool run_observer(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const char *name = arguments->count ? arguments->words[0] : implied_name(workbench), *call;
    if (!name)
        return true;
    const SmObserver *observer = observer_of(workbench, name, &call);
    if (!observer)
        return sm_fail(error, SM_ERROR_USAGE, "no event or call '%s' is being mined", name);
    const char *answer = arguments->count == 2 ? arguments->words[1] : NULL;
    if (answer && strcmp(answer, "on") != 0 && strcmp(answer, "off") != 0)
        return sm_fail(error, SM_ERROR_USAGE, "usage: :observer [CALL [on|off]]");
    const bool observes = answer ? strcmp(answer, "on") == 0 : !observer->observes;
    view_decide(workbench, SM_DECIDE_OBSERVER, call, NULL, observes, "%s %s", call,
                observes ? "is an observer" : "may change the state");
    return true;
}

const WorkbenchPart event_list_part = {
    .actions =
        (const Action[]){
            {"hide", "[EVENT...]", "Hide events from every trace, or show the selected one again",
             run_hide, 0, SIZE_MAX, .completion = COMPLETE_EVENTS},
            {"unhide", "EVENT...", "Put hidden events back into the traces", run_unhide, 1,
             SIZE_MAX, .completion = COMPLETE_EVENTS},
            {"rename", "[EVENT [NAME]]", "Rename an event; two of one name become one", run_rename,
             0, 2, .completion = COMPLETE_EVENTS},
            {"observer", "[CALL [on|off]]", "Correct whether a call leaves the state as it is",
             run_observer, 0, 2, COMPLETE_EVENTS, .needs = NEEDS_TRACES},
            {0},
        },
};
