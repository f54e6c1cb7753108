#ifndef TOUR_H
#define TOUR_H
#include "view.h"

/* During the tour, cuts its panel off the bottom of *area and draws it. */
void tour_draw(const Workbench *workbench, Area *area);
#endif
