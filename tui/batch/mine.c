#include "base/text.h"
#include "batch/report.h"
#include "mining.h"
#include "model/check.h"
#include "model/formats.h"
#include "pipeline/quality.h"
#include "reading.h"
#include <math.h>
#include <stdio.h>

typedef struct {
    bool quality;
} MineOptions;

static const SettingGroup mine_settings = {
    .title = "Quality",
    .settings =
        (const Setting[]){
            {.name = "quality",
             .type = SETTING_FLAG,
             .offset = offsetof(MineOptions, quality),
             .help = "Mine five times more, to see how many held-out traces are accepted"},
            {0}},
    .size = sizeof(MineOptions),
};

typedef struct {
    const SmSnapshot *snapshot;
    const SmCandidate *chosen;
    double reading_seconds;
    double held_out;    /* NAN unless asked for */
    json_t *exceptions; /* the traces that the model rejects */
} Outcome;

static json_t *list_exceptions(const SmSnapshot *snapshot)
{
    const SmTraces *traces = snapshot->dataset->traces;
    g_autoptr(SmChecker) checker = sm_checker_new(snapshot->model, traces, SM_PARTIAL_NONE);
    json_t *list = json_array();
    for (size_t i = 0; i < snapshot->lost->len; i++) {
        const size_t trace = g_array_index(snapshot->lost, SmBreach, i).trace;
        const SmExplanation *why = sm_checker_explain(checker, trace);
        const SmPlace place = sm_traces_place(traces, trace, why->position);
        g_autofree char *reason = sm_explanation_text(why);
        json_array_append_new(list, json_pack("{ss so ss? ss}", "file", place.file, "line",
                                              sm_json_size(place.line), "event", why->event,
                                              "reason", reason));
    }
    return list;
}

static json_t *rule_texts(const GPtrArray *rules)
{
    json_t *list = json_array();
    for (size_t i = 0; i < rules->len; i++)
        json_array_append_new(list, json_string(((const SmRule *)rules->pdata[i])->text));
    return list;
}

static json_t *candidates_json(const GPtrArray *candidates)
{
    json_t *list = json_array();
    for (size_t i = 0; i < candidates->len; i++) {
        const SmCandidate *row = candidates->pdata[i];
        json_array_append_new(list, json_pack("{ss so so so?}", "name", row->key, "states",
                                              sm_json_size(sm_automaton_size(row->rated.automaton)),
                                              "estimated", report_score(row->rated.estimated),
                                              "description_length", json_real(row->rated.length)));
    }
    return list;
}

static void print_json(const Outcome *outcome)
{
    const SmSnapshot *snapshot = outcome->snapshot;
    const SmAutomaton *automaton = snapshot->model->automaton;
    const size_t traces = sm_traces_count(snapshot->dataset->traces);
    json_t *seconds = json_pack("{sf}", "reading", outcome->reading_seconds), *notes = json_array();
    for (SmStage stage = 0; stage < SM_STAGE_COUNT; stage++)
        json_object_set_new(seconds, sm_stage_name(stage), json_real(snapshot->seconds[stage]));
    for (size_t i = 0; i < snapshot->notes->len; i++)
        json_array_append_new(notes, json_string(snapshot->notes->pdata[i]));
    /* clang-format off */
    report_json(json_pack("{so so so? so so so so so* so? so so ss so so so so so sO so so}",
        "states", sm_json_size(sm_automaton_size(automaton)),
        "transitions", sm_json_size(sm_automaton_edges(automaton).count),
        "eps", json_real(outcome->chosen->eps),
        "accepted_traces", sm_json_size(traces - snapshot->lost->len),
        "traces", sm_json_size(traces),
        "seconds", seconds,
        "estimated", report_score(snapshot->rated.estimated),
        "reference", snapshot->request->reference ? report_score(snapshot->rated.reference) : NULL,
        "description_length", json_real(snapshot->rated.length),
        "shuffled_rejected", report_percent(snapshot->shuffled),
        "held_out_accepted", report_percent(outcome->held_out),
        "candidate", outcome->chosen->key,
        "estimated_before_refinement", report_score(outcome->chosen->rated.estimated),
        "steps", sm_json_size(snapshot->applied),
        "rules", rule_texts(snapshot->model->rules),
        "side_rules", rule_texts(snapshot->model->side_rules),
        "unrepaired", rule_texts(snapshot->unrepaired),
        "exceptions", outcome->exceptions,
        "notes", notes,
        "candidates", candidates_json(snapshot->candidates)));
    /* clang-format on */
}

static void print_score(const char *title, SmScore score)
{
    printf("%-10s precision %.1f, recall %.1f, F %.1f\n", title, 100 * score.precision,
           100 * score.recall, 100 * score.f);
}

static void print_rules(const char *title, const GPtrArray *rules)
{
    enum { MOST = 40 };
    if (rules->len > 0)
        printf("\n%s\n", title);
    for (size_t i = 0; i < MIN(rules->len, MOST); i++)
        printf("  %s\n", ((const SmRule *)rules->pdata[i])->text);
    if (rules->len > MOST)
        printf("  and %u more (--json lists them)\n", rules->len - MOST);
}

static void print_automaton(const SmAutomaton *automaton)
{
    putchar('\n');
    for (SmState s = 0; s < sm_automaton_size(automaton); s++) {
        printf("%s%s%s\n", sm_automaton_state_name(automaton, s),
               sm_automaton_is_start(automaton, s) ? ", start" : "",
               sm_automaton_is_accepting(automaton, s) ? ", accepting" : "");
        const SmEdges edges = sm_automaton_edges_from(automaton, s);
        for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
            printf("  %8u  %s -> %s\n", edge->count,
                   sm_events_name(sm_automaton_events(automaton), edge->event),
                   sm_automaton_state_name(automaton, edge->target));
    }
}

static void print_text(const Outcome *outcome, bool with_automaton)
{
    const SmSnapshot *snapshot = outcome->snapshot;
    const SmAutomaton *automaton = snapshot->model->automaton;
    const size_t count = sm_traces_count(snapshot->dataset->traces);
    g_autofree char *states = sm_text_count(sm_automaton_size(automaton), "state");
    g_autofree char *edges = sm_text_count(sm_automaton_edges(automaton).count, "transition");
    g_autofree char *steps = sm_text_count(snapshot->applied, "step");
    g_autofree char *accepted = sm_text_count(count - snapshot->lost->len, "");
    g_autofree char *traces = sm_text_count(count, "trace");
    printf("%-10s %s, %s; from %s, refined in %s\n", "Model", states, edges, outcome->chosen->key,
           steps);
    printf("%-10s %s of %s", "Accepts", accepted, traces);
    if (!isnan(outcome->held_out))
        printf(", and %.1f%% when they are held out", 100 * outcome->held_out);
    putchar('\n');
    if (!isnan(snapshot->shuffled))
        printf("%-10s %.1f%% of the traces shuffled\n", "Rejects", 100 * snapshot->shuffled);
    print_score("Estimated", snapshot->rated.estimated);
    if (snapshot->request->reference)
        print_score("Reference", snapshot->rated.reference);
    print_rules("Rules built into the automaton", snapshot->model->rules);
    print_rules("Rules kept beside it", snapshot->model->side_rules);
    print_rules("Rules still violated", snapshot->unrepaired);
    if (with_automaton)
        print_automaton(automaton);
    if (json_array_size(outcome->exceptions) > 0)
        puts("\nExceptions");
    for (size_t i = 0; i < json_array_size(outcome->exceptions); i++) {
        const json_t *one = json_array_get(outcome->exceptions, i);
        printf("%s:%" JSON_INTEGER_FORMAT ": %s\n", json_string_value(json_object_get(one, "file")),
               json_integer_value(json_object_get(one, "line")),
               json_string_value(json_object_get(one, "reason")));
    }
}

static Status run(const Invocation *invocation, GError **error)
{
    const char *output;
    if (!report_output_path(invocation, &output, error) ||
        (output && !sm_model_check_extension(output, error)))
        return STATUS_FAILED;
    const gint64 start = g_get_monotonic_time();
    g_autoptr(SmRequest) request = request_load_reporting(invocation, error);
    if (!request)
        return STATUS_FAILED;
    Outcome outcome = {.reading_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                       .held_out = NAN};
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) snapshot =
        sm_pipeline_run(pipeline, request, SM_STAGE_MODEL, invocation->progress, error);
    const MineOptions *options = settings_values(invocation->settings, &mine_settings);
    if (!snapshot || (output && !sm_model_save(snapshot->model, output, error)) ||
        (options->quality &&
         !sm_held_out_acceptance(snapshot, &outcome.held_out, invocation->progress, error)))
        return STATUS_FAILED;

    g_autoptr(json_t) exceptions = list_exceptions(snapshot);
    outcome.snapshot = snapshot;
    outcome.chosen = snapshot->candidates->pdata[snapshot->chosen];
    outcome.exceptions = exceptions;
    report_clear_progress();
    if (report_wants_json(invocation))
        print_json(&outcome);
    else
        print_text(&outcome, !output);
    fflush(stdout);
    for (size_t i = 0; i < snapshot->notes->len; i++)
        report_note("%s", (const char *)snapshot->notes->pdata[i]);
    return STATUS_DONE;
}

const Command mine_command = {
    .name = "mine",
    .operands = "FILE...",
    .summary = "Mine an automaton from traces, without a screen",
    .max_operands = SIZE_MAX,
    .groups =
        (const SettingGroup *const[]){&output_settings, &report_settings, &mine_settings, NULL},
    .mines = true,
    .run = run,
};
