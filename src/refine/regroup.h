#ifndef SM_REGROUP_H
#define SM_REGROUP_H
#include "candidates/machine.h"

/* Next events cannot tell apart two states that differ only later. Where the calls so far decide
 * every outcome, whole subtrees can: this merges nodes unless some continuation has different
 * outcomes, more often than noise explains.
 * Returns NULL if outcomes are not so decided, or if that takes too many states. */
SmMachine *sm_regroup(const SmCoding *coding);
#endif
