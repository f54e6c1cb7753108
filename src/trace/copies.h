#ifndef SM_COPIES_H
#define SM_COPIES_H
#include "trace/traces.h"

/* Where every test was run more than once, a stray event shows as a trace that lacks a copy.
 * Says for each group of traces whether it comes too often to be such an accident, given the share
 * of events that may be stray. Returns NULL unless about as many traces stand alone as
 * that share would damage. Free with g_free(). */
bool *sm_confirmed_by_copies(const SmTraces *traces, double noise);
#endif
