#ifndef SM_MODEL_PLOT_H
#define SM_MODEL_PLOT_H
#include "cluster/eps.h"

/* Writes the reachability plot as .svg or .csv, by extension, with the clusters that eps gives.
 * The picture marks eps and the ends of the range. eps may be NAN, and range all zeros. */
bool sm_plot_save(const SmOptics *optics, SmEpsRange range, double eps, const char *path,
                  GError **error);
#endif
