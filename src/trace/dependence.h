#ifndef SM_DEPENDENCE_H
#define SM_DEPENDENCE_H
#include "trace/tree.h"

/* How far to doubt that the traces are independent runs, from 0 to 1.
 *
 * Independent runs that share a prefix agree on the next call no more often than runs that merely
 * share their last two events. Copies, and tests that were grown out of one another, agree more.
 * Doubt is full when that excess is half of the most it could be. */
double sm_doubt(const SmTree *tree);
#endif
