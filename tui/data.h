#ifndef DATA_H
#define DATA_H

/* Where a shipped file lies, given its path from the top of the source tree, such as
 * "samples/zip-stream.traces". A program that runs from its build folder looks there and in the
 * source tree; an installed one in its data folder. Free with g_free(). */
char *data_path(const char *name);
#endif
