#include "base/output.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_stream(const char *path, const void *bytes, size_t length, GError **error)
{
    FILE *stream = fopen(path, "wb");
    bool written = stream && fwrite(bytes, 1, length, stream) == length;
    if (stream)
        written = fclose(stream) == 0 && written;
    return written || sm_fail(error, SM_ERROR_OUTPUT, "%s: %s", path, g_strerror(errno));
}

bool sm_output_write(const char *path, const void *bytes, size_t length, GError **error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || access(path, W_OK) != 0))
        return write_stream(path, bytes, length, error);

    g_autofree char *target = exists ? realpath(path, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    const int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    if (g_file_set_contents_full(target ? target : path, bytes, (gssize)length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 mode, &cause))
        return true;
    /* GLib's message names its temporary file; only the cause at its end concerns the user. */
    const char *reason = g_strrstr(cause->message, ": ");
    return sm_fail(error, SM_ERROR_OUTPUT, "cannot write %s: %s", path,
                   reason ? reason + 2 : cause->message);
}

bool sm_output_spares(const char *path, const char *const *inputs, GError **error)
{
    struct stat output;
    if (!inputs || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    for (; *inputs; inputs++) {
        struct stat input;
        const int found = strcmp(*inputs, "-") ? stat(*inputs, &input) : fstat(0, &input);
        if (found == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            return sm_fail(error, SM_ERROR_USAGE, "%s is an input; choose another output", path);
    }
    return true;
}
