#ifndef SM_DSM_H
#define SM_DSM_H
#include "trace/traces.h"

/* The positive traces, one a line: "<START> a b <END>". NULL if a name would not read back:
 * one with a space in it, or one of the two markers. */
GString *sm_traces_to_dsm(const SmTraces *traces, GError **error);
#endif
