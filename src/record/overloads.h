#ifndef SM_OVERLOADS_H
#define SM_OVERLOADS_H
#include "record/run.h"

/* Gives overloads that behave differently calls of their own, named by signature; the one with
 * fewest parameters keeps the plain name. They are compared in states that the runs reach. */
void sm_overloads_separate(SmSubject *subject, const GPtrArray *runs);
#endif
