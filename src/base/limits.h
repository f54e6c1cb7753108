#ifndef SM_LIMITS_H
#define SM_LIMITS_H
#include <stddef.h>
#include <stdint.h>

/* Input past one of these is refused with SM_ERROR_LIMIT. */
#define SM_MAX_EVENTS ((size_t)20000000)
#define SM_MAX_EVENT_NAMES ((size_t)5000)
#define SM_MAX_WORD_BYTES ((size_t)1 << 20)
#define SM_MAX_LINE_BYTES ((size_t)256 << 20)
#define SM_MAX_BLANK_BYTES SM_MAX_LINE_BYTES /* in all the long stretches of a file */
#define SM_MAX_NESTING ((size_t)256)
#define SM_MAX_UNPACKED_BYTES ((uint64_t)4 << 30)
#endif
