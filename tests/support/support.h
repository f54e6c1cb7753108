#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H
#include "automaton/automaton.h"
#include "base/json.h"
#include "base/numeric.h"
#include "trace/traces.h"
#include <criterion/criterion.h>

#define PROGRAM BUILD_DIR "/specmine"
#define SAMPLE(name) SOURCE_DIR "/samples/" name

/* Traces from "a b; a c; !b": semicolons between traces, and ! before a negative one. */
SmTraces *test_traces(const char *text);

/* An automaton from "0 a 1; 1 b 0", and its accepting states, "0 1". State 0 is the start. */
SmAutomaton *test_automaton(const char *edges, const char *accepting);

/* A random automaton over the events a, b, ...; it may have dead and unreachable states. */
SmAutomaton *test_random_automaton(gsl_rng *random, size_t states, size_t events,
                                   bool deterministic);

/* Whether it accepts "a b c". Written without the library's walker, to serve as an oracle. */
bool test_accepts(const SmAutomaton *automaton, const char *sequence);

/* Every sequence over the first events of a, b, ..., up to a length, shortest first. */
GPtrArray *test_all_sequences(size_t events, size_t length);

/* A path in a folder of this test's own, which is removed when the test ends. With contents,
 * the file is written. Valid until then. */
const char *test_path(const char *name, const char *contents);
char *test_read(const char *path);

typedef struct {
    int status; /* the exit status, or 128 + the signal */
    char *out, *err;
} Run;
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

Run run_argv(const char *const *arguments);
#define run_specmine(...) run_argv((const char *const[]){PROGRAM, __VA_ARGS__, NULL})

/* Parses the standard output of a run that must have succeeded. */
json_t *run_json(const Run *run);

#define assert_contains(text, part)                                                                \
    cr_assert(strstr((text), (part)) != NULL, "no \"%s\" in:\n%s", (part), (text))
#endif
