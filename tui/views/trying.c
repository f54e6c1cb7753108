#include "try.h"

static const SmEvents *events_of(const Try *try)
{
    return sm_automaton_events(try->model->automaton);
}

static bool refuse(const Try *try, const char *name, GError **error)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (size_t i = 0; i < try->allowed->len && allowed->len < 200; i++)
        g_string_append_printf(
            allowed, "%s%s", i ? ", " : "",
            sm_events_name(events_of(try), g_array_index(try->allowed, SmEdge, i).event));
    return sm_fail(error, SM_ERROR_USAGE, "%s is %s; allowed: %s", name,
                   sm_events_find(events_of(try), name) == SM_NO_EVENT ? "no event of this model"
                                                                       : "not allowed here",
                   allowed->len ? allowed->str : "nothing");
}

static void answer_walk(Workbench *workbench, const char *text);
static const Question walk_question = {
    "events: ", COMPLETE_EVENTS, .answered = answer_walk,
    .guide = "Tab completes, Enter walks on, and an empty line or Esc ends the typing"};

/* The question stays open until an empty line or Esc; a line with a colon first is a command. */
static void answer_walk(Workbench *workbench, const char *text)
{
    if (!text || !text[strspn(text, " ")])
        return;
    workbench_run(workbench, *text == ':' ? "%s" : "walk %s", text);
    if (*text != ':')
        workbench_ask(workbench, &walk_question, "");
}

static bool run_type(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    workbench_ask(workbench, &walk_question, "");
    return true;
}

static bool run_walk(Workbench *workbench, const Arguments *arguments, GError **error)
{
    Try *try = try_of(workbench);
    workbench_show(workbench, &try_view);
    try->on_unseen = false;
    for (const char *const *name = arguments->words; *name; name++)
        if (!try_step(try, *name))
            return refuse(try, *name, error);
    return true;
}

static const GArray *selected_unseen(const Try *try)
{
    const size_t row = try->unseen_cursor.row;
    return try->unseen && row < try->unseen->len ? try->unseen->pdata[row] : NULL;
}

static bool run_step(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    Try *try = try_of(workbench);
    const GArray *unseen = try->on_unseen ? selected_unseen(try) : NULL;
    if (unseen) {
        try_go_back_to(try, 0);
        for (size_t i = 0; i < unseen->len; i++)
            try_step(try, sm_events_name(events_of(try), g_array_index(unseen, SmEvent, i)));
    } else if (!try->on_unseen && try->next_cursor.row < try->allowed->len) {
        const SmEdge edge = g_array_index(try->allowed, SmEdge, try->next_cursor.row);
        try_step(try, sm_events_name(events_of(try), edge.event));
    }
    try->on_unseen = false;
    return true;
}

static bool run_unstep(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    Try *try = try_of(workbench);
    try_go_back_to(try, MAX(try->walked->len, 1) - 1);
    return true;
}

static bool run_restart(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                        G_GNUC_UNUSED GError **error)
{
    try_go_back_to(try_of(workbench), 0);
    return true;
}

static bool run_unseen(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    Try *try = workbench_state(workbench, &try_view);
    try->on_unseen = !try->on_unseen;
    return true;
}

/* The sequence that a verdict without one is about; NULL has the user select one first. */
static GArray *implied_sequence(Workbench *workbench, Try *try)
{
    const GArray *word = try->on_unseen     ? selected_unseen(try)
                         : try->walked->len ? try->walked
                                            : NULL;
    if (!word) {
        try->on_unseen = true;
        workbench_say(workbench, "select a sequence, then press y or n again");
    }
    return word ? g_array_copy((GArray *)word) : NULL;
}

static bool is_a_trace(const SmTraces *traces, const char *text)
{
    g_autoptr(GArray) word = sm_word_parse(sm_traces_events(traces), text, NULL);
    for (size_t group = 0; word && group < sm_traces_group_count(traces); group++)
        if (sm_word_compare(sm_traces_group_word(traces, group), sm_word_of(word)) == 0)
            return true;
    return false;
}

static bool judge(Workbench *workbench, const Arguments *arguments, bool right, GError **error)
{
    const SmSnapshot *mined = view_mined(workbench);
    if (!mined)
        return sm_fail(error, SM_ERROR_USAGE, "a verdict is for the mined model; :mined shows it");
    Try *try = try_of(workbench);
    g_autoptr(GArray) word = arguments->count
                                 ? sm_word_parse(events_of(try), arguments->text, error)
                                 : implied_sequence(workbench, try);
    if (!word)
        return arguments->count == 0;
    g_autofree char *text = sm_word_text(events_of(try), sm_word_of(word));
    const SmDecision *earlier =
        sm_decision_find(mined->request->decisions, SM_DECIDE_EXAMPLE, text);
    if (!right && !earlier && is_a_trace(mined->dataset->traces, text))
        return sm_fail(error, SM_ERROR_USAGE,
                       "that is one of the traces, which win; in Traces, a sets it aside");
    const bool was_refined = mined->applied == mined->steps->len;
    SmRequest *request = sm_request_copy(workbench_request(workbench));
    sm_request_decide(request, SM_DECIDE_EXAMPLE, text, NULL, right);
    view_change(workbench, request, "%s example: %s", right ? "positive" : "negative", text);
    if (was_refined)
        workbench_run(workbench, "refine on");
    else if (!right)
        workbench_say(workbench, "negative example: %s; :refine all makes the model reject it",
                      text);
    return true;
}

static bool run_right(Workbench *workbench, const Arguments *arguments, GError **error)
{
    return judge(workbench, arguments, true, error);
}

static bool run_wrong(Workbench *workbench, const Arguments *arguments, GError **error)
{
    return judge(workbench, arguments, false, error);
}

const Action trying_actions[] = {
    {"type", "", "Type events to walk along; Tab completes them", run_type, .passive = true},
    {"walk", "EVENT...", "Walk on along these events", run_walk, 1, SIZE_MAX, COMPLETE_EVENTS,
     .needs = NEEDS_MODEL},
    {"step", "", "Take the selected event, or walk the selected sequence", run_step,
     .needs = NEEDS_MODEL},
    {"unstep", "", "Take back the last event of the walk", run_unstep, .needs = NEEDS_MODEL},
    {"restart", "", "Walk from the start again", run_restart, .needs = NEEDS_MODEL},
    {"unseen", "", "Move between the next events and the unseen sequences", run_unseen,
     .passive = true},
    {"right", "[EVENT...]", "Make the walk, or the selected sequence, a positive example",
     run_right, 0, SIZE_MAX, COMPLETE_EVENTS, .needs = NEEDS_MINED_MODEL},
    {"wrong", "[EVENT...]", "Make the walk, or the selected sequence, a negative example",
     run_wrong, 0, SIZE_MAX, COMPLETE_EVENTS, .needs = NEEDS_MINED_MODEL},
    {0},
};
