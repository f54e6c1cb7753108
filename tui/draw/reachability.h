#ifndef DRAW_REACHABILITY_H
#define DRAW_REACHABILITY_H
#include "chart.h"
#include "cluster/eps.h"

/* The horizontal lines of the chart. The step's lies one step above low. */
typedef enum { LINE_EPS, LINE_LOW, LINE_HIGH, LINE_STEP, LINE_COUNT } PlotLine;

/* A reachability plot. A column that holds several points is as high as the highest, so no peak
 * is lost. All zeros beside optics draws the whole of it, without lines or clusters. */
typedef struct {
    const SmOptics *optics;
    size_t first, count;      /* the ranks shown; a count of 0 means all */
    const uint32_t *clusters; /* by rank, of sm_optics_clusters(); NULL for no eps line either */
    double eps;
    SmEpsRange range; /* a step of 0 draws none of its lines */
    bool logarithmic;
    bool interactive; /* shows the next two */
    PlotLine held;
    size_t cursor; /* a rank */
} Plot;

/* Where a plot was drawn, to turn the mouse's place back into a rank and an eps. */
typedef struct {
    Area bars;
    Scale scale;
} PlotFrame;

PlotFrame plot_draw(const Plot *plot, Area area);

/* The rank of the highest point in a column, and the column that holds a rank. */
size_t plot_peak(const Plot *plot, int width, int column);
int plot_column(const Plot *plot, int width, size_t rank);

/* Moves the cursor, at most to the last point, and pans to keep it in sight. */
void plot_put_cursor(Plot *plot, size_t rank);

double plot_line_value(const Plot *plot, PlotLine line);
int plot_line_row(PlotFrame frame, double value); /* among the bars */

/* Whether a linear scale would flatten most of it against the axis. */
bool plot_needs_log(const Plot *plot);

/* A to Z, then a to z, and round again. */
char plot_cluster_letter(uint32_t cluster);

/* The plot as lines of plain text. Free with g_free(). */
char *plot_text(const Plot *plot, int width, int height);
#endif
