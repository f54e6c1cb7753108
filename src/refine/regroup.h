#ifndef SM_REGROUP_H
#define SM_REGROUP_H
#include "candidates/machine.h"

/* Next events cannot tell apart two states that differ only later; whole subtrees can. This merges
 * nodes unless some continuation has different outcomes, more often than noise explains. Without
 * sure outcomes, it goes by the frequencies of events.
 * Returns NULL if those cannot be trusted either, or if it takes too many states. */
SmMachine *sm_regroup(const SmCoding *coding);
#endif
