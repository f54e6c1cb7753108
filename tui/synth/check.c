#include "base/text.h"
#include "batch/report.h"
#include "commands.h"
#include "synth/replay.h"
#include "synth/scenarios.h"
#include <stdio.h>

/* What the machine can do in a state, as a NULL-terminated array that borrows the names. */
static const char **steps_from(const SmAutomaton *machine, SmState state)
{
    const SmEdges edges = sm_automaton_edges_from(machine, state);
    const char **names = g_new0(const char *, edges.count + 1);
    for (size_t i = 0; i < edges.count; i++)
        names[i] = sm_events_name(sm_automaton_events(machine), edges.items[i].event);
    return names;
}

/* Prints it, or with an array appends it there. */
static void report_misstep(const SmAutomaton *machine, const SmTraces *scenarios, SmMisstep misstep,
                           json_t *violations)
{
    const size_t trace = misstep.breach.trace, position = misstep.breach.position;
    const SmPlace place = sm_traces_place(scenarios, trace, position);
    const char *state = sm_automaton_state_name(machine, misstep.state);
    const char *step = sm_events_name(sm_traces_events(scenarios),
                                      sm_traces_word(scenarios, trace).events[position]);
    g_autofree const char **allowed = steps_from(machine, misstep.state);
    if (!violations) {
        g_autofree char *list = g_strjoinv("; ", (char **)allowed);
        printf("%s:%zu: step %zu, %s, is not allowed in state %s; allowed: %s\n", place.file,
               place.line, position + 1, step, state, *list ? list : "nothing");
        return;
    }
    json_t *names = json_array();
    for (const char **name = allowed; *name; name++)
        json_array_append_new(names, json_string(*name));
    json_array_append_new(violations,
                          json_pack("{ss so so so ss ss so}", "file", place.file, "line",
                                    sm_json_size(place.line), "trace", sm_json_size(trace),
                                    "position", sm_json_size(position), "event", step, "state",
                                    state, "allowed", names));
}

Status synth_check(const SmModel *model, const Invocation *invocation, GError **error)
{
    g_autoptr(SmTraces) scenarios =
        sm_scenarios_read(invocation->operands + 1, invocation->progress, error);
    g_autoptr(SmAutomaton) machine = scenarios ? sm_model_flatten(model, error) : NULL;
    if (!machine)
        return STATUS_FAILED;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) missteps = sm_replay(machine, scenarios, &cause);
    if (!missteps) {
        sm_fail_at(error, invocation->operands[0], 0, "%s", cause->message);
        return STATUS_FAILED;
    }
    report_clear_progress();
    json_t *violations = report_wants_json(invocation) ? json_array() : NULL;
    const size_t broken = missteps->len, count = sm_traces_count(scenarios);
    for (size_t i = 0; i < broken; i++)
        report_misstep(machine, scenarios, g_array_index(missteps, SmMisstep, i), violations);
    g_autofree char *some = sm_text_count(broken, ""), *all = sm_text_count(count, "scenario");
    if (violations)
        report_json(json_pack("{so so so}", "traces", sm_json_size(count), "broken_traces",
                              sm_json_size(broken), "violations", violations));
    else
        printf("%s of %s break%s the machine\n", some, all, broken == 1 ? "s" : "");
    return broken ? STATUS_NO : STATUS_DONE;
}
