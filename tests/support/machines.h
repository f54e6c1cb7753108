#ifndef TEST_MACHINES_H
#define TEST_MACHINES_H
#include "pipeline/pipeline.h"
#include "support/support.h"

/* A file with open, read, close and isOpen, which a constructor starts closed. */
SmAutomaton *test_file_machine(void);

/* Random walks on a deterministic automaton, a line each, with events between spaces. */
GString *test_walks(const SmAutomaton *automaton, size_t count, size_t seed);
SmTraces *test_walk_traces(const SmAutomaton *automaton, size_t count, size_t seed);
SmTraces *test_traces_of_lines(const char *lines);

/* The lines with one of names, which are between spaces, put after a share of the events. */
GString *test_with_strays(const char *lines, const char *names, double share, size_t seed);

/* The whole pipeline, which must succeed. */
SmSnapshot *test_mine(const SmTraces *traces, SmMineOptions options);

bool test_same_language(const SmAutomaton *a, const SmAutomaton *b);
#endif
