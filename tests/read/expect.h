#ifndef TEST_READ_EXPECT_H
#define TEST_READ_EXPECT_H
#include "read/read.h"
#include "support/support.h"

/* "a,b; !c; " for the traces a b, the negative c and the empty one; or else the error's message.
 * Valid until the next call. */
const char *read_as_text(const char *const *paths, SmReadOptions options);

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each writes a file and reads it, with the members of SmReadOptions that follow. */
#define read_text(name, contents, ...)                                                             \
    read_as_text(FILES(test_path(name, contents)), (SmReadOptions){__VA_ARGS__})
#define expect_traces(name, contents, expected, ...)                                               \
    do {                                                                                           \
        const char *found = read_text(name, contents, __VA_ARGS__);                                \
        cr_assert_str_eq(found, expected, "read \"%s\", not \"%s\"", found, expected);             \
    } while (0)
#define expect_refusal(name, contents, message, ...)                                               \
    do {                                                                                           \
        const char *found = read_text(name, contents, __VA_ARGS__);                                \
        assert_contains(found, "error: ");                                                         \
        assert_contains(found, message);                                                           \
    } while (0)

/* A gzip file of start and then of piece, many times over. */
const char *packed_file(const char *name, const char *start, const char *piece, size_t times);
#endif
