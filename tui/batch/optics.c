#include "batch/report.h"
#include "cluster/table.h"
#include "draw/reachability.h"
#include "model/plot.h"
#include "pipeline/options.h"
#include <math.h>
#include <stdio.h>

typedef struct {
    size_t min_points, threads;
    bool plot;
} OpticsOptions;

/* clang-format off */
static const Setting settings[] = {
    {"min-points", SETTING_SIZE, offsetof(OpticsOptions, min_points), .argument = "N", .low = 1,
     .high = 1000, .help = "Points that make a neighbourhood dense"},
    {"threads", SETTING_SIZE, offsetof(OpticsOptions, threads), .argument = "N", .high = 256,
     .help = "Threads to use, in place of one for each core"},
    {"plot", SETTING_FLAG, offsetof(OpticsOptions, plot), .help = "Draw the reachability plot"},
    {0},
};
/* clang-format on */

static const SettingGroup optics_settings = {
    "OPTICS", settings, &(const OpticsOptions){.min_points = 5}, sizeof(OpticsOptions)};

static void print_json(const SmOptics *optics)
{
    json_t *points = json_array();
    for (size_t rank = 0; rank < optics->count; rank++) /* an infinite distance becomes null */
        json_array_append_new(points,
                              json_pack("{so so? so?}", "point", sm_json_size(optics->point[rank]),
                                        "reachability", json_real(optics->reachability[rank]),
                                        "core_distance", json_real(optics->core[rank])));
    report_json(
        json_pack("{so so}", "min_points", sm_json_size(optics->min_points), "points", points));
}

static void print_table(const SmOptics *optics)
{
    puts("point,reachability,core_distance");
    for (size_t rank = 0; rank < optics->count; rank++)
        printf("%u,%.9g,%.9g\n", optics->point[rank], optics->reachability[rank],
               optics->core[rank]);
}

static Status run(const Invocation *invocation, GError **error)
{
    const OpticsOptions *options = settings_values(invocation->settings, &optics_settings);
    const char *output;
    size_t dimensions;
    g_autoptr(GArray) values = report_output_path(invocation, &output, error)
                                   ? sm_read_points(invocation->operands[0], &dimensions, error)
                                   : NULL;
    if (!values)
        return STATUS_FAILED;
    const SmMatrix points = {&g_array_index(values, double, 0), NULL, values->len / dimensions,
                             dimensions};
    g_autoptr(SmOptics) optics =
        sm_optics_new(points, options->min_points, options->threads, invocation->progress, error);
    if (!optics || (output && !sm_plot_save(optics, (SmEpsRange){0}, NAN, output, error)))
        return STATUS_FAILED;
    report_clear_progress();
    if (report_wants_json(invocation)) {
        print_json(optics);
    } else if (options->plot) {
        g_autofree char *plot = plot_text(&(Plot){.optics = optics}, 80, 20);
        fputs(plot, stdout);
    } else if (!output) {
        print_table(optics);
    }
    return STATUS_DONE;
}

const Command optics_command = {
    .name = "optics",
    .operands = "POINTS.csv",
    .summary = "Order a table of numbers by density",
    .min_operands = 1,
    .max_operands = 1,
    .groups =
        (const SettingGroup *const[]){&optics_settings, &output_settings, &report_settings, NULL},
    .run = run,
};
