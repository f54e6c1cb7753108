#ifndef SM_COPIES_H
#define SM_COPIES_H
#include "trace/traces.h"

/* Where every test was run more than once, a stray event shows as a trace that lacks a copy.
 * Says for each group of traces whether it comes too often to be such an accident, given the share
 * of events that may be stray. Returns NULL unless the others are about as many as that share
 * would make. Free with g_free(). */
bool *sm_confirmed_by_copies(const SmTraces *traces, double noise);
#endif
