#include "synth/synthesis.h"
#include "base/shared.h"
#include "synth/replay.h"
#include "synth/steps.h"

static bool *clashes_of(const SmEvents *events, GError **error)
{
    g_autoptr(SmSteps) steps = sm_steps_new();
    g_autoptr(GPtrArray) list = sm_steps_of_events(steps, events, error);
    return list ? sm_steps_clashes(steps, list, error) : NULL;
}

static size_t first_scenario(const SmSynthesis *synthesis, SmNode node)
{
    return synthesis->problem->tree->example[node];
}

SmSynthesis *sm_synthesis_new(const SmTraces *scenarios, GError **error)
{
    bool *clashes = clashes_of(sm_traces_events(scenarios), error);
    if (!clashes)
        return NULL;
    g_autoptr(SmTree) tree = sm_tree_new(scenarios, NULL);
    SmSynthesis *synthesis = g_atomic_rc_box_new0(SmSynthesis);
    synthesis->scenarios = sm_traces_ref(scenarios);
    synthesis->problem = sm_problem_new(tree, clashes, NULL);
    synthesis->conflicts = sm_conflicts_new(synthesis->problem);
    SmNode pair[2];
    if (sm_problem_contradiction(synthesis->problem, pair)) {
        const bool swap = first_scenario(synthesis, pair[0]) > first_scenario(synthesis, pair[1]);
        synthesis->contradiction[0] = pair[swap];
        synthesis->contradiction[1] = pair[!swap];
    }
    return synthesis;
}

static void clear_synthesis(void *data)
{
    SmSynthesis *synthesis = data;
    sm_conflicts_free(synthesis->conflicts);
    sm_problem_free(synthesis->problem);
    sm_traces_unref(synthesis->scenarios);
}

SM_DEFINE_SHARED(SmSynthesis, sm_synthesis, clear_synthesis)

SmPlace sm_synthesis_place(const SmSynthesis *synthesis, SmNode node, size_t *step)
{
    g_autoptr(GArray) prefix = sm_tree_prefix(synthesis->problem->tree, node);
    *step = prefix->len;
    return sm_traces_place(synthesis->scenarios, first_scenario(synthesis, node), 0);
}

const char *sm_synthesis_clash_reason(const SmSynthesis *synthesis, const SmNode nodes[2])
{
    const SmTree *tree = synthesis->problem->tree;
    return sm_events_call(tree->events, tree->label[nodes[0]]) ==
                   sm_events_call(tree->events, tree->label[nodes[1]])
               ? "the same input gives different actions"
               : "the guards overlap without being equal";
}

char *sm_synthesis_contradiction(const SmSynthesis *synthesis)
{
    const SmNode *nodes = synthesis->contradiction;
    if (!nodes[0])
        return NULL;
    const SmTree *tree = synthesis->problem->tree;
    size_t step;
    const SmPlace first = sm_synthesis_place(synthesis, nodes[0], &step),
                  second = sm_synthesis_place(synthesis, nodes[1], &step);
    return g_strdup_printf("%s:%zu and %s:%zu contradict each other at step %zu: %s, "
                           "\"%s\" and \"%s\"",
                           first.file, first.line, second.file, second.line, step,
                           sm_synthesis_clash_reason(synthesis, nodes),
                           sm_events_name(tree->events, tree->label[nodes[0]]),
                           sm_events_name(tree->events, tree->label[nodes[1]]));
}

SmAutomaton *sm_synthesis_machine(const SmSynthesis *synthesis, const SmColouring *answer,
                                  GError **error)
{
    g_autoptr(SmAutomatonBuilder) builder = sm_colouring_merge(synthesis->problem, answer, true);
    for (SmState state = 0; state < answer->size; state++) {
        g_autofree char *name = g_strdup_printf("%u", state);
        sm_automaton_builder_set_name(builder, state, name);
    }
    g_autoptr(SmAutomaton) machine = sm_automaton_builder_finish(builder);
    g_autoptr(GArray) missteps = sm_replay(machine, synthesis->scenarios, error);
    if (!missteps)
        return NULL;
    if (missteps->len) {
        const SmPlace place = sm_traces_place(
            synthesis->scenarios, g_array_index(missteps, SmMisstep, 0).breach.trace, 0);
        sm_fail_at(error, place.file, place.line,
                   "the machine found fails this scenario, which is a fault in " PACKAGE_NAME);
        return NULL;
    }
    return g_steal_pointer(&machine);
}

GString *sm_machine_to_dot(const SmAutomaton *machine, const char *comment)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "# %s\ndigraph Automaton {\n    node [shape = circle];\n"
                    "    0 [style = \"bold\"];\n",
                    comment);
    /* The names of steps hold neither quotes nor backslashes. */
    const SmEdges edges = sm_automaton_edges(machine);
    for (const SmEdge *edge = edges.items; edge < edges.items + edges.count; edge++)
        g_string_append_printf(text, "    %u -> %u [label = \"%s \"];\n", edge->source,
                               edge->target,
                               sm_events_name(sm_automaton_events(machine), edge->event));
    return g_string_append(text, "}\n");
}
