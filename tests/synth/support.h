#ifndef TEST_SYNTH_SUPPORT_H
#define TEST_SYNTH_SUPPORT_H
#include "support/support.h"
#include "synth/synthesis.h"

/* Both must succeed. */
SmTraces *test_scenarios(const char *text);
SmSynthesis *test_synthesis(const char *text);

/* The text of random walks on a random machine with two guarded events and few outputs. */
char *test_random_scenarios(size_t seed, size_t states, size_t walks, size_t length);
#endif
