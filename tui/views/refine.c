#include "refine.h"
#include "base/text.h"
#include <math.h>

static void clear(void *state)
{
    Refine *refine = state;
    g_clear_pointer(&refine->snapshot, sm_snapshot_unref);
    g_clear_pointer(&refine->witness, g_array_unref);
    diagram_clear(&refine->before);
    diagram_clear(&refine->after);
}

Refine *refine_of(Workbench *workbench)
{
    Refine *refine = workbench_state(workbench, &refine_view);
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_MODEL);
    if (snapshot && refine->snapshot != snapshot) {
        g_clear_pointer(&refine->snapshot, sm_snapshot_unref);
        refine->snapshot = sm_snapshot_ref(snapshot);
        refine->cursor.row = snapshot->applied;
        refine->illustrated = NULL;
    }
    return snapshot ? refine : NULL;
}

static const SmStep *step_at(const Refine *refine, size_t index)
{
    return index < refine->snapshot->steps->len ? refine->snapshot->steps->pdata[index] : NULL;
}

const SmStep *refine_selected(const Refine *refine)
{
    return refine ? step_at(refine, refine->cursor.row) : NULL;
}

static const SmRated *rated_before(const Refine *refine, size_t index)
{
    const SmCandidate *chosen = refine->snapshot->candidates->pdata[refine->snapshot->chosen];
    return index > 0 ? &step_at(refine, index - 1)->after : &chosen->rated;
}

static void illustrate(Refine *refine)
{
    enum { QUICK_PAIRS = 10000 };
    const SmStep *step = refine_selected(refine);
    if (step && refine->illustrated == step)
        return;
    refine->illustrated = step;
    g_clear_pointer(&refine->witness, g_array_unref);
    if (!step || step->counterexample)
        return;
    const SmAutomaton *sides[] = {rated_before(refine, refine->cursor.row)->automaton,
                                  step->after.automaton};
    if (sm_automaton_size(sides[0]) * sm_automaton_size(sides[1]) > QUICK_PAIRS)
        return;
    for (int side = 0; side < 2 && !refine->witness; side++) {
        g_autoptr(GPtrArray) words = sm_automaton_surplus(sides[side], sides[!side], 1, NULL);
        refine->witness = words->len ? g_array_ref(words->pdata[0]) : NULL;
        refine->witness_is_lost = side == 0;
    }
}

static const char *kind_name(const SmStep *step)
{
    static const char *const names[] = {
        [SM_STEP_POLISH] = "polish",
        [SM_STEP_RULE] = "rule",
        [SM_STEP_SIDE_RULE] = "side rule",
        [SM_STEP_NEGATIVE] = "negative",
    };
    return names[step->kind];
}

static void fill(const void *data, size_t index, Row *row)
{
    const Refine *refine = data;
    const SmStep *step = step_at(refine, index);
    const bool applied = index < refine->snapshot->applied;
    row_add(row, applied ? STYLE_GOOD : STYLE_FAINT, "%s", !step ? "" : applied ? "[x]" : "[ ]");
    row_add(row, STYLE_FAINT, "%s", step ? kind_name(step) : "");
    row_add(row, STYLE_PLAIN, "%s",
            !step        ? "the result"
            : step->rule ? step->rule->text
                         : step->summary);
    row_add_count(
        row, STYLE_PLAIN,
        sm_automaton_size((step ? &step->after : rated_before(refine, index))->automaton));
}

static Table table(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    static const Column columns[] = {{"", .width = 3},
                                     {"kind", .width = 9},
                                     {.title = "step"},
                                     {"states", 6, .right = true},
                                     {0}};
    Refine *refine = refine_of(workbench);
    if (!refine)
        return (Table){0};
    return (Table){&refine->cursor, columns, refine->snapshot->steps->len + 1, fill,
                   .data = refine};
}

static void add_change(GString *text, const char *name, int digits, double before, double after)
{
    if (isnan(before) || isnan(after))
        return;
    g_string_append_printf(text, "%s%s %.*f", text->len ? ", " : "", name, digits, before);
    if (fabs(after - before) >= pow(10, -digits) / 2)
        g_string_append_printf(text, "→%.*f", digits, after);
}

static void draw_change(const SmRated *before, const SmRated *after, Area *area)
{
    g_autoptr(GString) text = g_string_new(NULL);
    add_change(text, "states", 0, (double)sm_automaton_size(before->automaton),
               (double)sm_automaton_size(after->automaton));
    add_change(text, "length", 0, before->length, after->length);
    add_change(text, "ref. F", 1, 100 * before->reference.f, 100 * after->reference.f);
    add_change(text, "F", 1, 100 * before->estimated.f, 100 * after->estimated.f);
    add_change(text, "precision", 1, 100 * before->estimated.precision,
               100 * after->estimated.precision);
    add_change(text, "recall", 1, 100 * before->estimated.recall, 100 * after->estimated.recall);
    area_say_within(area, 2,
                    after->estimated.recall < before->estimated.recall ? STYLE_BAD : STYLE_ACCENT,
                    text->str);
}

static void draw_example(const char *label, const SmEvents *events, const GArray *word,
                         size_t position, Area *area)
{
    Area rest = *area;
    area_take_left(&rest, area_put(rest, 0, 0, STYLE_FAINT, label));
    word_draw(&rest, events, sm_word_of(word), position, 2);
    area_take_top(area, rest.y - area->y);
}

static void describe_step(const Workbench *workbench, const Refine *refine, Area *area)
{
    const size_t index = refine->cursor.row, applied = refine->snapshot->applied;
    const SmStep *step = step_at(refine, index);
    const SmRated *before = rated_before(refine, index);
    const char *remark = step->rule ? workbench_remark_on(workbench, step->rule) : NULL;
    area_line(area, STYLE_BOLD, "Refine: %s %zu of %u, %s%s%s%s",
              step->counterexample ? "violation" : "step", index + 1, refine->snapshot->steps->len,
              kind_name(step),
              index < applied   ? " (applied)"
              : index > applied ? " (ahead)"
                                : "",
              remark ? "; " : "", remark ? remark : "");
    if (step->rule && !strstr(step->summary, step->rule->text))
        area_say_within(area, 2, STYLE_WARNING, step->rule->text);
    const SmEvents *events = sm_automaton_events(before->automaton);
    if (step->counterexample)
        draw_example("counterexample: ", events, step->counterexample->word,
                     step->counterexample->position, area);
    area_say_within(area, area->height > 24 ? 5 : 3, STYLE_PLAIN, step->summary);
    if (refine->witness)
        draw_example(refine->witness_is_lost ? "now rejects: " : "now accepts: ", events,
                     refine->witness, SIZE_MAX, area);
    draw_change(before, &step->after, area);
}

static void describe_result(const Refine *refine, Area *area)
{
    const SmSnapshot *snapshot = refine->snapshot;
    const size_t count = snapshot->steps->len;
    if (count == 0)
        area_line(area, STYLE_BOLD,
                  "Refine: no violations, and nothing to polish. x exports the model.");
    else if (snapshot->applied == count)
        area_line(area, STYLE_BOLD, "Refine: done, %zu of %zu steps applied. x exports the model.",
                  count, count);
    else
        area_line(area, STYLE_BOLD, "Refine: what all %zu steps would give. A applies them.",
                  count);
    draw_change(rated_before(refine, 0), rated_before(refine, count), area);
    if (snapshot->lost->len > 0)
        area_line(area, STYLE_BAD, "The model rejects %u of the traces; b shows them.",
                  snapshot->lost->len);
    const GPtrArray *left = snapshot->unrepaired;
    for (size_t i = 0; left && i < MIN(left->len, 2); i++)
        area_line(area, STYLE_WARNING, "still violated (%zu of %u): %s", i + 1, left->len,
                  ((const SmRule *)left->pdata[i])->text);
    const GPtrArray *notes = snapshot->notes;
    for (size_t i = 0; notes && i < MIN(notes->len, area->height > 24 ? 4U : 1U); i++)
        area_say_within(area, 2, STYLE_WARNING, notes->pdata[i]);
}

/* The counterexample up to its offending event, or else the witness; it may be empty. */
static SmWord traced_word(const Refine *refine)
{
    const SmStep *step = refine_selected(refine);
    if (!step || !step->counterexample)
        return refine->witness ? sm_word_of(refine->witness) : (SmWord){0};
    SmWord word = sm_word_of(step->counterexample->word);
    word.length = MIN(word.length, step->counterexample->position + 1);
    return word;
}

static GArray *run_of(const SmCounterexample *example, SmWord word)
{
    GArray *run = g_array_new(false, false, sizeof(SmEdge));
    for (size_t i = 0; i < word.length; i++) {
        const SmEdge edge = {g_array_index(example->states, SmState, i),
                             g_array_index(example->states, SmState, i + 1), word.events[i], 0};
        g_array_append_val(run, edge);
    }
    return run;
}

/* The same sequence is traced on both sides, as far as each allows it. */
static void draw_side(Workbench *workbench, Refine *refine, bool after, Area area)
{
    const SmStep *step = refine_selected(refine);
    const size_t steps_done = step    ? refine->cursor.row + after
                              : after ? refine->snapshot->steps->len
                                      : 0;
    const SmAutomaton *automaton = rated_before(refine, steps_done)->automaton;
    const SmCounterexample *example = step && !after ? step->counterexample : NULL;
    const SmWord word = traced_word(refine);
    g_autoptr(GArray) run = example ? run_of(example, word) : word_run(automaton, word);
    Showing showing =
        word.length ? diagram_showing_run(automaton, edges_of(run)) : diagram_showing(automaton);
    if (example && example->position < run->len) {
        showing.emphasis.culprit = &g_array_index(run, SmEdge, example->position);
        showing.emphasis.selected.source = SM_NO_STATE;
        showing.follow = *showing.emphasis.culprit;
    }
    g_autofree char *size = automaton_size_text(automaton);
    area_heading(&area, "%s: %s", after ? "after" : "before", size);
    diagram_draw(after ? &refine->after : &refine->before, workbench, &showing, area);
}

static void draw(Workbench *workbench, void *state, Area area)
{
    Refine *refine = state;
    if (!view_await(workbench, SM_STAGE_MODEL, area))
        return;
    const Table steps = table(workbench, state);
    Area text = area;
    Area list = area_take_right(&text, area.width >= WIDE ? area.width * 9 / 20 : 0);
    list.height = list.width ? MIN(MIN(area.height / 4, (int)steps.count + 1), list.height) : 0;
    area_divider(&list);
    table_draw(&steps, list);
    illustrate(refine);
    if (refine_selected(refine))
        describe_step(workbench, refine, &text);
    else
        describe_result(refine, &text);
    area_take_top(&area, MAX(text.y - area.y, list.height));
    const Sides sides = steps.count == 1 ? SHOW_AFTER : refine->sides;
    if (sides == SHOW_BOTH) {
        draw_side(workbench, refine, false, area_take_left(&area, area.width / 2 - 1));
        area_divider(&area);
    }
    draw_side(workbench, refine, sides != SHOW_BEFORE, area);
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *state, Motion motion)
{
    diagram_scroll(&((Refine *)state)->before, motion);
    diagram_scroll(&((Refine *)state)->after, motion);
}

static const SmRule *rule(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    const SmStep *step = refine_selected(refine_of(workbench));
    return step ? step->rule : NULL;
}

static void explain(Workbench *workbench, G_GNUC_UNUSED void *state, GString *text)
{
    const Refine *refine = refine_of(workbench);
    if (!refine)
        return;
    g_string_append_printf(
        text,
        "Clustering merges some moments that it should not, so the candidate allows too much. "
        "Refinement mends that in %u steps, of which %zu are applied.\n\nA polish step merges or "
        "splits states to shorten the description. For a rule, a model checker finds a shortest "
        "counterexample: a sequence that the automaton accepts and the rule forbids. It is drawn "
        "heavy, with the offending event in brackets and marked on the graph. The repair splits "
        "states, so that the automaton remembers whether the rule is in force.\n\nIf the "
        "counterexample is in fact legal, the rule is an accident of the traces: reject it.",
        refine->snapshot->steps->len, refine->snapshot->applied);
    const SmStep *step = refine_selected(refine);
    if (step)
        g_string_append_printf(text, "\n\nThis step: %s", step->summary);
}

static const char *reject_hint(Workbench *workbench)
{
    return workbench_rule(workbench) ? "reject rule" : NULL;
}

static const Binding bindings[] = {
    {"a Enter", "refine apply", .hint = "apply", .help = "Apply the step, and any before it"},
    {"s", "refine skip", .hint = "skip", .help = "Leave this step out"},
    {"r", "refine reject", .hint_now = reject_hint, .help = "Switch the step's rule off"},
    {"A", "refine all", .hint = "all", .help = "Apply all the steps"},
    {"u", "undo", .hint = "undo"},
    {"↑↓ k/j", "move down", .hint = "browse", .help = "Look at earlier and later steps"},
    {"Tab", .command = "sides"},
    {"b", "check", .help = "List the traces that the model rejects"},
    {0},
};

const View refine_view = {"Refine",
                          sizeof(Refine),
                          clear,
                          draw,
                          table,
                          .scroll = scroll,
                          .explain = explain,
                          .rule = rule,
                          .actions = refining_actions,
                          .bindings = bindings};
