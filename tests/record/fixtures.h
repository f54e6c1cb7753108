#ifndef TEST_RECORD_FIXTURES_H
#define TEST_RECORD_FIXTURES_H
#include "record/recording.h"
#include "support/support.h"

/* The classes of Fixtures.java. */
#define FIXTURES BUILD_DIR "/tests/record/classes"
#define FIXTURE(name) "fixture.Fixtures." name

/* Some containers forbid the namespaces that the sandbox needs. */
bool sandbox_works(void);

/* Options whose limits a loaded machine does not reach. The sandbox is on wherever it works. */
SmRecordOptions fixture_options(const char *class_name);

/* The same on a command line. */
#define FIXTURE_FLAGS                                                                              \
    "--classpath", FIXTURES, "--timeout", "30", "--budget", "250",                                 \
        sandbox_works() ? "--seed=1" : "--no-sandbox"

/* These must succeed. */
SmRecording *fixture_record(SmRecordOptions options);
char *recorded_text(const SmRecording *recording); /* as a file of traces holds them */

/* The message of a recording that must fail. */
char *fixture_failure(SmRecordOptions options);

#define assert_lacks(text, part) cr_assert_null(strstr((text), (part)), "there is a \"%s\"", (part))
#endif
