#include "base/output.h"
#include "base/text.h"
#include "batch/report.h"
#include "commands.h"
#include "model/formats.h"
#include "read/input.h"
#include "synth/formula.h"
#include "synth/scenarios.h"
#include "synth/sizing.h"
#include "synth/synthesis.h"
#include <signal.h>
#include <stdio.h>

typedef struct {
    size_t states;
    double timeout;
    const char *dimacs;
} SynthOptions;

#define OPTION(member) .offset = offsetof(SynthOptions, member)

/* clang-format off */
static const Setting settings[] = {
    {"states", SETTING_SIZE, OPTION(states), .argument = "N", .low = 1, .high = 10000,
     .help = "Look for a machine of this size, in place of the smallest"},
    {"timeout", SETTING_REAL, OPTION(timeout), .argument = "SECONDS", .low = 0.001, .high = 1e7,
     .help = "Then stop, and give the best machine so far; Ctrl-C does so too"},
    {"dimacs", SETTING_TEXT, OPTION(dimacs), .argument = "FILE",
     .help = "Write the formula for the size asked for, or else for the size found"},
    {0},
};
/* clang-format on */

static const SettingGroup synth_settings = {"Synthesis", settings, NULL, sizeof(SynthOptions)};

typedef struct {
    const Invocation *invocation;
    const SynthOptions *options;
    const char *output;
    gint64 began;
    SmSynthesis *synthesis;
    SmSizing *search;
    SmAutomaton *machine; /* NULL if none fits */
} Task;

static void task_clear(Task *task)
{
    g_clear_pointer(&task->machine, sm_automaton_unref);
    sm_sizing_free(task->search);
    g_clear_pointer(&task->synthesis, sm_synthesis_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Task, task_clear)

static volatile sig_atomic_t interrupted;

static void interrupt(G_GNUC_UNUSED int number)
{
    interrupted = true;
}

static double seconds_of(const Task *task)
{
    return (double)(g_get_monotonic_time() - task->began) / G_USEC_PER_SEC;
}

static bool keep_searching(void *data, const SmProgressNote *note)
{
    const Task *task = data;
    const double timeout = task->options->timeout;
    return !interrupted && (timeout <= 0 || seconds_of(task) < timeout) &&
           sm_progress_note(task->invocation->progress, note, NULL);
}

static void search(Task *task)
{
    const SmSynthesis *synthesis = task->synthesis;
    SmSizing *search = task->search =
        sm_sizing_new(synthesis->problem, synthesis->conflicts, task->options->states);
    struct sigaction before, during = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &during, &before);
    size_t told = 0;
    while (sm_sizing_step(search, &(SmProgress){keep_searching, task}))
        if (task->invocation->progress && seconds_of(task) > 1 && told < search->findings->len) {
            told = search->findings->len;
            report_note("%zu to %zu states so far; Ctrl-C settles for the best machine",
                        search->at_least, search->best->size);
        }
    sigaction(SIGINT, &before, NULL);
}

static bool check_outputs(Task *task, GError **error)
{
    const char *dimacs = task->options->dimacs;
    if (!report_output_path(task->invocation, &task->output, error) ||
        (task->output && !sm_model_check_extension(task->output, error)))
        return false;
    if (dimacs && g_strcmp0(dimacs, task->output) == 0)
        return sm_fail(error, SM_ERROR_USAGE, "the formula and the machine need a file each");
    return !dimacs || (sm_output_spares(dimacs, task->invocation->operands, error) &&
                       sm_output_spares(dimacs, (const char *[]){task->output, NULL}, error));
}

static bool write_formula(const Task *task, size_t states, GError **error)
{
    if (!task->options->dimacs)
        return true;
    g_autoptr(GString) text =
        sm_formula_dimacs(task->synthesis->problem, task->synthesis->conflicts, states, error);
    return text && sm_output_write(task->options->dimacs, text->str, text->len, error);
}

static bool make_machine(Task *task, GError **error)
{
    const size_t wanted = task->options->states;
    if (wanted && wanted < task->search->at_least)
        return true;
    g_autoptr(SmColouring) answer =
        sm_colouring_unfold(task->synthesis->problem, task->search->best, wanted);
    task->machine = sm_synthesis_machine(task->synthesis, answer, error);
    return task->machine && (wanted || write_formula(task, answer->size, error));
}

static bool is_minimal(const Task *task)
{
    return task->machine && sm_automaton_size(task->machine) == task->search->at_least;
}

/* The result in one line. */
static char *summary_of(const Task *task)
{
    const SmSizing *search = task->search;
    if (!search)
        return sm_synthesis_contradiction(task->synthesis);
    const size_t size = task->machine ? sm_automaton_size(task->machine) : task->options->states;
    g_autofree char *states = sm_text_count(size, "state");
    if (!task->machine)
        return g_strdup_printf("no machine of %s fits: it takes at least %zu", states,
                               search->at_least);
    g_autofree char *edges = sm_text_count(sm_automaton_edges(task->machine).count, "transition");
    g_autofree char *bounds = sm_sizing_bounds(search);
    if (is_minimal(task))
        return g_strdup_printf("%s, %s, proved minimal", states, edges);
    return g_strdup_printf("%s, %s, not proved minimal: %s", states, edges, bounds);
}

static json_t *contradiction_json(const SmSynthesis *synthesis)
{
    json_t *sides = json_array();
    for (size_t side = 0, step; side < 2; side++) {
        const SmPlace place = sm_synthesis_place(synthesis, synthesis->contradiction[side], &step);
        json_array_append_new(sides,
                              json_pack("{ss so so}", "file", place.file, "line",
                                        sm_json_size(place.line), "step", sm_json_size(step)));
    }
    return sides;
}

static json_t *search_json(const SmSizing *search)
{
    json_t *findings = json_array();
    for (size_t i = 0; i < search->findings->len; i++) {
        const SmFinding finding = g_array_index(search->findings, SmFinding, i);
        json_array_append_new(findings,
                              json_pack("{so sb ss}", "states", sm_json_size(finding.states),
                                        "found", finding.found, "how", sm_finding_reason(finding)));
    }
    return json_pack("{so so so}", "lower_bound", sm_json_size(search->at_least), "upper_bound",
                     sm_json_size(search->best->size), "search", findings);
}

static json_t *result_json(const Task *task, const SmModel *model)
{
    const SmSynthesis *synthesis = task->synthesis;
    json_t *json =
        json_pack("{so sb so so so sf}", "states",
                  model ? sm_json_size(sm_automaton_size(task->machine)) : json_null(), "minimal",
                  is_minimal(task), "transitions",
                  model ? sm_json_size(sm_automaton_edges(task->machine).count) : json_null(),
                  "scenarios", sm_json_size(sm_traces_count(synthesis->scenarios)), "tree_nodes",
                  sm_json_size(synthesis->problem->tree->size), "seconds", seconds_of(task));
    if (task->search)
        json_object_update_new(json, search_json(task->search));
    else
        json_object_set_new(json, "contradiction", contradiction_json(synthesis));
    if (model)
        json_object_set_new(json, "machine", sm_model_to_json(model));
    return json;
}

static bool deliver(const Task *task, GError **error)
{
    g_autofree char *summary = summary_of(task);
    g_autoptr(SmModel) model = task->machine ? sm_model_new(task->machine, NULL, NULL) : NULL;
    g_autoptr(GString) dot = model ? sm_machine_to_dot(task->machine, summary) : NULL;
    if (model && task->output &&
        !(sm_path_has_extension(task->output, "gv dot")
              ? sm_output_write(task->output, dot->str, dot->len, error)
              : sm_model_save(model, task->output, error)))
        return false;
    report_clear_progress();
    const bool json = report_wants_json(task->invocation);
    if (json)
        report_json(result_json(task, model));
    else if (model && task->output)
        puts(summary);
    else if (model)
        fputs(dot->str, stdout);
    if (!model || (!json && !task->output))
        report_note("%s", summary);
    if (task->search && !sm_sizing_is_settled(task->search))
        report_note("the search stopped early: %s", task->search->too_large
                                                        ? "the formula would not fit in memory"
                                                    : interrupted ? "it was interrupted"
                                                                  : "the time is up");
    return true;
}

static Status run(const Invocation *invocation, GError **error)
{
    g_auto(Task) task = {.invocation = invocation,
                         .options = settings_values(invocation->settings, &synth_settings),
                         .began = g_get_monotonic_time()};
    const size_t wanted = task.options->states;
    if (!check_outputs(&task, error))
        return STATUS_FAILED;
    g_autoptr(SmTraces) scenarios =
        sm_scenarios_read(invocation->operands, invocation->progress, error);
    if (!scenarios || !(task.synthesis = sm_synthesis_new(scenarios, error)) ||
        (wanted && !write_formula(&task, wanted, error)))
        return STATUS_FAILED;
    if (!task.synthesis->contradiction[0]) {
        search(&task);
        if (!make_machine(&task, error))
            return STATUS_FAILED;
    }
    if (!deliver(&task, error))
        return STATUS_FAILED;
    return task.machine && (!wanted || task.search->best->size <= wanted) ? STATUS_DONE : STATUS_NO;
}

const Command synth_command = {
    .name = "synth",
    .operands = "SCENARIOS...",
    .summary = "Find the smallest guarded machine that fits test scenarios",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .groups =
        (const SettingGroup *const[]){&synth_settings, &output_settings, &report_settings, NULL},
    .run = run,
};
