#ifndef SM_PROSE_NAMES_H
#define SM_PROSE_NAMES_H
#include <stdbool.h>
#include <stddef.h>

enum { SM_MAX_NAMES = 100 }; /* more than a sentence that is read can list */

/* The distinct names that one statement lists, in order. It borrows them, and is copied by
 * assignment. items is NULL-terminated. */
typedef struct {
    const char *items[SM_MAX_NAMES + 1];
    size_t count;
} SmNames;

bool sm_names_have(const SmNames *names, const char *name);
void sm_names_add(SmNames *names, const char *name); /* unless it is there, or names is full */
void sm_names_add_all(SmNames *names, const SmNames *more);
size_t sm_names_shared(const SmNames *a, const SmNames *b); /* how many are in both */
#endif
