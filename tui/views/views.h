#ifndef VIEWS_H
#define VIEWS_H
#include "workbench/workbench.h"

/* The seven steps of the method, and the views that keys lead to. */
extern const View traces_view, reachability_view, candidates_view, automaton_view, rules_view,
    refine_view, try_view, samples_view, evidence_view, check_view, compare_view;

/* Wider than this, views set their panes side by side. */
enum { WIDE = 130 };

/* common.c */

/* The results that a view draws. If there are none yet, it says why in area and returns NULL. */
const SmSnapshot *view_await(Workbench *workbench, SmStage stage, Area area);
const SmModel *view_await_model(Workbench *workbench, Area area);

/* The mined results behind workbench_model(), or NULL if that is another. */
const SmSnapshot *view_mined(const Workbench *workbench);

/* The traces that go with workbench_model(), or NULL. */
const SmTraces *view_traces(const Workbench *workbench);

/* Both make one step to undo, and say its label. The first takes the request over. */
void view_change(Workbench *workbench, SmRequest *request, const char *label_format, ...)
    G_GNUC_PRINTF(3, 4);
void view_decide(Workbench *workbench, SmDecisionKind kind, const char *subject, const char *value,
                 bool on, const char *label_format, ...) G_GNUC_PRINTF(6, 7);

/* The texts below are to be freed with g_free(). */
char *automaton_size_text(const SmAutomaton *automaton); /* "5 states, 12 transitions" */
char *model_summary(const Workbench *workbench);

/* words.c, likewise */

/* At most the first events of a word that fit in a wide window; "(empty)" if there are none. */
char *word_text(const SmEvents *events, SmWord word);
/* The end of a word, in at most width columns. */
char *word_tail(const SmEvents *events, SmWord word, int width);
char *place_text(SmPlace place); /* "FILE:LINE", without the folder */

/* Whether the names, with spaces between them, hold text. */
bool word_matches(const SmEvents *events, SmWord word, const char *text);

/* A word wrapped over the rows that it needs, with the event at position marked, or the end. */
void word_draw(Area *area, const SmEvents *events, SmWord word, size_t position, int most_rows);

/* The transitions, as SmEdge, of one run on as much of the word as the automaton allows. */
GArray *word_run(const SmAutomaton *automaton, SmWord word);

static inline SmWord word_from(SmWord word, size_t first)
{
    return first < word.length ? (SmWord){word.events + first, word.length - first} : (SmWord){0};
}

static inline SmEdges edges_of(const GArray *edges)
{
    return (SmEdges){(const SmEdge *)(const void *)edges->data, edges->len};
}

/* reachability.c */

/* Fails if the method makes no plot. Needs NEEDS_PLOT. */
const SmSnapshot *reachability_snapshot(const Workbench *workbench, GError **error);
SmEpsRange reachability_range(const Workbench *workbench);
double reachability_eps(Workbench *workbench);

/* candidates.c */

/* Has the cursor go to the row that holds eps; for NAN, to the chosen one. */
void candidates_select(Workbench *workbench, double eps);

/* samples.c */

/* Adds a copy of each name that :sample takes. */
void samples_add_names(Workbench *workbench, GPtrArray *names);

/* evidence.c */

/* Shows places in traces. It takes over places, which are SmBreach. With a model, each comes with
 * what that allows instead. */
void evidence_show(Workbench *workbench, const SmTraces *traces, GArray *places,
                   const SmModel *model, const char *title_format, ...) G_GNUC_PRINTF(5, 6);
#endif
