/* Has Graphviz order and place the shapes. It runs as a process, since a call into its library
 * could not be cancelled. It is given sizes alone, never a name. */
#include "base/numeric.h"
#include "sketch.h"
#include <gio/gio.h>
#include <math.h>

#define CELLS_AN_INCH 4.0

typedef struct {
    double along, across;
} Place;

static void write_graph(GString *text, const Sketch *sketch, bool sideways)
{
    g_string_append_printf(text,
                           "digraph { splines=none; nodesep=%g; nslimit=20;\n"
                           "node [shape=box, fixedsize=true, label=\"\"];\n",
                           2 / CELLS_AN_INCH);
    for (size_t i = 0; i < sketch->shapes->len; i++) {
        const Rect rect = sketch_shape(sketch, i)->rect;
        g_string_append_printf(text, "%zu [height=1, width=%g];\n", i,
                               (sideways ? rect.height : rect.width) / CELLS_AN_INCH);
    }
    for (size_t i = sketch->boxes; i < sketch->shapes->len; i++) {
        const Shape *label = sketch_shape(sketch, i);
        const uint32_t count = g_array_index(label->captions, Caption, 0).count;
        g_string_append_printf(text, "%zu -> %zu -> %zu [weight=%u];\n",
                               MIN(label->ends[0], label->ends[1]), i,
                               MAX(label->ends[0], label->ends[1]), 1 + g_bit_storage(count) / 4);
    }
    g_string_append(text, "}\n");
}

static void keep_result(G_GNUC_UNUSED GObject *process, GAsyncResult *result, void *slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
}

static gboolean keep_waking(G_GNUC_UNUSED void *data)
{
    return G_SOURCE_CONTINUE;
}

static char *converse(GSubprocess *dot, const char *input, const SmProgress *progress,
                      GError **error)
{
    enum { PATIENCE_MILLISECONDS = 20 };
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GSource) timer = g_timeout_source_new(PATIENCE_MILLISECONDS);
    g_source_set_callback(timer, keep_waking, NULL, NULL);
    g_source_attach(timer, context);
    g_main_context_push_thread_default(context);
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GCancellable) stop = g_cancellable_new();
    g_subprocess_communicate_utf8_async(dot, input, stop, keep_result, &result);
    while (!result) {
        if (!sm_progress(progress, "laying out", 0, NULL))
            g_cancellable_cancel(stop);
        g_main_context_iteration(context, true);
    }
    g_subprocess_force_exit(dot);
    g_subprocess_wait(dot, NULL, NULL);
    while (g_main_context_iteration(context, false))
        continue;
    g_main_context_pop_thread_default(context);
    char *output = NULL;
    if (sm_progress(progress, "laying out", 0, error))
        g_subprocess_communicate_utf8_finish(dot, result, &output, NULL, error);
    return output;
}

/* Reads the lines "node NAME X Y ..." of each graph in turn. */
static bool read_places(const char *output, Place *places, size_t shapes, size_t count)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", 0);
    size_t read = 0;
    for (char **line = lines; *line && read < count; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 5);
        if (g_strv_length(words) == 5 && strcmp(words[0], "node") == 0) {
            const size_t index = read / shapes * shapes + strtoul(words[1], NULL, 10) % shapes;
            places[index] = (Place){-g_ascii_strtod(words[3], NULL),
                                    g_ascii_strtod(words[2], NULL) * CELLS_AN_INCH};
            read++;
        }
    }
    return read == count;
}

/* Returns the share of the layout that the window shows, roughly. */
static double adopt(Sketch *sketch, const Place *places, bool sideways, const SketchPlan *plan)
{
    const size_t count = sketch->shapes->len;
    double length = 0, breadth = 0, last = -INFINITY;
    sketch->sideways = sideways;
    for (int rank = 0;; rank++) {
        double next = INFINITY;
        for (size_t i = 0; i < count; i++)
            if (places[i].along > last)
                next = MIN(next, places[i].along);
        if (isinf(next))
            break;
        int depth = 0;
        for (size_t i = 0; i < count; i++) {
            Shape *shape = sketch_shape(sketch, i);
            if (places[i].along != next)
                continue;
            shape->rank = rank;
            shape->across = places[i].across;
            depth = MAX(depth, sideways ? shape->rect.width : shape->rect.height);
            breadth = MAX(breadth, shape->across +
                                       (sideways ? shape->rect.height : shape->rect.width) / 2.0);
        }
        length += depth + (rank == 0 ? 0 : sideways ? 3.5 : 1.5);
        last = next;
    }
    return fmin(plan->width / (sideways ? length : breadth), 1) *
           fmin(plan->height / (sideways ? breadth : length), 1);
}

bool sketch_place(Sketch *sketch, const SketchPlan *plan, const SmProgress *progress,
                  GError **error)
{
    g_autoptr(GString) graphs = g_string_new(NULL);
    write_graph(graphs, sketch, false);
    write_graph(graphs, sketch, true);
    const GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                   G_SUBPROCESS_FLAGS_STDERR_SILENCE;
    g_autoptr(GSubprocess) dot = g_subprocess_new(flags, NULL, "dot", "-Tplain", NULL);
    if (!dot)
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "drawing needs dot (Debian: graphviz)");
    g_autofree char *output = converse(dot, graphs->str, progress, error);
    if (!output)
        return false;
    const size_t count = sketch->shapes->len;
    g_autofree Place *places = g_new0(Place, 2 * count);
    if (!read_places(output, places, count, 2 * count))
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "Graphviz could not lay this automaton out");
    /* Scrolling down reads better than scrolling sideways, so that must show clearly more. */
    const double sideways = adopt(sketch, places + count, true, plan);
    const double downwards = adopt(sketch, places, false, plan);
    if (sideways > downwards * (sideways < 1 ? 1.2 : 1))
        adopt(sketch, places + count, true, plan);
    return true;
}
