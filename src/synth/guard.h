#ifndef SM_GUARD_H
#define SM_GUARD_H
#include "synth/boolean.h"

/* Parses names, 0, 1, parentheses and, tightest first: ~ or !, &, |, + (xor), > (implies, which
 * groups to the right) and = (iff). Returns NULL for anything else; the message names no place. */
const SmBoolean *sm_guard_parse(SmBooleans *store, const char *text, GError **error);
#endif
