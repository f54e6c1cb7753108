#ifndef TEST_BYTECODE_FIXTURES_H
#define TEST_BYTECODE_FIXTURES_H
#include "bytecode/classpath.h"
#include "support/support.h"

/* The classes of tests/bytecode/fixtures/, which make compiles. */
#define FIXTURE_FOLDER BUILD_DIR "/tests/bytecode/classes"
#define FIXTURE_JAR BUILD_DIR "/tests/bytecode/fixtures.jar"
#define SHELF_FILE FIXTURE_FOLDER "/fixtures/Shelf.class"
#endif
