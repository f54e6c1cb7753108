#include "automaton/compare.h"
#include "automaton/transform.h"
#include "automaton/walk.h"
#include "rules/monitor.h"
#include "trace/builder.h"
#include "try.h"

enum { UNSEEN_LISTED = 50 };

static void forget_place(Try *try)
{
    g_clear_pointer(&try->run, g_array_unref);
    g_clear_pointer(&try->allowed, g_array_unref);
    g_clear_pointer(&try->lit, g_free);
}

void try_forget_model(Try *try)
{
    forget_place(try);
    g_clear_pointer(&try->walked, g_array_unref);
    g_clear_pointer(&try->unseen, g_ptr_array_unref);
    g_clear_pointer(&try->model, sm_model_unref);
}

static void obey(Try *try, const SmRule *rule)
{
    g_autofree SmMonitor *monitor =
        sm_monitor_new(rule, sm_automaton_events(try->model->automaton), SM_PARTIAL_NONE);
    bool armed = monitor->armed_at_start;
    for (size_t i = 0; i < try->walked->len; i++)
        armed = sm_monitor_next(monitor, armed, g_array_index(try->walked, SmEvent, i));
    try->may_end &= !(armed && monitor->bans_end);
    for (unsigned i = try->allowed->len; i-- > 0;)
        if (sm_monitor_forbids(monitor, armed, g_array_index(try->allowed, SmEdge, i).event))
            g_array_remove_index(try->allowed, i);
}

static void look_around(Try *try)
{
    const SmAutomaton *automaton = try->model->automaton;
    g_autoptr(SmWalk) walk = sm_walk_new(automaton);
    sm_walk_follow(walk, sm_word_of(try->walked));
    forget_place(try);
    try->run = word_run(automaton, sm_word_of(try->walked));
    try->may_end = sm_walk_can_stop(walk);
    try->lit = g_new0(bool, sm_automaton_size(automaton));
    try->allowed = g_array_new(false, false, sizeof(SmEdge));
    size_t count;
    const SmState *states = sm_walk_states(walk, &count);
    for (size_t i = 0; i < count; i++)
        try->lit[states[i]] = true;
    g_autoptr(GArray) events = sm_walk_allowed(walk);
    for (size_t e = 0; e < events->len; e++) {
        SmEdges edges = {0};
        for (size_t i = 0; edges.count == 0; i++)
            edges = sm_automaton_edges_on(automaton, states[i], g_array_index(events, SmEvent, e));
        g_array_append_vals(try->allowed, edges.items, 1);
    }
    for (size_t i = 0; try->model->side_rules && i < try->model->side_rules->len; i++)
        obey(try, try->model->side_rules->pdata[i]);
    try->next_cursor.row = 0;
}

bool try_step(Try *try, const char *name)
{
    const SmEvent event = sm_events_find(sm_automaton_events(try->model->automaton), name);
    for (size_t i = 0; i < try->allowed->len; i++) {
        if (g_array_index(try->allowed, SmEdge, i).event == event) {
            g_array_append_val(try->walked, event);
            look_around(try);
            return true;
        }
    }
    return false;
}

void try_go_back_to(Try *try, size_t length)
{
    g_array_set_size(try->walked, (guint)MIN(length, try->walked->len));
    look_around(try);
}

typedef struct {
    SmModel *model;
    SmTraces *traces, *negatives; /* either may be NULL */
    GPtrArray *unseen;
} Search;

static void search_free(void *data)
{
    Search *search = data;
    sm_model_unref(search->model);
    g_clear_pointer(&search->traces, sm_traces_unref);
    g_clear_pointer(&search->negatives, sm_traces_unref);
    g_clear_pointer(&search->unseen, g_ptr_array_unref);
    g_free(search);
}

static bool find_unseen(void *data, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    Search *search = data;
    g_autoptr(SmAutomaton) flat = sm_model_flatten(search->model, error);
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    const SmTraceCopy as_negative = {.as_negative = true};
    if (!flat ||
        (search->traces &&
         !sm_trace_builder_copy(builder, search->traces, (SmTraceCopy){0}, error)) ||
        (search->negatives &&
         !sm_trace_builder_copy(builder, search->negatives, as_negative, error)))
        return false;
    g_autoptr(SmTraces) seen = sm_trace_builder_finish(builder, 0, NULL);
    g_autoptr(SmAutomaton) over =
        sm_automaton_over(flat, sm_automaton_events(search->model->automaton));
    search->unseen = sm_automaton_unseen(over, seen, UNSEEN_LISTED);
    return true;
}

static void take_unseen(Workbench *workbench, void *data, const GError *error)
{
    Try *try = workbench_state(workbench, &try_view);
    try->unseen = error ? g_ptr_array_new() : g_steal_pointer(&((Search *)data)->unseen);
    if (error)
        workbench_complain(workbench, error);
}

static void seek_unseen(Workbench *workbench, const SmModel *model)
{
    static const Job job = {NULL, find_unseen, take_unseen, search_free, true};
    const SmSnapshot *mined = view_mined(workbench);
    const SmTraces *traces = view_traces(workbench);
    const SmTraces *negatives = mined ? mined->dataset->negatives : NULL;
    const Search search = {sm_model_ref(model), traces ? sm_traces_ref(traces) : NULL,
                           negatives ? sm_traces_ref(negatives) : NULL, NULL};
    job_start(workbench, &job, g_memdup2(&search, sizeof search));
}

Try *try_of(Workbench *workbench)
{
    Try *try = workbench_state(workbench, &try_view);
    const SmModel *model = workbench_model(workbench);
    if (!model || try->model == model)
        return model ?
        try : NULL
            ;
    g_autoptr(SmModel) old = g_steal_pointer(&try->model);
    g_autoptr(GArray) walked = g_steal_pointer(&try->walked);
    try_forget_model(try);
    try->model = sm_model_ref(model);
    try->walked = g_array_new(false, false, sizeof(SmEvent));
    look_around(try);
    for (size_t i = 0; walked && i < walked->len; i++)
        if (!try_step(try, sm_events_name(sm_automaton_events(old->automaton),
                                          g_array_index(walked, SmEvent, i))))
            break;
    seek_unseen(workbench, model);
    return try;
}
