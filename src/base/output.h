#ifndef SM_OUTPUT_H
#define SM_OUTPUT_H
#include "base/error.h"

/* Replaces the file whole or not at all, keeping its permissions. A symbolic link is followed,
 * and a pipe or a device is written to, not replaced. */
bool sm_output_write(const char *path, const void *bytes, size_t length, GError **error);

/* Fails if path is, under any name, one of the inputs (NULL-terminated, or NULL). */
bool sm_output_spares(const char *path, const char *const *inputs, GError **error);
#endif
