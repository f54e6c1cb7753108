#include "base/text.h"
#include "draw/chart.h"
#include "views.h"
#include "workbench/miner.h"
#include <math.h>

static void draw_losses(const Workbench *workbench, Area area)
{
    g_autoptr(GArray) losses = jobs_losses(workbench);
    const Curve curve = {"loss, in nats an event", "•", STYLE_ACCENT,
                         .y = (const double *)(void *)losses->data, .count = losses->len};
    if (losses->len > 1)
        chart_draw(&(Chart){&curve, 1, .x_title = "round"}, area_take_top(&area, 14));
}

const SmSnapshot *view_await(Workbench *workbench, SmStage stage, Area area)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, stage);
    if (snapshot)
        return snapshot;
    const JobStatus status = jobs_status(workbench);
    const GError *failure = miner_failure(workbench);
    area_take_top(&area, 1);
    area_take_left(&area, 2);
    area = area_take_left(&area, MIN(area.width - 2, 100));
    if (g_error_matches(failure, SM_ERROR, SM_ERROR_CANCELLED)) {
        area_say(&area, STYLE_WARNING, "The mining was cancelled. :mine goes on with it.");
    } else if (failure) {
        area_say(&area, STYLE_BAD, "%s\nu takes back the last change.", failure->message);
    } else if (status.title) {
        area_line(&area, STYLE_PLAIN, "Working: %s. Ctrl-C cancels.", status.task);
        chart_bar(area_take_top(&area, 2), STYLE_ACCENT, status.done);
        draw_losses(workbench, area);
    } else if (workbench_model(workbench)) {
        area_say(&area, STYLE_PLAIN,
                 "A model is open without traces. 4 draws it, 7 walks it, and :check FILE holds "
                 "traces against it.");
    } else {
        area_say(&area, STYLE_PLAIN,
                 "No traces are open. :open FILE reads some; :samples lists ours.");
    }
    return NULL;
}

const SmModel *view_await_model(Workbench *workbench, Area area)
{
    const SmModel *model = workbench_model(workbench);
    if (!model)
        view_await(workbench, SM_STAGE_MODEL, area);
    return model;
}

const SmSnapshot *view_mined(const Workbench *workbench)
{
    return workbench_model_name(workbench) ? NULL : workbench_snapshot(workbench, SM_STAGE_MODEL);
}

const SmTraces *view_traces(const Workbench *workbench)
{
    const SmSnapshot *mined = view_mined(workbench);
    const SmRequest *request = workbench_request(workbench);
    return mined ? mined->dataset->traces : request ? request->traces : NULL;
}

void view_change(Workbench *workbench, SmRequest *request, const char *label_format, ...)
{
    va_list arguments;
    va_start(arguments, label_format);
    g_autofree char *label = g_strdup_vprintf(label_format, arguments);
    va_end(arguments);
    workbench_change(workbench, request, label);
    workbench_say(workbench, "%s (u undoes it)", label);
}

void view_decide(Workbench *workbench, SmDecisionKind kind, const char *subject, const char *value,
                 bool on, const char *label_format, ...)
{
    va_list arguments;
    va_start(arguments, label_format);
    g_autofree char *label = g_strdup_vprintf(label_format, arguments);
    va_end(arguments);
    SmRequest *request = sm_request_copy(workbench_request(workbench));
    sm_request_decide(request, kind, subject, value, on);
    view_change(workbench, request, "%s", label);
}

char *automaton_size_text(const SmAutomaton *automaton)
{
    g_autofree char *states = sm_text_count(sm_automaton_size(automaton), "state");
    g_autofree char *edges = sm_text_count(sm_automaton_edges(automaton).count, "transition");
    return g_strdup_printf("%s, %s", states, edges);
}

char *model_summary(const Workbench *workbench)
{
    const SmModel *model = workbench_model(workbench);
    if (!model)
        return g_strdup("");
    const SmSnapshot *mined = view_mined(workbench);
    g_autofree char *size = automaton_size_text(model->automaton);
    GString *text = g_string_new(mined ? "model" : workbench_model_name(workbench));
    g_string_append_printf(text, ": %s", size);
    if (mined && mined->steps->len > 0)
        g_string_append_printf(text, "; refined %zu/%u", mined->applied, mined->steps->len);
    if (mined && mined->lost->len > 0)
        g_string_append_printf(text, "; rejects %u of the traces", mined->lost->len);
    if (mined && !isnan(mined->rated.reference.f))
        g_string_append_printf(text, "; reference F %.1f", 100 * mined->rated.reference.f);
    if (mined && mined->applied < mined->steps->len)
        g_string_append(text, "; press A to refine");
    return g_string_free(text, false);
}
