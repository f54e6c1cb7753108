#ifndef SM_ALIKE_FOREST_H
#define SM_ALIKE_FOREST_H
#include "alike/behaviours.h"

/* Whether there are labels of two kinds or more. */
bool sm_forest_can_learn(const GArray *behaviours);

/* Trains a random forest on the features of the labelled behaviours, and sets the guess and the
 * score of all. If it cannot learn, the scores are the merits. The order stays as it is. */
bool sm_forest_judge(GArray *behaviours, GError **error);
#endif
