#ifndef SM_PROBE_H
#define SM_PROBE_H
#include "automaton/automaton.h"
#include "record/explore.h"

/* Tests an automaton on the live class. It reaches each state by each of its ways in, the rarely
 * seen ones as often as the rest, and tries the calls that are not allowed there. What succeeds is
 * added to the explorer's runs, and so are new runs that take transitions with little evidence.
 * Returns how many missing transitions it found. */
size_t sm_probe_automaton(SmExplorer *explorer, const SmAutomaton *automaton);
#endif
