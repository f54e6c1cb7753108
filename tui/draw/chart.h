#ifndef CHART_H
#define CHART_H
#include "canvas.h"

/* Maps values to the rows or columns of a chart. */
typedef struct {
    double low, high;
    bool logarithmic; /* needs low > 0 */
} Scale;

/* 0 at low and 1 at high, and the reverse. */
double scale_share(Scale scale, double value);
double scale_value(Scale scale, double share);

/* Draws labelled axes at the left and the bottom, and returns the area within them. */
Area chart_axes(Area area, Scale y);

/* The row of the area within the axes that holds a value; outside it if the value is. */
int chart_row(Area plot, Scale y, double value);

typedef struct {
    const char *name; /* for the legend; NULL for none */
    const char *mark; /* one character */
    Style style;
    const double *x; /* ascending; NULL for 0, 1, 2, ... */
    const double *y; /* NAN leaves a gap */
    size_t count;
} Curve;

typedef struct {
    const Curve *curves; /* later ones are drawn over earlier ones */
    size_t count;
    Scale y;             /* all zeros fits the values */
    const char *x_title; /* or NULL */
    bool bare;           /* no row for the x values and the legend */
    bool has_cursor;
    double cursor; /* an x to mark with a vertical line */
} Chart;

/* Curves with axes and a legend. It wants 6 rows or more. */
void chart_draw(const Chart *chart, Area area);

/* A bar across the area's first row, filled to a share. */
void chart_bar(Area area, Style style, double share);
#endif
