/* Two automata side by side, and the shortest sequences that tell them apart. */
#include "diagram.h"
#include "model/formats.h"
#include "views.h"
#include "workbench/commands.h"

enum { SIDES = 2, EXAMPLES = 20 };

/* All but the automata is filled in by the job. */
typedef struct {
    SmAutomaton *automata[SIDES];
    GPtrArray *surplus[SIDES]; /* the words that this side alone accepts */
    bool complete[SIDES];
    SmScore score;
} Difference;

typedef struct {
    char *names[SIDES];
    Difference difference;
    Diagram diagrams[SIDES];
    Cursor cursor;
} Compare;

static void difference_clear(Difference *difference)
{
    for (size_t side = 0; side < SIDES; side++) {
        g_clear_pointer(&difference->automata[side], sm_automaton_unref);
        g_clear_pointer(&difference->surplus[side], g_ptr_array_unref);
    }
}

static void difference_free(void *data)
{
    difference_clear(data);
    g_free(data);
}

static void clear(void *state)
{
    Compare *compare = state;
    difference_clear(&compare->difference);
    for (size_t side = 0; side < SIDES; side++) {
        g_free(compare->names[side]);
        diagram_clear(&compare->diagrams[side]);
    }
}

static bool tell_apart(void *data, G_GNUC_UNUSED const SmProgress *progress,
                       G_GNUC_UNUSED GError **error)
{
    Difference *difference = data;
    for (size_t side = 0; side < SIDES; side++)
        difference->surplus[side] =
            sm_automaton_surplus(difference->automata[side], difference->automata[!side], EXAMPLES,
                                 &difference->complete[side]);
    difference->score = sm_reference_score(difference->automata[0], difference->automata[1]);
    return true;
}

static void take_difference(Workbench *workbench, void *data, G_GNUC_UNUSED const GError *error)
{
    Compare *compare = workbench_state(workbench, &compare_view);
    Difference *difference = data;
    difference_clear(&compare->difference);
    compare->difference = *difference;
    *difference = (Difference){0};
}

void workbench_compare(Workbench *workbench, const SmAutomaton *left, const char *left_name,
                       const SmAutomaton *right, const char *right_name)
{
    static const Job job = {"comparing", tell_apart, take_difference, difference_free, false};
    Compare *compare = workbench_state(workbench, &compare_view);
    const Difference asked = {.automata = {sm_automaton_ref(left), sm_automaton_ref(right)}};
    job_start(workbench, &job, g_memdup2(&asked, sizeof asked));
    difference_clear(&compare->difference);
    for (size_t side = 0; side < SIDES; side++) {
        g_free(compare->names[side]);
        compare->names[side] = g_strdup(side ? right_name : left_name);
        compare->difference.automata[side] = sm_automaton_ref(asked.automata[side]);
    }
    compare->cursor = (Cursor){0};
    workbench_show(workbench, &compare_view);
}

/* The two lists take turns, so that the shortest of each are in sight. */
static SmWord word_at(const Difference *difference, size_t index, size_t *side)
{
    const size_t lengths[SIDES] = {difference->surplus[0]->len, difference->surplus[1]->len};
    const size_t paired = MIN(lengths[0], lengths[1]);
    *side = index < 2 * paired ? index % 2 : lengths[1] > paired;
    return sm_word_of(
        difference->surplus[*side]->pdata[index < 2 * paired ? index / 2 : index - paired]);
}

static void fill(const void *data, size_t index, Row *row)
{
    const Compare *compare = data;
    size_t side;
    const SmWord word = word_at(&compare->difference, index, &side);
    g_autofree char *text =
        word_text(sm_automaton_events(compare->difference.automata[side]), word);
    row_add(row, style_of_series(side), "%s", compare->names[side]);
    row_add(row, STYLE_PLAIN, "%s", text);
}

static Table table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    static const Column columns[] = {{"accepted only by", .width = 18}, {.title = "sequence"}, {0}};
    Compare *compare = state;
    GPtrArray *const *surplus = compare->difference.surplus;
    return (Table){&compare->cursor, columns, surplus[0] ? surplus[0]->len + surplus[1]->len : 0,
                   fill, .data = compare};
}

static GArray *selected_run(Compare *compare, size_t side)
{
    const Difference *difference = &compare->difference;
    const SmAutomaton *automaton = difference->automata[side];
    if (compare->cursor.row >= table(NULL, compare).count)
        return word_run(automaton, (SmWord){0});
    size_t owner;
    const SmWord word = word_at(difference, compare->cursor.row, &owner);
    g_autofree SmEvent *map = sm_events_map(sm_automaton_events(difference->automata[owner]),
                                            sm_automaton_events(automaton));
    g_autofree SmEvent *events = g_new(SmEvent, word.length);
    for (size_t i = 0; i < word.length; i++)
        events[i] = map[word.events[i]];
    return word_run(automaton, (SmWord){events, word.length});
}

static void draw_side(Workbench *workbench, Compare *compare, size_t side, Area area)
{
    const SmAutomaton *automaton = compare->difference.automata[side];
    g_autofree char *size = automaton_size_text(automaton);
    area_heading(&area, "%s: %s", compare->names[side], size);
    g_autoptr(GArray) run = selected_run(compare, side);
    const Showing showing = diagram_showing_run(automaton, edges_of(run));
    diagram_draw(&compare->diagrams[side], workbench, &showing, area);
}

static void draw(Workbench *workbench, void *state, Area area)
{
    Compare *compare = state;
    const Difference *difference = &compare->difference;
    const Table differences = table(workbench, state);
    if (!difference->surplus[0])
        area_line(&area, STYLE_PLAIN, "comparing…");
    else if (differences.count == 0)
        area_line(&area, STYLE_GOOD | STYLE_BOLD,
                  difference->complete[0] && difference->complete[1]
                      ? "The two accept exactly the same sequences."
                      : "No difference was found, but the search was cut short.");
    else
        area_say(&area, STYLE_BOLD, "%s against %s: precision %.1f, recall %.1f, F %.1f",
                 compare->names[0], compare->names[1], 100 * difference->score.precision,
                 100 * difference->score.recall, 100 * difference->score.f);
    if (differences.count > 0)
        table_draw(&differences,
                   area_take_top(&area, MIN((int)differences.count + 1, MAX(area.height / 4, 5))));
    draw_side(workbench, compare, 0, area_take_left(&area, area.width / 2 - 1));
    area_divider(&area);
    draw_side(workbench, compare, 1, area);
}

static void explain(G_GNUC_UNUSED Workbench *workbench, void *state, GString *text)
{
    const Compare *compare = state;
    if (!compare->difference.surplus[0])
        return;
    g_string_append_printf(
        text,
        "The list has the shortest sequences that one automaton accepts and the other does not; "
        "the selected one is traced on both, as far as each allows it. If you know whether the "
        "system can do that, you know which of the two is wrong.\n\n%s accepts %.1f%% of the "
        "random sentences of %s (precision), and the other way round it is %.1f%% (recall).",
        compare->names[1], 100 * compare->difference.score.precision, compare->names[0],
        100 * compare->difference.score.recall);
}

typedef struct {
    char *path; /* NULL for the reference */
    SmModel *models[SIDES];
    SmAutomaton *flat[SIDES];
} Pair;

static void pair_free(void *data)
{
    Pair *pair = data;
    for (size_t side = 0; side < SIDES; side++) {
        g_clear_pointer(&pair->models[side], sm_model_unref);
        g_clear_pointer(&pair->flat[side], sm_automaton_unref);
    }
    g_free(pair->path);
    g_free(pair);
}

static bool load_pair(void *data, G_GNUC_UNUSED const SmProgress *progress, GError **error)
{
    Pair *pair = data;
    if (pair->path)
        pair->models[1] = sm_model_load(pair->path, error);
    for (size_t side = 0; side < SIDES && pair->models[1] && (!side || pair->flat[0]); side++)
        pair->flat[side] = sm_model_flatten(pair->models[side], error);
    return pair->flat[1] != NULL;
}

static void show_pair(Workbench *workbench, void *data, const GError *error)
{
    const Pair *pair = data;
    const char *name = workbench_model_name(workbench);
    g_autofree char *other = g_path_get_basename(pair->path ? pair->path : "the reference");
    if (error)
        workbench_complain(workbench, error);
    else
        workbench_compare(workbench, pair->flat[0], name ? name : "the model", pair->flat[1],
                          other);
}

static bool run_compare(Workbench *workbench, const Arguments *arguments, GError **error)
{
    static const Job job = {"reading", load_pair, show_pair, pair_free, true};
    const SmRequest *request = workbench_request(workbench);
    if (arguments->count == 0 && !(request && request->reference))
        return sm_fail(error, SM_ERROR_USAGE, "name a model, or first :set reference MODEL");
    Pair pair = {.models = {sm_model_ref(workbench_model(workbench))}};
    if (arguments->count)
        pair.path = commands_path(arguments->words[0]);
    else
        pair.models[1] = sm_model_new(request->reference, NULL, NULL);
    job_start(workbench, &job, g_memdup2(&pair, sizeof pair));
    return true;
}

static void scroll(G_GNUC_UNUSED Workbench *workbench, void *state, Motion motion)
{
    for (size_t side = 0; side < SIDES; side++)
        diagram_scroll(&((Compare *)state)->diagrams[side], motion);
}

const View compare_view = {
    "Compare",
    sizeof(Compare),
    clear,
    draw,
    table,
    .scroll = scroll,
    .explain = explain,
    .actions = (const Action[]){{"compare", "[MODEL]",
                                 "Show where the model differs from another, or from the reference",
                                 run_compare, 0, 1, COMPLETE_PATHS, .needs = NEEDS_MODEL},
                                {0}},
    .bindings = (const Binding[]){{"Esc", "back", .hint = "back"}, {0}},
};
