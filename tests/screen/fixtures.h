#ifndef SCREEN_FIXTURES_H
#define SCREEN_FIXTURES_H
#include "support/screen.h"

/* Writes file.traces: 200 seeded runs of "open (read | write | isOpen:TRUE)* close isOpen:FALSE*",
 * after these lines. Its first run is "open close". */
const char *fixture_traces(const char *first_lines);

/* Writes file.fsm, that protocol's automaton, with the states new, opened and closed. */
const char *fixture_model(void);

/* Starts on file.traces at 80x24 and waits for a model. */
void fixture_start(void);

/* Waits until the mining has caught up and every command so far has run. */
void fixture_settle(void);

/* Exports the model, and asks `specmine check` whether it accepts a trace. */
bool fixture_accepts(const char *trace);

/* Quits without asking, which must succeed; under the sanitizers that means no leak. */
void fixture_quit(void);

/* The number that stands right before or after a text on the screen. */
double number_before(const char *text);
double number_after(const char *text);
#endif
