#ifndef SM_LOOKALIKES_H
#define SM_LOOKALIKES_H
#include "trace/events.h"

/* A sentence on names that differ only as slips of typing do: in letter case, spacing, a final
 * full stop or their Unicode form. NULL if there are none. Free with g_free(). */
char *sm_lookalikes_note(const SmEvents *events);
#endif
