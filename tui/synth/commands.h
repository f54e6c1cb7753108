#ifndef SYNTH_COMMANDS_H
#define SYNTH_COMMANDS_H
#include "part.h"

extern const Command synth_command;

/* `specmine check` on scenario files, as Part.check. */
Status synth_check(const SmModel *model, const Invocation *invocation, GError **error);
#endif
