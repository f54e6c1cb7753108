#ifndef SM_ALIKE_LABELS_H
#define SM_ALIKE_LABELS_H
#include "alike/behaviours.h"

/* A file of labels is CSV, with the columns label and operation. A behaviour has the label of
 * the first of its operations that is listed, so a file outlasts a change of jars or settings. */

/* Sets each behaviour's label from the file. */
bool sm_labels_load(const char *path, GArray *behaviours, GError **error);

/* Enters one behaviour's label in the file, which need not exist, and keeps all its other rows. */
bool sm_labels_save(const char *path, const SmBehaviour *behaviour, GError **error);
#endif
