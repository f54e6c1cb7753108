#ifndef TEST_EXAMPLE_H
#define TEST_EXAMPLE_H
#include "support/support.h"

/* A line that a page tells its reader to type, and the lines that it shows in answer. Each of
 * those may be a part of the real line; "..." stands for lines left out, and is dropped. */
typedef struct {
    char *typed; /* with its prompt */
    GPtrArray *shown;
} Example;

/* The Examples of a man page or Markdown file whose typed line matches the regular expression. */
GPtrArray *examples_of(const char *path, const char *prompt);

GPtrArray *manual_pages(void); /* their paths */
#endif
