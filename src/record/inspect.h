#ifndef SM_INSPECT_H
#define SM_INSPECT_H
#include "record/run.h"

/* What the subject's bytecode tells. */

/* Gives each operation the strings that its code holds, such as a password or a mode. */
void sm_inspect_strings(SmSubject *subject);

/* As SmRequest.known_observers, judged on the classes of the objects that the runs make. A call
 * that hands the object's state to code that cannot be read is left out. */
GHashTable *sm_inspect_observers(SmSubject *subject, const GPtrArray *runs);
#endif
