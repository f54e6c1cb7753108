#ifndef SM_SCENARIOS_H
#define SM_SCENARIOS_H
#include "base/progress.h"
#include "trace/traces.h"

/* Reads .sc files (NULL-terminated; "-" is standard input), in which a scenario is a line of
 * inputs and a line of outputs:
 *
 *     A; T [x0 & !x1]
 *     ; z5, z6
 *
 * Each becomes a trace, placed at its input line, whose events are named as SmSteps are. One with
 * a choice of events, "A|B [x]", becomes a trace for each way of choosing. */
SmTraces *sm_scenarios_read(const char *const *paths, const SmProgress *progress, GError **error);

/* Whether the name is that of a scenario file. */
bool sm_scenarios_recognise(const char *path);
#endif
