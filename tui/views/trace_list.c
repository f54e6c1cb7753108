/* Identical traces, grouped and counted; then the negative examples, and those set aside. */
#include "base/numeric.h"
#include "base/text.h"
#include "traces.h"

void trace_list_clear(TracesState *state)
{
    g_clear_pointer(&state->set_aside, g_ptr_array_unref);
    g_clear_pointer(&state->snapshot, sm_snapshot_unref);
    g_clear_pointer(&state->traces, sm_traces_unref);
    g_clear_pointer(&state->order, g_array_unref);
}

static int by_count(const void *a, const void *b, void *traces)
{
    return SM_COMPARE(sm_traces_group(traces, *(const uint32_t *)b).count,
                      sm_traces_group(traces, *(const uint32_t *)a).count);
}

/* Only repeated traces are sorted, as in a large log most are not. */
static GArray *order_groups(const SmTraces *traces)
{
    GArray *order = g_array_new(false, false, sizeof(uint32_t));
    const size_t count = sm_traces_group_count(traces);
    for (uint32_t group = 0; group < count; group++)
        if (sm_traces_group(traces, group).count > 1)
            g_array_append_val(order, group);
    g_array_sort_with_data(order, by_count, (void *)traces);
    for (uint32_t group = 0; group < count; group++)
        if (sm_traces_group(traces, group).count == 1)
            g_array_append_val(order, group);
    return order;
}

static void keep_up(const Workbench *workbench, TracesState *state)
{
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_TRACES);
    const SmTraces *traces =
        snapshot ? snapshot->dataset->traces : workbench_request(workbench)->traces;
    if (state->traces == traces && state->snapshot == snapshot)
        return;
    trace_list_clear(state);
    state->snapshot = snapshot ? sm_snapshot_ref(snapshot) : NULL;
    state->traces = sm_traces_ref(traces);
    state->order = order_groups(traces);
    state->set_aside =
        sm_decisions_in_force(snapshot ? snapshot->request->decisions : NULL, SM_DECIDE_SET_ASIDE);
    for (unsigned i = state->set_aside->len; i-- > 0;)
        if (!((const SmDecision *)state->set_aside->pdata[i])->on)
            g_ptr_array_remove_index(state->set_aside, i);
}

typedef struct {
    const SmTraces *traces; /* NULL for one that is set aside */
    SmTraceGroup group;
    const char *set_aside;
} Entry;

static size_t negative_groups(const TracesState *state)
{
    const SmTraces *negatives = state->snapshot ? state->snapshot->dataset->negatives : NULL;
    return negatives ? sm_traces_group_count(negatives) : 0;
}

static size_t entry_count(const TracesState *state)
{
    return state->order->len + negative_groups(state) + state->set_aside->len;
}

static Entry entry_at(const TracesState *state, size_t index)
{
    if (index < state->order->len)
        return (Entry){state->traces,
                       sm_traces_group(state->traces, g_array_index(state->order, uint32_t, index)),
                       NULL};
    index -= state->order->len;
    const SmTraces *negatives = state->snapshot->dataset->negatives;
    if (index < negative_groups(state))
        return (Entry){negatives, sm_traces_group(negatives, index), NULL};
    const SmDecision *decision = state->set_aside->pdata[index - negative_groups(state)];
    return (Entry){.set_aside = decision->subject};
}

static void fill(const void *data, size_t index, Row *row)
{
    const Entry entry = entry_at(data, index);
    if (!entry.traces) {
        row_add(row, STYLE_WARNING, "aside");
        row_add(row, STYLE_FAINT, "%s", entry.set_aside);
        return;
    }
    const bool negative = sm_traces_is_negative(entry.traces, entry.group.first);
    g_autofree char *text =
        word_text(sm_traces_events(entry.traces), sm_traces_word(entry.traces, entry.group.first));
    if (negative)
        row_add(row, STYLE_BAD, "wrong");
    else
        row_add_count(row, STYLE_ACCENT, entry.group.count);
    row_add(row, STYLE_PLAIN, "%s", text);
}

static bool matches(const void *data, size_t index, const char *text)
{
    const Entry entry = entry_at(data, index);
    return entry.traces ? word_matches(sm_traces_events(entry.traces),
                                       sm_traces_word(entry.traces, entry.group.first), text)
                        : text_matches(entry.set_aside, text);
}

Table trace_list_table(Workbench *workbench, TracesState *state)
{
    static const Column columns[] = {{"count", 6, .right = true}, {.title = "trace"}, {0}};
    keep_up(workbench, state);
    return (Table){&state->trace_cursor, columns, entry_count(state), fill, state, matches,
                   state->on_events};
}

static Entry selected(const TracesState *state)
{
    const size_t row = state->trace_cursor.row;
    return row < entry_count(state) ? entry_at(state, row) : (Entry){0};
}

void trace_list_draw_selected(const TracesState *state, Area area)
{
    const Entry entry = selected(state);
    if (!entry.traces) {
        area_heading(&area, "set aside; a takes it back");
        area_say(&area, STYLE_PLAIN, "%s", entry.set_aside ? entry.set_aside : "");
        return;
    }
    const SmWord word = sm_traces_word(entry.traces, entry.group.first);
    g_autofree char *where = place_text(sm_traces_place(entry.traces, entry.group.first, 0));
    g_autofree char *length = sm_text_count(word.length, "event");
    g_autofree char *squeezed = text_squeeze(where, area.width - text_width(length) - 6);
    area_heading(&area, "%s, %s", squeezed, length);
    word_draw(&area, sm_traces_events(entry.traces), word, SIZE_MAX, area.height);
}

void trace_list_show_places(Workbench *workbench, TracesState *state)
{
    keep_up(workbench, state);
    const Entry entry = selected(state);
    if (!entry.traces)
        return;
    GArray *places = g_array_new(false, false, sizeof(SmBreach));
    const size_t group = sm_traces_group_of(entry.traces, entry.group.first);
    for (size_t trace = entry.group.first; places->len < entry.group.count; trace++)
        if (sm_traces_group_of(entry.traces, trace) == group)
            g_array_append_vals(places, &(SmBreach){trace, SIZE_MAX}, 1);
    evidence_show(workbench, entry.traces, places, NULL, "with just these events");
}

bool trace_list_set_aside(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                          GError **error)
{
    TracesState *state = workbench_state(workbench, &traces_view);
    keep_up(workbench, state);
    const Entry entry = selected(state);
    if (entry.set_aside) {
        view_decide(workbench, SM_DECIDE_SET_ASIDE, entry.set_aside, NULL, false,
                    "took a trace back");
        return true;
    }
    if (state->on_events || entry.traces != state->traces)
        return sm_fail(error, SM_ERROR_USAGE, "select a positive trace first");
    g_autofree char *text = sm_word_text(sm_traces_events(entry.traces),
                                         sm_traces_word(entry.traces, entry.group.first));
    g_autofree char *count = sm_text_count(entry.group.count, "trace");
    view_decide(workbench, SM_DECIDE_SET_ASIDE, text, NULL, true, "set aside %s", count);
    return true;
}
