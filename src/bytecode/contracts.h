#ifndef SM_CONTRACTS_H
#define SM_CONTRACTS_H
#include "bytecode/flow.h"

/* What the Java platform's documentation promises of a method whose code is native, misleading
 * or left to subclasses. NULL for any other. */
const SmSummary *sm_contract(const SmReference *method);
#endif
