#include "support/machines.h"
#include "trace/builder.h"
#include "trace/dependence.h"
#include "trace/selection.h"

Test(traces, events_split_into_call_and_outcome)
{
    const char *const cases[][3] = {{"isEmpty:TRUE", "isEmpty", "TRUE"},
                                    {"SYN/ACK", "SYN", "ACK"},
                                    {"T [x&y] (z1, z2)", "T [x&y]", "z1, z2"},
                                    {"std::sort", "std::sort", NULL},
                                    {"/home", "/home", NULL},
                                    {"note: done", "note: done", NULL}};
    g_autoptr(SmEvents) events = sm_events_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const SmEvent e = sm_events_intern(events, cases[i][0], strlen(cases[i][0]), NULL);
        cr_assert_str_eq(sm_events_call_name(events, sm_events_call(events, e)), cases[i][1]);
        cr_assert_eq(g_strcmp0(sm_events_outcome(events, e), cases[i][2]), 0);
    }
}

Test(traces, time_sorts_stably_and_gaps_cut)
{
    const struct {
        const char *name;
        int64_t time;
    } rows[] = {{"c", 2}, {"a", 1}, {"b", 1}, {"d", 50}};
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const size_t trace = sm_trace_builder_case(builder, "x", 1, i + 1, false, NULL);
        cr_assert(sm_trace_builder_add(builder, trace, rows[i].name, 1, i + 1, rows[i].time, NULL));
    }
    size_t reordered;
    g_autoptr(SmTraces) traces = sm_trace_builder_finish(builder, 10, &reordered);
    g_autofree char *first = sm_word_text(sm_traces_events(traces), sm_traces_word(traces, 0));
    cr_assert_str_eq(first, "a b c");
    cr_assert_eq(sm_traces_count(traces), 2);
    cr_assert_eq(sm_traces_place(traces, 0, 2).line, 1);
    cr_assert_eq(reordered, 1);
}

Test(traces, the_tree_counts_every_prefix)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 80, 1);
    g_autoptr(SmTree) tree = sm_tree_new(traces, NULL);
    size_t ends = 0;
    for (SmNode node = 0; node < tree->size; node++) {
        g_autoptr(GArray) prefix = sm_tree_prefix(tree, node);
        size_t passing = 0;
        for (size_t t = 0; t < 80; t++) {
            const SmWord word = sm_traces_word(traces, t);
            passing += sm_word_compare((SmWord){word.events, MIN(word.length, prefix->len)},
                                       sm_word_of(prefix)) == 0;
        }
        cr_assert_eq(tree->passing[node], passing);
        cr_assert(!node || sm_tree_child(tree, tree->parent[node], tree->label[node]) == node);
        ends += tree->ending[node];
    }
    cr_assert_eq(ends, 80);
}

Test(traces, the_covering_selection_has_every_pair_in_few_traces)
{
    g_autoptr(SmAutomaton) machine = test_file_machine();
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 300, 2);
    g_autoptr(SmTree) tree = sm_select_covering(traces, 10000);
    bool covered[6][6] = {0};
    for (SmNode node = 1; node < tree->size; node++)
        if (tree->parent[node])
            covered[tree->label[tree->parent[node]]][tree->label[node]] = true;
    for (size_t t = 0; t < 300; t++) {
        const SmWord word = sm_traces_word(traces, t);
        for (size_t i = 1; i < word.length; i++)
            cr_assert(covered[word.events[i - 1]][word.events[i]]);
    }
    cr_assert_lt(tree->variants[0], 25);
}

Test(traces, copies_are_doubted_and_independent_runs_are_not)
{
    g_autoptr(SmAutomaton) machine = test_automaton("0 a 0; 0 b 0; 0 c 0; 0 d 0", "0");
    g_autoptr(GString) lines = test_walks(machine, 500, 3);
    g_autofree char *thrice = g_strconcat(lines->str, lines->str, lines->str, NULL);
    g_autoptr(SmTraces) once = test_traces_of_lines(lines->str),
                        copied = test_traces_of_lines(thrice);
    g_autoptr(SmTree) independent = sm_tree_new(once, NULL), dependent = sm_tree_new(copied, NULL);
    cr_assert_eq(sm_doubt(independent), 0);
    cr_assert_eq(sm_doubt(dependent), 1);
}

static SmObserver guess_for(const char *edges, const char *accepting, const char *name)
{
    g_autoptr(SmAutomaton) machine = test_automaton(edges, accepting);
    g_autoptr(SmTraces) traces = test_walk_traces(machine, 300, 4);
    g_autoptr(SmTree) tree = sm_tree_new(traces, NULL);
    g_autofree SmObserver *observers = sm_observers_guess(tree, NULL);
    return observers[sm_events_call(tree->events, sm_events_find(tree->events, name))];
}

Test(traces, traces_overrule_a_name_that_only_looks_like_an_observer)
{
    const char *cursor =
        "0 hasNext:TRUE 0; 0 getSize 0; 0 getNext 1; 1 hasNext:FALSE 1; 1 getSize 1; 1 rewind 0";
    cr_assert(guess_for(cursor, "0 1", "getSize").observes);
    cr_assert_eq(guess_for(cursor, "0 1", "getNext").basis, SM_BY_TRACES);
    cr_assert_not(
        guess_for("0 a 0; 0 b 0; 0 fork 1; 1 getpid 2; 2 exec 0", "0", "getpid").observes);
}
