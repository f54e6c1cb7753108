#ifndef SM_ALIKE_TRAITS_H
#define SM_ALIKE_TRAITS_H
#include "alike/likeness.h"
#include "alike/operation.h"

/* Adds to likeness, for each class in turn, what its code is made of: member names and their
 * words, types, calls, runs of instructions and supertypes. Descriptors cannot tell small classes
 * apart, and these traits can. Neither the names of the system's classes nor its strings, which
 * often repeat those names, play any part. A class that the compiler made up has no traits. */
void sm_traits_collect(const SmSystem *system, SmLexicon *lexicon, SmLikeness *likeness);
#endif
