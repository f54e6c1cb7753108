#ifndef SM_ERROR_H
#define SM_ERROR_H
#include <glib.h>
#include <stdbool.h>

#define SM_ERROR (sm_error_quark())
GQuark sm_error_quark(void);

typedef enum {
    SM_ERROR_INPUT,       /* a file is missing or malformed */
    SM_ERROR_USAGE,       /* an option or a command is wrong */
    SM_ERROR_LIMIT,       /* the input is past a limit of limits.h */
    SM_ERROR_OUTPUT,      /* a result could not be written */
    SM_ERROR_UNAVAILABLE, /* a program or data file that the job needs is not installed */
    SM_ERROR_CANCELLED
} SmErrorCode;

/* Sets *error (if error is not NULL) and returns false, for `return sm_fail(...)`.
 * The message is escaped, so it may quote untrusted bytes. */
bool sm_fail(GError **error, SmErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An SM_ERROR_INPUT that reads "FILE:LINE: message", or "FILE: message" for line 0. */
bool sm_fail_at(GError **error, const char *file, size_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#endif
