#ifndef TEST_ALIKE_FIXTURES_H
#define TEST_ALIKE_FIXTURES_H
#include "support/support.h"

/* Two small systems for renting space, which make compiles from tests/alike/fixtures/. */
#define OFFICES_JAR BUILD_DIR "/tests/alike/offices.jar"
#define HOUSES_JAR BUILD_DIR "/tests/alike/houses.jar"
#define OFFICES_FOLDER BUILD_DIR "/tests/alike/classes/offices"
#endif
