#ifndef SM_MODEL_DOT_PARSE_H
#define SM_MODEL_DOT_PARSE_H
#include "model/graph.h"

/* The one graph in a stranger's text, within limits. Needs the lock of graph.h. */
Agraph_t *sm_dot_parse(const GString *text, const char *path, GError **error);
#endif
