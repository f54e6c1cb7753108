/* The traces behind a state, a transition, an event or a rule. */
#include "base/text.h"
#include "excerpts.h"

typedef struct {
    char *title;
    Excerpts excerpts;
} Evidence;

static void clear(void *state)
{
    Evidence *evidence = state;
    g_free(evidence->title);
    excerpts_clear(&evidence->excerpts);
}

void evidence_show(Workbench *workbench, const SmTraces *traces, GArray *places,
                   const SmModel *model, const char *title_format, ...)
{
    Evidence *evidence = workbench_state(workbench, &evidence_view);
    va_list arguments;
    va_start(arguments, title_format);
    g_free(evidence->title);
    evidence->title = g_strdup_vprintf(title_format, arguments);
    va_end(arguments);
    const SmRequest *request = workbench_request(workbench);
    excerpts_set(&evidence->excerpts, traces, places, model,
                 request ? request->options.partial : SM_PARTIAL_NONE);
    workbench_show(workbench, &evidence_view);
}

static void draw(G_GNUC_UNUSED Workbench *workbench, void *state, Area area)
{
    Evidence *evidence = state;
    g_autofree char *count = sm_text_count(evidence->excerpts.places->len, "trace");
    area_line(&area, STYLE_BOLD, "%s %s", count, evidence->title);
    excerpts_draw(&evidence->excerpts, area);
}

static Table table(G_GNUC_UNUSED Workbench *workbench, void *state)
{
    return excerpts_table(&((Evidence *)state)->excerpts);
}

static void explain(G_GNUC_UNUSED Workbench *workbench, void *state, GString *text)
{
    const Evidence *evidence = state;
    g_string_append_printf(text,
                           "These are the traces %s. Each row gives the file and the line of "
                           "the event in brackets, so that you can look it up in the log itself.",
                           evidence->title);
}

static bool run_lines(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                      G_GNUC_UNUSED GError **error)
{
    const Evidence *evidence = workbench_state(workbench, &evidence_view);
    excerpts_pop_up(&evidence->excerpts, workbench);
    return true;
}

const View evidence_view = {
    "Evidence",
    sizeof(Evidence),
    clear,
    draw,
    table,
    .explain = explain,
    .actions = (const Action[]){{"evidence-lines", "", "List the trace's events by file and line",
                                 run_lines, .passive = true},
                                {0}},
    .bindings = (const Binding[]){{"Enter", "evidence-lines", .hint = "lines"},
                                  {"Esc", "back", .hint = "back"},
                                  {0}},
};
