#ifndef FUZZ_FILE_H
#define FUZZ_FILE_H
#include <glib.h>
#include <stdint.h>
#include <unistd.h>

/* A file with these bytes in the working folder. The caller unlinks it and frees the name. */
static inline char *fuzz_file(const char *extension, const uint8_t *bytes, size_t length)
{
    char *path = g_strdup_printf("input-%d.%s", (int)getpid(), extension);
    g_file_set_contents_full(path, (const char *)bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                             0600, NULL);
    return path;
}
#endif
