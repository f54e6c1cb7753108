#ifndef SM_BOOLEAN_H
#define SM_BOOLEAN_H
#include "base/error.h"

/* A store of Boolean functions, kept as reduced decision diagrams (Bryant, 1986). The paper's
 * truth tables would double with each variable in a file; these grow with the guards alone. */
typedef struct SmBooleans SmBooleans;

/* Within one store, two functions are equal exactly if their pointers are. */
typedef struct SmBoolean SmBoolean;
extern const SmBoolean sm_false, sm_true;

SmBooleans *sm_booleans_new(void);
void sm_booleans_free(SmBooleans *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmBooleans, sm_booleans_free)

/* Fails once the store has passed its limits on variables, size or work. The functions below
 * then return at once, and their results mean nothing. */
bool sm_booleans_check(const SmBooleans *store, GError **error);

const SmBoolean *sm_boolean_variable(SmBooleans *store, const char *name);

/* condition ? yes : no, from which every operator is made. */
const SmBoolean *sm_boolean_choose(SmBooleans *store, const SmBoolean *condition,
                                   const SmBoolean *yes, const SmBoolean *no);

/* Whether some values of the variables make both true. */
bool sm_boolean_overlap(SmBooleans *store, const SmBoolean *a, const SmBoolean *b);
#endif
