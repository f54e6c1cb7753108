#ifndef IMPORTING_H
#define IMPORTING_H
#include "workbench/view.h"

/* The Import view, where the user picks columns or edits a pattern and sees each line's fate.
 * It opens by itself when a file cannot be read without options, and on :import. */
extern const WorkbenchPart importing_part;
#endif
